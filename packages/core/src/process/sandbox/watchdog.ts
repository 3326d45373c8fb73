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
 * Reads `keep SESSION…` and `sweep SESSION MARK` from the server. When the pipe closes, however the server died, it
 * sweeps what is left and removes the temporary folder. Without `/proc`, only process groups are killed.
 */
const SCRIPT = `
sweep() {
  [ "$1" = none ] || kill -s KILL -- "-$1"
  for round in 1 2 3 4 5 6 7 8; do
    found=$(
      grep -lsE "\\) [^Z] [0-9]+ [0-9]+ $1 |^Max file locks .* $2" /proc/[0-9]*/stat /proc/[0-9]*/limits
      grep -lsaF "${MARK}=$2" /proc/[0-9]*/environ
    )
    [ -n "$found" ] || break
    for file in $found; do file=\${file#/proc/}; kill -s KILL "\${file%/*}"; done
  done
}
while read -r order words; do
  case $order in keep) sessions=$words ;; sweep) sweep $words ;; esac
done
for session in $sessions none; do sweep "$session" "$1"; done
chmod -R u+rwX "$2"; rm -rf "$2"
`;

/** A shell that outlives the server by a moment, to clear up after it even when it gets SIGKILL. */
export class Watchdog {
  private readonly id = String(randomInt(1e9, 1e10));
  private readonly sessions = new Set<number>();
  private readonly orders?: Writable;
  private readonly gone: Promise<unknown> = Promise.resolve();
  private marks = 0;

  constructor(temporaryFolder: string) {
    if (process.platform === "win32") return;
    const child = spawn("/bin/sh", ["-c", SCRIPT, "toolroll-watchdog", this.id, temporaryFolder], {
      cwd: "/",
      env: { PATH: "/usr/bin:/bin:/run/current-system/sw/bin", LC_ALL: "C" },
      stdio: ["pipe", "ignore", "ignore"],
      ...APART,
    });
    this.gone = new Promise((resolve) => child.on("error", resolve).on("exit", resolve));
    this.orders = child.stdin.on("error", () => {});
    child.unref();
    if (child.stdin instanceof Socket) child.stdin.unref();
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
      if (sweep) this.tell(`sweep ${session} ${mark}`);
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

  private tell(order: string): void {
    if (this.orders?.writable) this.orders.write(`${order}\n`);
  }
}
