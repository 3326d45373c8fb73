import { distance } from "fastest-levenshtein";

/** Longer than any name: comparing such a word would only burn time. */
const MAX_WORD = 300;

/** The candidates that `word` could be a slip for, closest first. */
export function nearest(word: string, candidates: Iterable<string>, count = 3): string[] {
  if (word.length > MAX_WORD) return [];
  const wanted = word.toLowerCase();
  return [...candidates]
    .map((candidate) => {
      const lower = candidate.toLowerCase();
      const overlaps = Math.min(lower.length, wanted.length) >= 3 && (lower.includes(wanted) || wanted.includes(lower));
      return { candidate, overlaps, edits: distance(wanted, lower) };
    })
    .filter(({ overlaps, edits }) => overlaps || edits <= Math.ceil(wanted.length / 3))
    .sort((a, b) => a.edits - b.edits)
    .slice(0, count)
    .map(({ candidate }) => candidate);
}

/** `Did you mean a or b?`, if any candidate is near. */
export function didYouMean(word: string, candidates: Iterable<string>): string | undefined {
  const near = nearest(word, candidates);
  return near.length > 0 ? `Did you mean ${near.join(" or ")}?` : undefined;
}
