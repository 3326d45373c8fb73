import { constants, type Stats } from "node:fs";
import { access, type FileHandle, link, lstat, mkdir, open, rename, rm, rmdir } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { errorCode, ToolError } from "../runtime/tool-error.ts";
import { isMissing } from "./faults.ts";
import type { Place } from "./guard.ts";
import { rewriteInPlace } from "./rewrite-in-place.ts";
import { isInside } from "./roots.ts";

export const temporaryIn = (folder: string) => join(folder, `.toolroll-${Math.random().toString(36).slice(2)}.tmp`);

export function statIfAny(path: string): Promise<Stats | undefined> {
  return lstat(path).catch((error) => (isMissing(error) ? undefined : Promise.reject(error)));
}

export function alreadyExists({ shown }: Place): ToolError {
  return new ToolError(`${shown} already exists.`, "Pass overwrite=true to replace it, or choose another path.");
}

/** Renaming needs no right to the old file, and the superuser needs none at all, so the mode is honoured here. */
export async function refuseUnwritable({ real, shown }: Place, stats: Stats): Promise<void> {
  if (!stats.isFile()) throw new ToolError(`${shown} is ${stats.isDirectory() ? "a folder" : "not a regular file"}.`);
  if ((stats.mode & 0o222) === 0) {
    throw new ToolError(`${shown} is read-only.`, "Nothing was changed. Ask the user to make it writable.");
  }
  await access(real, constants.W_OK);
}

/** Makes the folders above `path` for `work`, and takes them away again if it fails. */
export async function withParents<Result>(path: string, work: () => Promise<Result>): Promise<Result> {
  const first = await mkdir(dirname(path), { recursive: true }).catch((error) => {
    throw errorCode(error) === "EEXIST" ? Object.assign(error, { code: "ENOTDIR" }) : error;
  });
  try {
    return await work();
  } catch (error) {
    for (let made = dirname(path); first && isInside(first, made); made = dirname(made)) {
      await rmdir(made).catch(() => {});
    }
    throw error;
  }
}

const versionOf = (stats?: Stats) => stats && `${stats.ino} ${stats.size} ${stats.mtimeMs}`;

/** Whether the new file could be given the old one's owner and mode. */
async function inherit(handle: FileHandle, { uid, gid, mode }: Stats): Promise<boolean> {
  try {
    await handle.chown(uid, gid);
    await handle.chmod(mode & 0o7777);
    return true;
  } catch {
    return false;
  }
}

/**
 * Replaces the file that was `before`, or creates one, with what `fill` writes: wholly or not at all.
 * Returns false, with nothing changed, if another program has written there meanwhile.
 */
export async function replaceFile(
  { real }: Place,
  before: Stats | undefined,
  fill: (handle: FileHandle) => Promise<unknown>,
  signal?: AbortSignal,
): Promise<boolean> {
  let temporary = temporaryIn(dirname(real));
  let renames = !before || before.nlink === 1;
  const create = () => open(temporary, "wx", before ? 0o600 : 0o666);
  const handle = await create().catch((error) => {
    // A file can be writable in a folder that is not.
    if (!before || errorCode(error) !== "EACCES") throw error;
    [temporary, renames] = [temporaryIn(tmpdir()), false];
    return create();
  });
  try {
    try {
      await fill(handle);
      if (before && renames) renames = await inherit(handle, before);
      await handle.sync();
    } finally {
      await handle.close();
    }
    signal?.throwIfAborted();
    if (versionOf(await statIfAny(real)) !== versionOf(before)) return false;
    if (before) await (renames ? rename(temporary, real) : rewriteInPlace(temporary, real));
    // Unlike a rename, a link cannot replace a file that has just appeared. Not every disk has links.
    else
      await link(temporary, real).catch((error) =>
        errorCode(error) === "EEXIST" ? Promise.reject(error) : rename(temporary, real),
      );
    return true;
  } finally {
    await rm(temporary, { force: true });
  }
}
