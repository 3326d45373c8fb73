import { streamOf } from "@toolroll/core/scratch";
import { TOTAL_WORDS } from "../typing/cells.ts";
import { mayBeTotal } from "./labels.ts";

const CHUNK_BYTES = 2 ** 18;
/** More than the longest label of one word. */
const AROUND = 40;

/** The file is searched as Latin-1, a letter to a byte, which spares decoding it. */
const asBytes = (text: string) => Buffer.from(text).toString("latin1");
const inAnyCase = (word: string) =>
  word.replace(/[^a-z]/g, (letter) => `(?:${[...new Set([letter, letter.toUpperCase()])].map(asBytes).join("|")})`);

const STEMS = TOTAL_WORDS.filter((word) => !TOTAL_WORDS.some((other) => other !== word && word.includes(other)));
const STEM = new RegExp(STEMS.map(inAnyCase).join("|"), "gi");

/** Cut at all that could be a delimiter, a label leaves a piece that is still a label. */
function holdsLabel(bytes: Buffer): boolean {
  for (const { index } of bytes.toString("latin1").matchAll(STEM)) {
    const near = bytes.toString("utf8", Math.max(index - AROUND, 0), index + AROUND);
    if (near.split(/[^\p{L}\p{N} ]/u).some(mayBeTotal)) return true;
  }
  return false;
}

/**
 * False only if no cell under the first line of a UTF-8 file is labelled as a total. Searching the bytes is several
 * times as fast as having DuckDB read the columns that a query does not use.
 */
export async function mayHoldTotalLabel(path: string, signal: AbortSignal): Promise<boolean> {
  let tail: Buffer | undefined;
  for await (const chunk of streamOf(path, CHUNK_BYTES)) {
    signal.throwIfAborted();
    const pieces = tail
      ? [Buffer.concat([tail, chunk.subarray(0, AROUND)]), chunk]
      : [chunk.subarray(chunk.indexOf("\n") + 1)];
    if (pieces.some(holdsLabel)) return true;
    tail = chunk.subarray(-AROUND);
  }
  return false;
}
