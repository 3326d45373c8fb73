import { spawnSync } from "node:child_process";

/** Every live process and its parent. A zombie is dead, however long its parent takes to notice. */
function processTable(): { pid: number; parent: number }[] {
  const { stdout } = spawnSync("ps", ["-A", "-o", "pid=,ppid=,stat="], { encoding: "utf8" });
  return [...stdout.matchAll(/(\d+) +(\d+) +[^Z ]/g)].map(([, pid, parent]) => ({
    pid: Number(pid),
    parent: Number(parent),
  }));
}

export function isRunning(pid: number): boolean {
  return processTable().some((entry) => entry.pid === pid);
}

export function descendantsOf(pid: number, table = processTable()): number[] {
  return table
    .filter(({ parent }) => parent === pid)
    .flatMap((child) => [child.pid, ...descendantsOf(child.pid, table)]);
}
