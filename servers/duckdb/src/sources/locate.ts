import type { Call } from "@toolroll/core";
import type { Workspace } from "@toolroll/core/workspace";
import type { DataFile } from "../convert/source.ts";
import type { Lease } from "../store/cache.ts";
import type { Downloads } from "./downloads.ts";
import { huggingFaceFiles } from "./hugging-face.ts";
import { localFiles } from "./local.ts";

export const isRemote = (path: string) => /^[a-z][\w+.-]+:\/\//i.test(path);

/** `book.xlsx#Sales` names a sheet, and `shop.duckdb#orders` a table. */
export function splitMember(path: string): { path: string; member?: string } {
  const [, file, member] = /^(.*?\.(?:xlsx|xlsm|duckdb|ddb|db|json)(?:\?[^#]*)?)#(.+)$/is.exec(path) ?? [];
  return { path: file ?? path, member };
}

/** The files that a path, a wildcard or a URL stands for, on this machine. */
export async function locate(
  path: string,
  { workspace, downloads }: { workspace: Workspace; downloads: Downloads },
  call: Call,
  lease: Lease,
): Promise<DataFile[]> {
  if (!isRemote(path)) return localFiles(workspace, path, call.signal);
  // The query is left out: in a signed link it is a credential.
  if (!path.startsWith("hf://"))
    return [await downloads.file({ url: path, shown: path.replace(/[?#].*/s, "") }, call, lease)];

  const remotes = await huggingFaceFiles(path, downloads, call.signal);
  if (remotes.reduce((sum, { bytes }) => sum + bytes, 0) > downloads.maxBytes) throw downloads.tooLarge(path);
  const files: DataFile[] = [];
  for (const remote of remotes) files.push(await downloads.file(remote, call, lease));
  return files;
}
