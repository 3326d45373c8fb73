import { constants } from "node:os";
import type { Confined, Sandbox, Started } from "../sandbox/sandbox.ts";
import type { Exit } from "../supervise.ts";
import { Log } from "./log.ts";
import { becomesReady, type Readiness } from "./readiness.ts";
import { Transcoder } from "./transcoder.ts";

/** How long a command that is asked to stop has to clear up or to print its stacks. */
const GRACE_MS = 3000;

export interface Outcome {
  /** Absent while the command runs. As in a shell, 128 plus the number of a signal that killed it. */
  code?: number;
  stoppedBy?: "caller" | "time limit";
}

export interface Summary {
  text: string;
  failed: boolean;
  /** Follow it with the exit code and the way to the log, even after a success. */
  hasEnding?: boolean;
}

/** A server's own reading of a command's output. */
export interface Digest {
  /** Takes raw output, and writes to the log what it should hold. */
  read(chunk: Buffer, log: Log): void;
  end(log: Log): void;
  /** Slow work on the whole log, such as reading source files. The job ends once it is done. */
  study?(outcome: Outcome, log: Log): Promise<void>;
  /** Should try to fit `room` characters. Without a summary, the caller gets the log's head and tail. */
  summarise(outcome: Outcome, room: number): Summary | undefined;
}

export interface Request extends Confined {
  stdin?: string;
  digest?: Digest;
  /** Answer as soon as this port opens or the output has this text or pattern, and go on as a job. */
  until?: string;
  /** How to ask the command to stop, before it is killed; SIGTERM by default. */
  stopSignal?: NodeJS.Signals;
  /** What to do about a failure's output, if the server knows better than the sandbox. */
  advise?(output: string): string | undefined;
  /** What the caller should know, however the command ends. */
  note?: string;
  /** A better command to run in its place, asked for if it ends within its call. */
  retry?(): Promise<Request | undefined>;
  onExit?(outcome: Outcome): void;
}

const codeOf = ({ code, signal }: Exit) => code ?? 128 + (signal ? constants.signals[signal] : 0);

/** One command, from its start until its log is forgotten. */
export class Job {
  readonly log: Log;
  readonly outcome: Outcome = {};
  /** Given when a result first has to name the job. */
  id?: string;
  /** Where the log holds a summary that was too long for one result. */
  summaryAt?: number;
  /** Whether the caller has been told how it ended. */
  wasReported = false;
  readonly done: Promise<void>;
  readonly startedAt = performance.now();
  /** What the caller is waiting for short of the end, until it has been told. */
  private awaited?: { readiness: Readiness; isMet: boolean; met: Promise<void> };
  private started?: Started;
  private finalSummary?: Summary;
  private killed = false;
  private grace?: NodeJS.Timeout;
  private readonly output = new Transcoder((chunk) =>
    this.request.digest ? this.request.digest.read(chunk, this.log) : this.log.write(chunk),
  );

  constructor(
    readonly request: Request,
    readonly caller: string,
    sandbox: Sandbox,
    limits: { seconds: number; width: number },
    readiness?: Readiness,
  ) {
    this.log = new Log(limits.width);
    const limit = setTimeout(() => this.stop("time limit"), limits.seconds * 1000);
    this.done = this.run(sandbox).finally(() => {
      clearTimeout(limit);
      clearTimeout(this.grace);
    });
    if (readiness) {
      const met = becomesReady(readiness, this).then((isMet) => {
        if (isMet && this.awaited) this.awaited.isMet = true;
        else return this.done.catch(() => {});
      });
      this.awaited = { readiness, isMet: false, met };
    }
  }

  /** Settles when there is something to tell: the end, or what the caller is waiting for. */
  get news(): Promise<void> {
    return this.awaited && !this.outcome.stoppedBy ? Promise.race([this.done, this.awaited.met]) : this.done;
  }

  /** How `until` stands. That it was met is told once. */
  takeReadiness(): string | undefined {
    if (!this.awaited) return undefined;
    const { readiness, isMet } = this.awaited;
    if (isMet) this.awaited = undefined;
    return isMet ? readiness.met : readiness.unmet;
  }

  /** Whether it has yet to do what was asked of it: to meet `until`, or else to end. */
  get isPending(): boolean {
    return this.awaited ? !this.awaited.isMet : this.isRunning;
  }

  get isRunning(): boolean {
    return this.outcome.code === undefined;
  }

  stop(by: NonNullable<Outcome["stoppedBy"]>): void {
    if (!this.isRunning || this.outcome.stoppedBy) return;
    this.outcome.stoppedBy = by;
    this.grace = setTimeout(() => this.kill(), GRACE_MS);
    this.started?.send(this.request.stopSignal ?? "SIGTERM");
  }

  kill(): void {
    this.killed = true;
    this.started?.kill();
  }

  /** Once the command has ended, only the summary is kept: a digest can weigh far more than its log. */
  summarise(room: number): Summary | undefined {
    const summary = this.finalSummary ?? this.request.digest?.summarise(this.outcome, room);
    if (!this.isRunning) [this.finalSummary, this.request.digest] = [summary, undefined];
    return summary;
  }

  remarks(output: string, failed: boolean): string[] {
    const advice = failed ? this.request.advise?.(output) : undefined;
    const own = [this.request.note, this.output.note, advice].flatMap((text) => (text ? `[${text}]` : []));
    return [...own, ...(this.started?.remarks(advice ? "" : output, failed) ?? [])];
  }

  private async run(sandbox: Sandbox): Promise<void> {
    const { log, request, output } = this;
    let code = 127;
    try {
      this.started = await sandbox.run(request, (chunk) => output.write(chunk));
      if (this.killed || this.outcome.stoppedBy) this.started.kill();
      code = codeOf(await this.started.exited);
    } finally {
      await output.end();
      request.digest?.end(log);
      log.end();
      // The log alone is still a true answer.
      await request.digest?.study?.({ ...this.outcome, code }, log).catch(() => {
        request.digest = undefined;
      });
      request.stdin = undefined;
      this.outcome.code = code;
      request.onExit?.(this.outcome);
      request.onExit = undefined;
    }
  }
}
