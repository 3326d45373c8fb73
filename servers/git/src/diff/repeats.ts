import { createHash } from "node:crypto";
import { basename } from "node:path";
import { braced, plural } from "@toolroll/core";
import type { Patch } from "./changes.ts";
import { Renames } from "./renames.ts";
import { changesOnlyComments, isChange, keptOf, trimmed } from "./trim.ts";

/** How many files are shown with one edit, before the others that have it are only named. */
const SHOWN = 2;
/** In a file with fewer lines that repeat a rename, they are as quickly read as a remark on them. */
const MIN_RENAMED = 2;
const NAMES_A_LINE = 40;

/** How one file's hunks are cut. `trim` takes them as git gave them or as they are shown, which is line for line. */
export interface Cut {
  trim(lines: string[]): string[];
  remark?: string;
}

export const WHOLE: Cut = { trim: (lines) => lines };

/** What a patch does, wherever in its file. A file's own name, as in a licence header, makes no difference. */
function signatureOf({ path, lines = [] }: Patch): string {
  const text = lines.filter(isChange).join("\n").replaceAll(path, "\0").replaceAll(basename(path), "\0");
  return createHash("sha1").update(text).digest("base64");
}

/** Leaves out of a diff what it has said already. */
export class Repeats {
  private readonly renames = new Renames();
  private readonly byEdit = new Map<string, string[]>();
  private readonly renamedIn: string[] = [];

  /** What to show of a file. If it `mayGo` and holds nothing new, nothing: `lines` then names it. */
  cutOf(patch: Patch, shown: string, mayGo: boolean): Cut | undefined {
    const { lines = [] } = patch;
    const { first, again } = this.renames.in(lines);
    if (mayGo && again.size === patch.added + patch.removed) return void this.renamedIn.push(shown);
    const isBare = changesOnlyComments(lines);
    // What code does when it is only put in or taken out depends on where.
    const isPlaceless = isBare || patch.added === patch.removed;
    if (mayGo && isPlaceless && this.filesLike(patch).push(shown) > SHOWN) return undefined;
    const isRenaming = again.size / 2 >= MIN_RENAMED && again.size < patch.added + patch.removed;
    if (!isRenaming && !isBare) return WHOLE;
    const kept = keptOf(lines, (at) =>
      isRenaming && again.has(at) ? undefined : isBare || first.has(at) ? "bare" : "with context",
    );
    const remark = isRenaming ? `${again.size / 2} repeats of a rename left out` : undefined;
    return { trim: (hunks) => trimmed(hunks, kept), remark };
  }

  /** The lines that name the files which were left out. */
  *lines(): Generator<string> {
    const groups = [...this.byEdit.values()].map((files) => ({
      what: `the same edit as in ${files[0]}`,
      files: files.slice(SHOWN),
    }));
    for (const { what, files } of [
      ...groups,
      { what: "only swaps of names that are shown above", files: this.renamedIn },
    ]) {
      if (files.length > 0) yield `## ${what}, in ${plural(files.length, "more file")} (give a path to see one):`;
      for (let at = 0; at < files.length; at += NAMES_A_LINE) yield braced(files.slice(at, at + NAMES_A_LINE));
    }
  }

  private filesLike(patch: Patch): string[] {
    const signature = signatureOf(patch);
    const files = this.byEdit.get(signature) ?? [];
    this.byEdit.set(signature, files);
    return files;
  }
}
