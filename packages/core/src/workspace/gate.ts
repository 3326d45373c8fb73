import { lstat, mkdir, rmdir } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { errorCode } from "../runtime/tool-error.ts";

/** A gate is held for a moment, so one this old belongs to a server that was killed. */
const STALE_MS = 5000;

/** Whether the gate is now ours. Where none can be made, the write goes on without. */
async function enter(gate: string): Promise<boolean> {
  try {
    await mkdir(gate);
    return true;
  } catch (error) {
    if (errorCode(error) !== "EEXIST") return false;
  }
  const held = await lstat(gate).catch(() => undefined);
  if (held && Math.abs(Date.now() - held.mtimeMs) > STALE_MS) return true;
  await sleep(2);
  return enter(gate);
}

/**
 * Runs the last step of a write while no other Toolroll process does so for the same file. Two clients each start
 * their own server, and both could otherwise find the file unchanged, and then both replace it.
 */
export async function throughGate<Result>(real: string, step: () => Promise<Result>): Promise<Result> {
  const gate = join(dirname(real), `.toolroll-${basename(real).slice(0, 60)}.lock`);
  const entered = await enter(gate);
  try {
    return await step();
  } finally {
    if (entered) await rmdir(gate).catch(() => {});
  }
}
