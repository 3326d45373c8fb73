import { constants, createReadStream, type Stats } from "node:fs";
import {
  chmod,
  copyFile,
  lchown,
  lstat,
  lutimes,
  mkdir,
  open,
  readdir,
  readlink,
  symlink,
  writeFile,
} from "node:fs/promises";
import { join } from "node:path";

/** A file, link or folder, by its path from the top of its tree. The top's is empty. */
export interface Member {
  path: string;
  stats: Stats;
}

/** Above this a copy is streamed, so that a cancel can stop it. */
const MAX_AT_ONCE = 64e6;

/** All that is at and under `top`, hidden or not, each folder before its content. It follows no link. */
export async function membersOf(top: string, signal?: AbortSignal): Promise<Member[]> {
  const memberAt = async (path: string) => ({ path, stats: await lstat(join(top, path)) });
  const members = [await memberAt("")];
  for (const { path, stats } of members) {
    if (!stats.isDirectory()) continue;
    signal?.throwIfAborted();
    const names = await readdir(join(top, path));
    for (const member of await Promise.all(names.map((name) => memberAt(join(path, name))))) members.push(member);
  }
  return members;
}

/** Copies members, with their modes, to where nothing is yet. One that replaces its original is a `move`. */
export async function copyMembers(
  members: Member[],
  from: string,
  to: string,
  { move, signal }: { move: boolean; signal?: AbortSignal },
): Promise<void> {
  for (const { path, stats } of members) {
    signal?.throwIfAborted();
    const [source, target] = [join(from, path), join(to, path)];
    if (stats.isDirectory()) await mkdir(target, 0o700);
    else if (stats.isSymbolicLink()) await symlink(await readlink(source), target);
    else if (stats.size <= MAX_AT_ONCE) await copyFile(source, target, constants.COPYFILE_FICLONE);
    else await writeFile(target, createReadStream(source, { highWaterMark: 2 ** 20 }), { mode: 0o600, signal });
    if (move && stats.isFile()) {
      const handle = await open(target);
      await handle.sync().finally(() => handle.close());
    }
  }
  // Children first: a folder's mode may forbid changes in it.
  for (const { path, stats } of members.toReversed()) {
    const target = join(to, path);
    if (move) {
      await lchown(target, stats.uid, stats.gid).catch(() => {});
      await lutimes(target, stats.atime, stats.mtime);
    }
    if (!stats.isSymbolicLink()) await chmod(target, stats.mode & (move ? 0o7777 : 0o777));
  }
}
