import { closeSync, constants, openSync, rmSync, writeFileSync } from "node:fs";
import { Socket } from "node:net";
import { join } from "node:path";
import { ToolError } from "../../runtime/tool-error.ts";
import { runProcess } from "../supervise.ts";

const BATCH = 32;
const { O_RDONLY, O_WRONLY, O_NONBLOCK, O_NOFOLLOW } = constants;

export interface Streams {
  stdio: ("ignore" | "pipe" | number)[];
  paths: string[];
  /** Absent where the child's own pipes must do. */
  output?: Socket;
  /** Closes the server's copies of the child's descriptors. */
  handOver(): void;
  remove(): void;
}

/**
 * Standard streams like a shell's. Node's own are sockets, on which `echo > /dev/stderr` fails, and two of them lose
 * the order of stdout and stderr. So output goes through one named pipe, and input comes from a file.
 */
export class StreamSource {
  private readonly spare: string[] = [];
  private made = 0;

  constructor(
    private readonly folder: string,
    private readonly mkfifo: string | undefined,
  ) {}

  /** The chunk given to `onOutput` is reused for the next read. */
  async open(input: string | undefined, onOutput: (chunk: Buffer) => void): Promise<Streams> {
    const fifo = await this.nextFifo();
    const file = input ? this.newPath() : undefined;
    if (file) writeFileSync(file, input ?? "", { flag: "wx" });
    const buffer = Buffer.allocUnsafe(65_536);
    const callback = (length: number) => onOutput(buffer.subarray(0, length)) ?? true;
    const options = (fd: number) => ({ fd, readable: true, writable: false, onread: { buffer, callback } });
    const output = fifo ? new Socket(options(openSync(fifo, O_RDONLY | O_NONBLOCK | O_NOFOLLOW))) : undefined;
    const stdin = file ? openSync(file, O_RDONLY) : "ignore";
    const stdout = fifo ? openSync(fifo, O_WRONLY | O_NOFOLLOW) : "pipe";
    const paths = [fifo, file].filter((path) => path !== undefined);
    return {
      stdio: [stdin, stdout, stdout],
      paths,
      output: output?.resume(),
      handOver() {
        for (const fd of [stdin, stdout]) if (typeof fd === "number") closeSync(fd);
      },
      remove() {
        output?.destroy();
        for (const path of paths) rmSync(path, { force: true });
      },
    };
  }

  private newPath(): string {
    return join(this.folder, `stream${++this.made}`);
  }

  private async nextFifo(): Promise<string | undefined> {
    while (this.mkfifo && this.spare.length === 0) {
      const args = Array.from({ length: BATCH }, () => this.newPath());
      const { code, output } = await runProcess({ program: this.mkfifo, args, cwd: "/" }, 300);
      if (code !== 0)
        throw new ToolError(`The server's temporary folder cannot be used: ${output}`, "Restart the server.");
      this.spare.push(...args);
    }
    return this.spare.pop();
  }
}
