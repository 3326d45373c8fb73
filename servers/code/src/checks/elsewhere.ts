import type { File } from "../project/project.ts";

const FILTER_SIZE = 2 ** 20;

/** Tells whether a word stands in any file outside a given unit. */
export type Elsewhere = (hash: number, unit: string) => boolean;

/** One pass over every file's words, for the `wanted` ones. `unitOf` gives no unit for a file that does not count. */
export function findElsewhere(
  wanted: Iterable<number>,
  files: File[],
  unitOf: (file: File) => string | undefined,
): Elsewhere {
  const NOWHERE = "";
  const SEVERAL = "\0";
  const units = new Map<number, string>();
  // A large project has millions of words, and this is far cheaper to ask than the map.
  const filter = new Uint8Array(FILTER_SIZE);
  for (const hash of wanted) {
    units.set(hash, NOWHERE);
    filter[hash & (FILTER_SIZE - 1)] = 1;
  }
  for (const file of units.size > 0 ? files : []) {
    const unit = unitOf(file);
    const words = file.known.scan?.value?.words;
    if (unit === undefined || !words) continue;
    for (let at = 0; at < words.length; at++) {
      const hash = words[at] ?? 0;
      const known = filter[hash & (FILTER_SIZE - 1)] ? units.get(hash) : undefined;
      if (known !== undefined && known !== unit) units.set(hash, known === NOWHERE ? unit : SEVERAL);
    }
  }
  return (hash, unit) => units.get(hash) !== NOWHERE && units.get(hash) !== unit;
}
