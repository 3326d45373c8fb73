// The server's own files, and paths that the workspace has passed: DuckDB opens those by name in any case.
// biome-ignore-start lint/style/noRestrictedImports: the one place in this server that touches the disk
import { open } from "node:fs/promises";

export { createReadStream, readFileSync, rmSync } from "node:fs";
export { mkdir, mkdtemp, open, readdir, readFile, realpath, rm, stat, writeFile } from "node:fs/promises";
// biome-ignore-end lint/style/noRestrictedImports: see above

export async function readRange(path: string, position: number, length: number): Promise<Buffer> {
  const handle = await open(path);
  const { buffer, bytesRead } = await handle
    .read(Buffer.alloc(length), 0, length, position)
    .finally(() => handle.close());
  return buffer.subarray(0, bytesRead);
}
