import type { Readable } from "node:stream";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";

const PATIENCE_MS = 200;
/** More than a pipe can hold, so anything beyond it was written after the exit. */
const MAX_LATE_BYTES = 16e6;

const bytesRead = (stream: Readable) => ("bytesRead" in stream ? Number(stream.bytesRead) : 0);

/** Whether the event loop has asked the pipe for more, with room to take it, and got nothing. */
async function runsDry(stream: Readable): Promise<boolean> {
  if (stream.readableLength > 0) return false;
  const before = bytesRead(stream);
  // Only the second turn is sure to follow a poll for input.
  await nextTurn();
  await nextTurn();
  return bytesRead(stream) === before;
}

/**
 * Waits for the rest of an exited process's output. An escaped descendant may hold the pipe open for ever, but time
 * alone proves nothing when the server or the reader is busy, so the stream is ended only once the pipe is seen empty.
 */
export async function drain(stream: Readable, isAbandoned: () => boolean): Promise<void> {
  if (stream.destroyed) return;
  const closed = new Promise((resolve) => stream.once("close", resolve));
  const limit = bytesRead(stream) + MAX_LATE_BYTES;
  while (!stream.destroyed) {
    await Promise.race([closed, sleep(PATIENCE_MS, undefined, { ref: false })]);
    if (stream.destroyed) return;
    if (await runsDry(stream)) {
      stream.once("end", () => stream.destroy()).push(null);
      stream.resume();
    } else if (isAbandoned() || bytesRead(stream) > limit) stream.destroy();
  }
}
