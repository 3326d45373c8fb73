import type { Call } from "../../runtime/tool.ts";
import { ToolError } from "../../runtime/tool-error.ts";
import { roomIn } from "../../text/page.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { Job, type Request } from "./job.ts";
import { readinessOf } from "./readiness.ts";
import { type Frame, listing, logPage, report } from "./report.ts";

const MAX_RUNNING = 64;
const MAX_FINISHED = 16;
const MAX_FINISHED_BYTES = 32e6;
/** How long before a call's deadline it gives up waiting, to have time to answer. */
const MARGIN_MS = 500;

/** Waits for `event`, an abort or the approach of the deadline, whichever is first. */
async function waitWithin(event: Promise<unknown>, { signal, deadline }: Call): Promise<void> {
  if (signal.aborted) return;
  const left = deadline - performance.now();
  let giveUp = () => {};
  const over = new Promise<void>((resolve) => {
    giveUp = resolve;
  });
  const timer = setTimeout(giveUp, left - Math.min(MARGIN_MS, left / 5));
  signal.addEventListener("abort", giveUp);
  await Promise.race([event, over]).finally(() => {
    clearTimeout(timer);
    signal.removeEventListener("abort", giveUp);
  });
}

/** A busy server can reach the deadline before its own earlier timer, and that is no cancel. */
const isCancelled = ({ signal, deadline }: Call) => signal.aborted && performance.now() < deadline - 10;

/** A server's commands. One that outlasts its call becomes a job, which only its caller can see. */
export class Jobs {
  private readonly running = new Set<Job>();
  private readonly named = new Map<string, Job>();
  private readonly toldOfSandbox = new Set<string>();
  private lastId = 0;

  constructor(
    private readonly sandbox: Sandbox,
    private readonly waitTool: string,
    private readonly limitSeconds: number,
  ) {}

  /** The result of a command or, at the deadline, its output so far and how to continue. A failure is thrown. */
  async run(request: Request, call: Call): Promise<string> {
    if (request.args.some((word) => word.includes("\0")))
      throw new ToolError("An argument cannot hold a NUL character.");
    const own = { ...request, retry: undefined, caller: call.caller };
    const readiness = await readinessOf(own, this.sandbox);
    while (this.running.size >= MAX_RUNNING) await this.waitForRoom(call);
    call.signal.throwIfAborted();
    const limits = { seconds: this.limitSeconds, width: roomIn(roomIn(call.budget)) };
    const job = new Job(own, call.caller, this.sandbox, limits, readiness);
    const leave = () => {
      this.running.delete(job);
      this.forgetOldest();
    };
    this.running.add(job);
    job.done.then(leave, leave);
    await waitWithin(job.news, call);
    if (isCancelled(call)) {
      job.kill();
      throw call.signal.reason;
    }
    const retry = job.isRunning ? undefined : await request.retry?.();
    return retry ? this.run(retry, call) : this.answer(job, call);
  }

  async wait(
    { job: id, stop, offset }: { job?: string; stop?: boolean; offset?: number },
    call: Call,
  ): Promise<string> {
    if (!id && (stop || offset)) throw new ToolError(`Say which job.\n${this.list(call)}`);
    if (!id) return this.list(call);
    const job = this.named.get(id);
    if (!job || job.caller !== call.caller) {
      const own = this.idsOf(call.caller, [...this.named.values()]);
      throw new ToolError(
        `There is no job "${id.slice(0, 40)}". Only the last ${MAX_FINISHED} finished jobs are kept, and none outlives the server.`,
        own ? `The jobs are ${own}.` : "Run the command again.",
      );
    }
    if (stop) job.stop("caller");
    if (stop || offset === undefined) await waitWithin(job.news, call);
    if (isCancelled(call)) throw call.signal.reason;
    return offset === undefined ? this.answer(job, call) : logPage(job, offset, this.frame(job, call, []));
  }

  async close(): Promise<void> {
    for (const job of this.running) job.kill();
    await Promise.allSettled([...this.running].map(({ done }) => done));
  }

  private list({ caller }: Call): string {
    const own = [...this.named.values()].filter((job) => job.caller === caller);
    const lines = own.sort((a, b) => a.startedAt - b.startedAt).map((job) => listing(job, this.limitSeconds));
    return lines.join("\n") || "There are no jobs.";
  }

  private async waitForRoom(call: Call): Promise<void> {
    const jobs = [...this.running];
    // Commands that are still within their calls will soon make room; jobs may not.
    if (jobs.some(({ id }) => !id)) await waitWithin(Promise.race(jobs.map(({ done }) => done.catch(() => {}))), call);
    if (jobs.some((job) => !this.running.has(job))) return;
    const own = this.idsOf(call.caller, jobs);
    throw new ToolError(
      `${MAX_RUNNING} commands are running already, which is the most at once.`,
      own ? `Wait for one, or stop it, with ${this.waitTool}: ${own}.` : "Try again later.",
    );
  }

  private answer(job: Job, call: Call): string {
    const preface = this.toldOfSandbox.has(call.caller) ? [] : [this.sandbox.statement];
    this.toldOfSandbox.add(call.caller);
    if (job.isPending) call.hold?.();
    const { text, failed } = report(job, this.frame(job, call, preface));
    job.wasReported = !job.isRunning;
    if (failed) throw new ToolError(text);
    return text;
  }

  private frame(job: Job, { budget }: Call, preface: string[]): Frame {
    const handle = () => {
      job.id ??= `a${++this.lastId}`;
      // The job used last is forgotten last.
      this.named.delete(job.id);
      this.named.set(job.id, job);
      this.forgetOldest();
      return `${this.waitTool} job=${job.id}`;
    };
    return { budget, preface, handle, limitSeconds: this.limitSeconds };
  }

  private idsOf(caller: string, jobs: Job[]): string {
    return jobs.flatMap((job) => (job.caller === caller && job.id) || []).join(", ");
  }

  /** A job whose end nobody has been told yet counts as the newest. */
  private forgetOldest(): void {
    const finished = [...this.named].filter(([, job]) => !job.isRunning).reverse();
    finished.sort(([, a], [, b]) => Number(a.wasReported) - Number(b.wasReported));
    let bytes = 0;
    for (const [index, [id, job]] of finished.entries()) {
      bytes += job.log.size;
      if (index >= MAX_FINISHED || (index > 0 && bytes > MAX_FINISHED_BYTES)) this.named.delete(id);
    }
  }
}
