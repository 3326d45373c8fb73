import { lineEnd, lineStart, type Span } from "./spans.ts";

const BUCKETS = 2 ** 16;
/** Below this share of runs in common, two texts are not alike. */
const MIN_LIKENESS = 0.4;
/** How far to look for the ends of the lines, in a minified file. */
const MARGIN = 200;

/** A hash of the three characters from `at`, or 0 if two are white space, which any code is full of. */
function runAt(text: string, at: number): number {
  const [a, b, c] = [text.charCodeAt(at), text.charCodeAt(at + 1), text.charCodeAt(at + 2)];
  if (Number(a <= 32) + Number(b <= 32) + Number(c <= 32) > 1) return 0;
  return 1 + ((a * 9409 + b * 97 + c) % (BUCKETS - 1));
}

/** The lines most like `wanted`: a window slides over `text`, counting the runs of three characters in common. */
export function nearestText(text: string, wanted: string): Span | undefined {
  const needed = new Int32Array(BUCKETS);
  const tally = (run: number, step: number) => {
    const before = needed[run] ?? 0;
    needed[run] = before + step;
    return before;
  };
  const width = wanted.length - 2;
  let total = 0;
  for (let at = 0; at < width; at++) {
    const run = runAt(wanted, at);
    if (run > 0) {
      tally(run, 1);
      total++;
    }
  }

  let [shared, best, firstBest, lastBest] = [0, 0, 0, 0];
  for (let at = 0; at < text.length - 2 && total > 0; at++) {
    const entering = runAt(text, at);
    const leaving = at >= width ? runAt(text, at - width) : 0;
    if (leaving > 0 && tally(leaving, 1) >= 0) shared--;
    if (entering > 0 && tally(entering, -1) > 0) shared++;
    if (shared > best) [best, firstBest, lastBest] = [shared, at, at];
    else if (shared === best && lastBest === at - 1) lastBest = at;
  }
  if (best === 0 || best < total * MIN_LIKENESS) return undefined;
  // What all the best windows share is the text that made them best.
  const from = Math.min(Math.max(lastBest - width + 2, 0), firstBest + 1);
  const to = firstBest + 1;
  return { start: Math.max(lineStart(text, from), from - MARGIN), end: Math.min(lineEnd(text, to), to + MARGIN) };
}
