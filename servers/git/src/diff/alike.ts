import { createHash } from "node:crypto";
import { basename } from "node:path";
import { braced, plural } from "@toolroll/core";
import type { Patch } from "./changes.ts";

/** How many files are shown with one edit, before the others that have it are only named. */
const SHOWN = 2;
const NAMES_A_LINE = 40;
/** A string is one word: a name that changes inside it is no mere rename. */
const WORDS = /"[^"]*"|'[^']*'|\w+|\s+|./gs;
/** Shorter words, such as `true`, `and` or `max`, decide what code does. */
const NAME = /^[A-Za-z_]\w{4,}$/;

/** A line's edit is the names that it swaps, if that is all it does. Otherwise it is both versions of the line. */
function editOf(before: string, after: string): string[] {
  const [old, now] = [before.match(WORDS) ?? [], after.match(WORDS) ?? []];
  const swaps = old.flatMap((word, at) => (word === now[at] ? [] : [[word, now[at] ?? ""]]));
  const isRename = old.length === now.length && swaps.length > 0 && swaps.flat().every((word) => NAME.test(word));
  return (isRename ? swaps : [[before, after]]).map((pair) => pair.join("\0"));
}

/** The edits in a run of changed lines. */
function editsOf(run: string[]): string[] {
  const withSign = (sign: string) => run.flatMap((line) => (line[0] === sign ? line.slice(1) : []));
  const [removed, added] = [withSign("-"), withSign("+")];
  if (removed.length !== added.length) return [run.join("\n")];
  return removed.flatMap((line, at) => editOf(line, added[at] ?? ""));
}

/** What a patch does, wherever in its file. A file's own name, as in a licence header, makes no difference. */
function signatureOf({ path, lines = [] }: Patch): string {
  const text = lines.map((line) => (/^[+-]/.test(line) ? line : "")).join("\n");
  const runs = text
    .replaceAll(path, "\0")
    .replaceAll(basename(path), "\0")
    .split(/\n{2,}/);
  const edits = runs.flatMap((run) => editsOf(run.split("\n").filter(Boolean)));
  return createHash("sha1")
    .update([...new Set(edits)].sort().join("\n"))
    .digest("base64");
}

/** Finds the files that repeat an edit, such as a rename, so that the edits which differ stand out. */
export class AlikeEdits {
  private readonly files = new Map<string, string[]>();

  /** Whether enough files with this edit have come already. */
  repeats(patch: Patch, shown: string): boolean {
    const signature = signatureOf(patch);
    const files = this.files.get(signature) ?? [];
    this.files.set(signature, files);
    return files.push(shown) > SHOWN;
  }

  /** The lines that name the repeats. */
  *lines(): Generator<string> {
    for (const [first, ...others] of this.files.values()) {
      const repeats = others.slice(SHOWN - 1);
      if (repeats.length > 0)
        yield `## the same edit as in ${first}, in ${plural(repeats.length, "more file")} (give a path to see one):`;
      for (let at = 0; at < repeats.length; at += NAMES_A_LINE) yield braced(repeats.slice(at, at + NAMES_A_LINE));
    }
  }
}
