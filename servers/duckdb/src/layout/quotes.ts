import { open } from "../disk.ts";

const CHUNK = 2 ** 20;

/** Looking for one byte is ten times as fast as having DuckDB look inside every cell. */
export async function holdsQuote(path: string, quote: string, signal?: AbortSignal): Promise<boolean> {
  if (quote === "") return false;
  const [handle, buffer] = [await open(path), Buffer.allocUnsafe(CHUNK)];
  try {
    for (;;) {
      signal?.throwIfAborted();
      const { bytesRead } = await handle.read(buffer);
      if (bytesRead === 0) return false;
      if (buffer.subarray(0, bytesRead).includes(quote.charCodeAt(0))) return true;
    }
  } finally {
    await handle.close();
  }
}
