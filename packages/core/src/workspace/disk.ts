import * as fs from "node:fs";
import * as pooled from "node:fs/promises";
import { promisify } from "node:util";
import { isMainThread } from "node:worker_threads";

/** A blocking call is several times cheaper, but on the main thread a stalled mount would freeze every deadline. */
function either<Args extends unknown[], Result>(
  onMainThread: (...args: Args) => Promise<Result>,
  inWorker: (...args: Args) => Result,
): (...args: Args) => Promise<Result> {
  return isMainThread ? onMainThread : async (...args) => inWorker(...args);
}

const readInto = promisify(fs.read);

/** The calls that reading and walking make. */
export const disk = {
  realpath: either<[string], string>(pooled.realpath, fs.realpathSync.native),
  readlink: either<[string], string>(pooled.readlink, fs.readlinkSync),
  lstat: either<[string], fs.Stats>(pooled.lstat, fs.lstatSync),
  open: either<[string, number], number>(promisify(fs.open), fs.openSync),
  fstat: either<[number], fs.Stats>(promisify(fs.fstat), fs.fstatSync),
  close: either<[number], void>(promisify(fs.close), fs.closeSync),
  read: either(
    async (fd: number, into: Buffer, position: number) =>
      (await readInto(fd, into, 0, into.length, position)).bytesRead,
    (fd, into, position) => fs.readSync(fd, into, 0, into.length, position),
  ),
  readdir: either(
    (path: string) => pooled.readdir(path, { withFileTypes: true }),
    (path) => fs.readdirSync(path, { withFileTypes: true }),
  ),
};
