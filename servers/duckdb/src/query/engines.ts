import type { Engine } from "./engine.worker.ts";
import { Workers } from "./workers.ts";

const REGULAR_PLACES = 6;
const EXPRESS_PLACES = 2;
/** Work that has run this long is not quick. */
const SLOW_MS = 300;
const EXPRESS_MS = 2000;

/** Lets in a few at a time. */
class Lane {
  readonly queue: (() => void)[] = [];
  inside = 0;

  constructor(
    readonly places: number,
    private readonly first: "oldest" | "newest",
  ) {}

  async pass<Value>(signal: AbortSignal, work: () => Promise<Value>): Promise<Value> {
    signal.throwIfAborted();
    if (this.inside < this.places) this.inside++;
    else await this.turn(signal);
    try {
      return await work();
    } finally {
      const next = this.first === "oldest" ? this.queue.shift() : this.queue.pop();
      if (next) next();
      else this.inside--;
    }
  }

  private turn(signal: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      const enter = () => {
        signal.removeEventListener("abort", leave);
        resolve();
      };
      const leave = () => {
        this.queue.splice(this.queue.indexOf(enter), 1);
        reject(signal.reason);
      };
      signal.addEventListener("abort", leave);
      this.queue.push(enter);
    });
  }
}

/**
 * Runs work on DuckDB. Nothing tells a quick piece of work from a heavy one before it runs. So when the regular lane
 * is full, new work is tried at once in an express lane, and joins the queue only if it proves slow while other work
 * needs its place.
 */
export class Engines {
  private readonly regular = new Lane(REGULAR_PLACES, "oldest");
  private readonly express = new Lane(EXPRESS_PLACES, "newest");
  private readonly workers: Workers;

  constructor(heapMb: number) {
    this.workers = new Workers(REGULAR_PLACES + EXPRESS_PLACES, heapMb);
  }

  async call<Name extends keyof Engine>(
    name: Name,
    args: Parameters<Engine[Name]>,
    signal: AbortSignal,
  ): Promise<Awaited<ReturnType<Engine[Name]>>> {
    const { regular, express } = this;
    if (regular.inside === regular.places) {
      const slow = new AbortController();
      try {
        return await express.pass(signal, () => {
          const watch = setInterval(() => express.queue.length > 0 && slow.abort(), EXPRESS_MS);
          return this.run(name, args, AbortSignal.any([signal, slow.signal])).finally(() => clearInterval(watch));
        });
      } catch (error) {
        if (signal.aborted || !slow.signal.aborted) throw error;
      }
    }
    return await regular.pass(signal, () => this.run(name, args, signal));
  }

  close(): Promise<void> {
    return this.workers.close();
  }

  private async run<Name extends keyof Engine>(name: Name, args: Parameters<Engine[Name]>, signal: AbortSignal) {
    const worker = await this.workers.take(signal);
    const spare = setTimeout(() => this.regular.inside > 1 && this.workers.loadSpare(), SLOW_MS);
    try {
      return await worker.isolate.call(name, args, signal);
    } finally {
      clearTimeout(spare);
      this.workers.release(worker, signal.aborted);
    }
  }
}
