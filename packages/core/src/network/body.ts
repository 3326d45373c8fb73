import { pipeline, type Readable, type Transform } from "node:stream";
import { createBrotliDecompress, createUnzip } from "node:zlib";
import { ToolError } from "../runtime/tool-error.ts";
import { formatBytes } from "../text/numbers.ts";

export const ACCEPT_ENCODING = "gzip, br";

const DECODERS = new Map<string, () => Transform>([
  ["gzip", createUnzip],
  ["x-gzip", createUnzip],
  ["deflate", createUnzip],
  ["br", createBrotliDecompress],
]);

const UNSUPPORTED = /^(zstd|(x-)?compress|dc[bz])$/;

/** Each layer has buffers of its own, and no honest server stacks them. */
const MAX_LAYERS = 2;

/** The compressions to undo, outermost first. Like browsers, it ignores words such as `none` and `utf-8`. */
export function codingsOf(header = ""): string[] {
  return header
    .toLowerCase()
    .split(/\s*,\s*/)
    .filter((coding) => DECODERS.has(coding) || UNSUPPORTED.test(coding))
    .reverse();
}

export function tooLarge(url: URL, maxBytes: number): ToolError {
  return new ToolError(`Stopped reading ${url.href}: it is larger than the limit of ${formatBytes(maxBytes)}.`);
}

/** The decoded bytes of a response. The cap counts these, because a few kilobytes of gzip can hold gigabytes. */
export async function* decodedBody(url: URL, raw: Readable, codings: string[], maxBytes: number) {
  let stream = raw;
  for (const coding of codings) {
    const decoder = codings.length <= MAX_LAYERS && DECODERS.get(coding);
    if (!decoder) throw new ToolError(`${url.host} sent a compression that was not asked for: ${codings.join(", ")}.`);
    // The loop below sees any error.
    stream = pipeline(stream, decoder(), () => {});
  }
  const chunks: AsyncIterable<Buffer> = stream;
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge(url, maxBytes);
    yield chunk;
  }
}
