import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import type { Readable, Writable } from "node:stream";
import { errorCode, ToolError } from "../runtime/tool-error.ts";
import { BoundedText } from "./bounded-text.ts";
import { drain } from "./drain.ts";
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

export interface Running {
  /** Settles once the whole tree is dead and its output is read. Rejects if the program could not start. */
  exited: Promise<Exit>;
  kill(): void;
}

export interface Supervised extends Running {
  stdin: Writable;
  stdout: Readable;
  stderr: Readable;
}

/** No shell, and a process group of its own. */
export const APART = { detached: process.platform !== "win32", windowsHide: true };

const living = new Set<ChildProcess>();

export function signalGroup(leader: number | undefined, signal: NodeJS.Signals): void {
  if (leader === undefined) return;
  try {
    if (process.platform === "win32") spawnSync("taskkill", ["/T", "/F", "/PID", String(leader)]);
    else process.kill(-leader, signal);
  } catch {
    // The group is already empty.
  }
}

const killTree = ({ pid }: ChildProcess) => signalGroup(pid, "SIGKILL");
const killAll = () => living.forEach(killTree);

/** Sees a child that was spawned `APART` to its end, and kills what it leaves running. */
export function supervise(child: ChildProcess, outputs: Readable[], signal?: AbortSignal): Running {
  let killed = false;
  function kill(): void {
    killed = true;
    if (living.has(child)) killTree(child);
  }
  if (!process.listeners("exit").includes(killAll)) process.on("exit", killAll);
  living.add(child);
  signal?.addEventListener("abort", kill);
  // A program may exit without reading its input.
  child.stdin?.on("error", () => {});

  const exited = new Promise<Exit>((resolve, reject) => {
    child.on("error", (error) =>
      reject(
        errorCode(error) === "ENOENT"
          ? new ToolError(`${child.spawnfile} was not found.`, "Install it, or put it on the server's PATH.")
          : error,
      ),
    );
    child.on("exit", async (code, signal) => {
      killTree(child);
      living.delete(child);
      await Promise.all(outputs.map((output) => drain(output, () => killed)));
      resolve({ code, signal });
    });
  }).finally(() => {
    living.delete(child);
    signal?.removeEventListener("abort", kill);
  });
  return { exited, kill };
}

/** Starts one of the server's own engines, unconfined. The project's code goes through a `Sandbox`. */
export function startProcess({ program, args, cwd, env = childEnvironment(), signal }: Command): Supervised {
  signal?.throwIfAborted();
  const child = spawn(program, args, { cwd, env, ...APART });
  const { stdin, stdout, stderr } = child;
  return { stdin, stdout, stderr, ...supervise(child, [stdout, stderr], signal) };
}

/** Runs a program to its end, and keeps the head and tail of its stdout and stderr together. */
export async function runProcess(command: Command, maxBytes: number): Promise<Exit & { output: string }> {
  const child = startProcess(command);
  const output = new BoundedText(maxBytes);
  child.stdin.end();
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk: Buffer) => output.write(chunk));
  return { ...(await child.exited), output: output.toString() };
}
