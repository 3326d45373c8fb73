import { isBinary, TYPE_SAMPLE_BYTES } from "@toolroll/core/file-type";
import type { Place, Workspace } from "@toolroll/core/workspace";
import { documentKind } from "@toolroll/documents/convert/kinds";

/** The first bytes of a file that has passed the guard. Empty if it cannot be read. */
export async function startOf(workspace: Workspace, place: Place): Promise<Buffer> {
  const file = await workspace.openFound(place).catch(() => undefined);
  return file ? file.read(0, TYPE_SAMPLE_BYTES).finally(() => file.close()) : Buffer.alloc(0);
}

/** Whether a file is no document, and is machine data even when read as UTF-16. */
export async function isPlainlyBinary(real: string, start: Buffer): Promise<boolean> {
  const isBinaryAs = (encoding: string) => isBinary(Buffer.from(new TextDecoder(encoding).decode(start)));
  return isBinary(start) && ["utf-16le", "utf-16be"].every(isBinaryAs) && !(await documentKind(real, start));
}
