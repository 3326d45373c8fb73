import { streamOf } from "@toolroll/core/scratch";
import { TOTAL_WORDS } from "../typing/cells.ts";
import { mayBeTotal } from "./labels.ts";

/** V8 makes strings of this size ten times as fast as large ones. */
const PIECE_BYTES = 2 ** 16;
/** More than the longest label of one word. */
const AROUND = 40;

/** The file is searched as Latin-1, a letter to a byte, which spares decoding it. */
const asBytes = (text: string) => Buffer.from(text).toString("latin1");
const inAnyCase = (word: string) =>
  word.replace(/[^a-z]/g, (letter) => `(?:${[...new Set([letter, letter.toUpperCase()])].map(asBytes).join("|")})`);

const STEMS = TOTAL_WORDS.filter((word) => !TOTAL_WORDS.some((other) => other !== word && word.includes(other)));
const patternOf = (stems: string[]) => new RegExp(stems.map(inAnyCase).join("|"), "gi");
const [LATIN, OTHERS] = [STEMS.filter((stem) => stem < "~"), STEMS.filter((stem) => stem > "~")];
const [IN_LATIN, IN_OTHERS] = [patternOf(LATIN), patternOf(OTHERS)];
/** Most files have none of these, and are spared the second pattern. */
const FIRST_BYTES = [...new Set(OTHERS.map((stem) => asBytes(stem).charCodeAt(0)))];

/** Cut at all that could be a delimiter, a label leaves a piece that is still a label. */
function holdsLabel(bytes: Buffer): boolean {
  const text = bytes.toString("latin1");
  for (const pattern of FIRST_BYTES.some((byte) => bytes.includes(byte)) ? [IN_LATIN, IN_OTHERS] : [IN_LATIN]) {
    for (const { index } of text.matchAll(pattern)) {
      const near = bytes.toString("utf8", Math.max(index - AROUND, 0), index + AROUND);
      if (near.split(/[^\p{L}\p{N} ]/u).some(mayBeTotal)) return true;
    }
  }
  return false;
}

/**
 * False only if no cell under the first line of a UTF-8 file is labelled as a total. Searching the bytes is several
 * times as fast as having DuckDB read the columns that a query does not use.
 */
export async function mayHoldTotalLabel(path: string, signal: AbortSignal): Promise<boolean> {
  let tail: Buffer | undefined;
  for await (const chunk of streamOf(path)) {
    signal.throwIfAborted();
    if (tail && holdsLabel(Buffer.concat([tail, chunk.subarray(0, AROUND)]))) return true;
    for (let at = tail ? 0 : chunk.indexOf("\n") + 1; at < chunk.length; at += PIECE_BYTES)
      if (holdsLabel(chunk.subarray(at, at + PIECE_BYTES + AROUND))) return true;
    tail = chunk.subarray(-AROUND);
  }
  return false;
}
