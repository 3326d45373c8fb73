import { isChange } from "./trim.ts";

/** A string is one word: a name that changes inside it is no mere rename. */
const WORDS = /"[^"]*"|'[^']*'|\w+|\s+|./gs;
/** Shorter words, such as `true`, `and` or `max`, decide what code does. */
const NAME = /^[A-Za-z_]\w{4,}$/;
const MAX_LINE = 1000;

/** The names that a line swaps, if that is all that changes in it. */
function swapsIn(before: string, after: string): string[] {
  if (before.length > MAX_LINE) return [];
  const [old, now] = [before.slice(1).match(WORDS) ?? [], after.slice(1).match(WORDS) ?? []];
  const swaps = old.flatMap((word, at) => (word === now[at] ? [] : [[word, now[at] ?? ""]]));
  return old.length === now.length && swaps.flat().every((word) => NAME.test(word)) ? swaps.map(String) : [];
}

/** The places of each line and its new version, where some lines are replaced by as many. */
function* pairsIn(lines: string[]): Generator<[number, number]> {
  const signs = lines.map((line) => (isChange(line) ? line[0] : " ")).join("");
  for (const { 1: removed = "", 2: added = "", index } of signs.matchAll(/(-+)(\+*)/g))
    if (removed.length === added.length)
      for (let at = index; at < index + removed.length; at++) yield [at, at + removed.length];
}

/** Follows the renames through a diff, so that each is shown once, and the edits that are none stand out. */
export class Renames {
  private readonly seen = new Set<string>();

  /** The lines of a patch that only rename: for the first time, or again. */
  in(lines: string[]): { first: Set<number>; again: Set<number> } {
    const found = { first: new Set<number>(), again: new Set<number>() };
    for (const [before, after] of pairsIn(lines)) {
      const swaps = swapsIn(lines[before] ?? "", lines[after] ?? "");
      if (swaps.length > 0)
        found[swaps.every((swap) => this.seen.has(swap)) ? "again" : "first"].add(before).add(after);
      for (const swap of swaps) this.seen.add(swap);
    }
    return found;
  }
}
