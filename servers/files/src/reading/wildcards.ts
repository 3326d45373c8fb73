import { plural, ToolError } from "@toolroll/core";
import type { Workspace } from "@toolroll/core/workspace";
import { collect } from "../listing/collect.ts";
import { notesOn } from "../listing/list.ts";
import { MAX_PATHS, mayBeGlob } from "./request.ts";

/** Room for that many names. */
const SIZE = MAX_PATHS * 200;

/** The paths, with each glob replaced by the files that `list_files` finds for it, and notes on what that left out. */
export async function withMatches(
  workspace: Workspace,
  given: string[],
): Promise<{ paths: string[]; notes: string[] }> {
  const [paths, notes] = [[] as string[], [] as string[]];
  for (const path of given) {
    // A name may really hold a star.
    if (!mayBeGlob(path) || (await workspace.stat(path).catch(() => undefined))) {
      paths.push(path);
      continue;
    }
    const cut = path.lastIndexOf("/", path.search(/[*?{[]/)) + 1;
    const start = await workspace.stat(path.slice(0, cut) || ".");
    const result = await collect(workspace, start, { glob: `/${path.slice(cut)}` }, { size: SIZE, maxCounted: 0 });
    const files = result.found.filter(({ entry }) => entry.kind !== "folder");
    if (files.length > MAX_PATHS || !result.complete)
      throw new ToolError(`${path} matches over ${plural(MAX_PATHS, "file")}.`, "Narrow it, or search them.");
    paths.push(...(files.length > 0 ? files.map(({ entry }) => entry.shown) : [path]));
    notes.push(...notesOn(result, []));
  }
  return { paths: [...new Set(paths)], notes };
}
