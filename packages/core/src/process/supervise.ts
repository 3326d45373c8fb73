import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import type { Readable, Writable } from "node:stream";
import { errorCode, ToolError } from "../runtime/tool-error.ts";
import { BoundedText } from "./bounded-text.ts";
import { childEnvironment } from "./environment.ts";

export interface Command {
  program: string;
  args: string[];
  cwd: string;
  /** The whole environment; by default, `childEnvironment()`. */
  env?: Record<string, string>;
  /** Aborting kills the process and all that it started. */
  signal?: AbortSignal;
}

export interface Exit {
  code: number | null;
  signal: NodeJS.Signals | null;
}

export interface Supervised {
  stdin: Writable;
  stdout: Readable;
  stderr: Readable;
  /** Settles once the whole tree is dead and its output is read. Rejects if the program could not start. */
  exited: Promise<Exit>;
  kill(): void;
}

/** How long to wait for a pipe that an escaped descendant still holds. */
const DRAIN_MS = 500;

const living = new Set<ChildProcess>();

function killTree({ pid }: ChildProcess): void {
  if (pid === undefined) return;
  try {
    if (process.platform === "win32") spawnSync("taskkill", ["/T", "/F", "/PID", String(pid)]);
    else process.kill(-pid, "SIGKILL");
  } catch {
    // The group is already empty.
  }
}

process.on("exit", () => living.forEach(killTree));

/** Starts a program with no shell, in a process group of its own. */
export function startProcess({ program, args, cwd, env = childEnvironment(), signal }: Command): Supervised {
  signal?.throwIfAborted();
  const child = spawn(program, args, { cwd, env, detached: process.platform !== "win32", windowsHide: true });
  const kill = () => void (living.has(child) && killTree(child));
  living.add(child);
  signal?.addEventListener("abort", kill);
  // A program may exit without reading its input.
  child.stdin.on("error", () => {});

  const exited = new Promise<Exit>((resolve, reject) => {
    child.on("error", (error) =>
      reject(
        errorCode(error) === "ENOENT"
          ? new ToolError(`${program} was not found.`, "Install it, or put it on the server's PATH.")
          : error,
      ),
    );
    child.on("exit", (code, signal) => {
      kill();
      const drain = setTimeout(() => {
        child.stdout.destroy();
        child.stderr.destroy();
      }, DRAIN_MS);
      child.on("close", () => {
        clearTimeout(drain);
        resolve({ code, signal });
      });
    });
  }).finally(() => {
    living.delete(child);
    signal?.removeEventListener("abort", kill);
  });
  return { stdin: child.stdin, stdout: child.stdout, stderr: child.stderr, exited, kill };
}

/** Runs a program to its end, and keeps the head and tail of its stdout and stderr together. */
export async function runProcess(command: Command, maxBytes: number): Promise<Exit & { output: string }> {
  const child = startProcess(command);
  const output = new BoundedText(maxBytes);
  child.stdin.end();
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk: Buffer) => output.write(chunk));
  return { ...(await child.exited), output: output.toString() };
}
