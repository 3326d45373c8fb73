import { spawn } from "node:child_process";
import { randomInt } from "node:crypto";
import { Socket } from "node:net";
import type { Writable } from "node:stream";
import { APART } from "../supervise.ts";

/** In every command's environment, so that a descendant which left its session can still be found. */
export const MARK = "TOOLROLL_RUN";
/** Ten for the server and the rest for the command: a number that fits in a resource limit. */
export const MARK_DIGITS = 18;

/**
 * Reads `keep SESSION…` and `sweep SESSION|… MARK|…` from the server, and answers each sweep with a line. When the pipe
 * closes, however the server died, it sweeps what is left and removes the temporary folder. Without `/proc`, only
 * process groups are killed.
 */
const SCRIPT = `
trap '' PIPE
sweep() {
  for round in 1 2 3 4 5 6 7 8; do
    found=$(grep -lsaE "\\) [^Z] [0-9]+ [0-9]+ ($1) |(^Max file locks .* |${MARK}=)($2)" \\
      /proc/[0-9]*/stat /proc/[0-9]*/limits /proc/[0-9]*/environ)
    [ -n "$found" ] || break
    for file in $found; do file=\${file#/proc/}; kill -s KILL "\${file%/*}"; done
  done
}
while read -r order words; do
  case $order in keep) sessions=$words ;; sweep) sweep $words; echo ;; esac
done
all=none
for session in $sessions; do kill -s KILL -- "-$session"; all="$all|$session"; done
sweep "$all" "$1"
chmod -R u+rwX "$2"; rm -rf "$2"
`;

/** A shell that outlives the server by a moment, to clear up after it even when it gets SIGKILL. */
export class Watchdog {
  private readonly id = String(randomInt(1e9, 1e10));
  private readonly sessions = new Set<number>();
  private readonly orders?: Writable;
  private readonly gone: Promise<unknown> = Promise.resolve();
  /** The marks of the sessions that have ended. One sweep takes them all, so that sweeps never fall behind. */
  private readonly unswept = new Map<number, string>();
  private isSweeping = false;
  private marks = 0;

  constructor(temporaryFolder: string) {
    if (process.platform === "win32") return;
    const child = spawn("/bin/sh", ["-c", SCRIPT, "toolroll-watchdog", this.id, temporaryFolder], {
      cwd: "/",
      env: { PATH: "/usr/bin:/bin:/run/current-system/sw/bin", LC_ALL: "C" },
      stdio: ["pipe", "pipe", "ignore"],
      ...APART,
    });
    this.gone = new Promise((resolve) => child.on("error", resolve).on("exit", resolve));
    this.orders = child.stdin.on("error", () => {});
    child.stdout.on("data", () => {
      this.isSweeping = false;
      this.sweep();
    });
    child.unref();
    for (const pipe of [child.stdin, child.stdout]) if (pipe instanceof Socket) pipe.unref();
  }

  newMark(): string {
    return this.id + String(++this.marks).padStart(MARK_DIGITS - this.id.length, "0");
  }

  /** Watches the session that a child leads, until the function returned is told whether to sweep it. */
  watch(session: number, mark: string): (sweep: boolean) => void {
    const keep = () => this.tell(`keep ${[...this.sessions].join(" ")}`);
    this.sessions.add(session);
    keep();
    return (sweep) => {
      if (sweep && this.orders?.writable) this.unswept.set(session, mark);
      this.sweep();
      this.sessions.delete(session);
      keep();
    };
  }

  /** Settles once every command is dead and the folder is removed. */
  async close(): Promise<void> {
    this.orders?.end();
    // An unreferenced child alone would not keep the process waiting.
    const hold = setInterval(() => {}, 1000);
    await this.gone;
    clearInterval(hold);
  }

  private sweep(): void {
    if (this.isSweeping || this.unswept.size === 0) return;
    this.tell(`sweep ${[...this.unswept.keys()].join("|")} ${[...this.unswept.values()].join("|")}`);
    this.unswept.clear();
    this.isSweeping = true;
  }

  private tell(order: string): void {
    if (this.orders?.writable) this.orders.write(`${order}\n`);
  }
}
