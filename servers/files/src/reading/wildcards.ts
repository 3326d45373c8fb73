import { plural, ToolError } from "@toolroll/core";
import type { Workspace } from "@toolroll/core/workspace";
import { spellingsOf } from "../braces.ts";
import { collect } from "../listing/collect.ts";
import { notesOn } from "../listing/list.ts";
import { MAX_PATHS, mayBeGlob } from "./request.ts";

/** Room for that many names. */
const SIZE = MAX_PATHS * 200;

const WITH_PART = /^([^#]*?)(#.*|:\d[\d-]*)?$/s;

const exists = (workspace: Workspace, path: string) => workspace.stat(path).then(Boolean, () => false);

/** A name may really hold braces. Those beside a star are the glob's to read. */
async function spelledOut(workspace: Workspace, given: string[]): Promise<string[]> {
  const all: string[] = [];
  for (const address of given) {
    const [, path = address, part = ""] = WITH_PART.exec(address) ?? [];
    const isList = mayBeGlob(path) && !path.includes("*") && !(await exists(workspace, path));
    all.push(...(isList ? spellingsOf(path).map((each) => each + part) : [address]));
  }
  return all;
}

/** The paths, with each glob replaced by the files that `list_files` finds for it, and notes on what that left out. */
export async function withMatches(
  workspace: Workspace,
  given: string[],
): Promise<{ paths: string[]; notes: string[] }> {
  const [paths, notes] = [[] as string[], [] as string[]];
  for (const address of await spelledOut(workspace, given)) {
    const [, path = address, part = ""] = WITH_PART.exec(address) ?? [];
    if (!path.includes("*") || (await exists(workspace, path))) {
      paths.push(address);
      continue;
    }
    const cut = path.lastIndexOf("/", path.search(/[*?{[]/)) + 1;
    const start = await workspace.stat(path.slice(0, cut) || ".").catch(() => undefined);
    // Its own read says what is wrong, and the other paths still come.
    if (!start) {
      paths.push(address);
      continue;
    }
    const result = await collect(workspace, start, { glob: `/${path.slice(cut)}` }, { size: SIZE, maxCounted: 0 });
    const files = result.found.filter(({ entry }) => entry.kind !== "folder");
    if (files.length > MAX_PATHS || !result.complete)
      throw new ToolError(`${path} matches over ${plural(MAX_PATHS, "file")}.`, "Narrow it, or search them.");
    paths.push(...(files.length > 0 ? files.map(({ entry }) => entry.shown + part) : [address]));
    notes.push(...notesOn(result, []));
  }
  return { paths: [...new Set(paths)], notes };
}
