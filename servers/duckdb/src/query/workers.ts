import { EventEmitter, once } from "node:events";
import { ToolError } from "@toolroll/core";
import { Isolate } from "@toolroll/core/isolate";
import type { Engine } from "./engine.worker.ts";

/** A little less than an isolate keeps an idle process. */
const WARM_MS = 35_000;

/** A place for one process that runs DuckDB. */
export interface Worker {
  isolate: Isolate<Engine>;
  state: "idle" | "loading" | "taken";
  /** Until then, its process is running with DuckDB loaded. */
  warmUntil: number;
}

/**
 * Starting a process takes far longer than a small query does, most of all beside busy ones. So work that finds no
 * process ready takes the first to come free, and a spare is loaded ahead. Callers take no more workers than there are.
 */
export class Workers {
  private readonly all: Worker[];
  private readonly events = new EventEmitter().setMaxListeners(0);
  private waiting = 0;
  private isClosed = false;

  constructor(count: number, heapMb: number) {
    this.all = Array.from({ length: count }, () => ({
      isolate: new Isolate<Engine>(new URL("engine.worker.cjs", import.meta.url), { kind: "process", size: 1, heapMb }),
      state: "idle",
      warmUntil: 0,
    }));
  }

  async take(signal: AbortSignal): Promise<Worker> {
    // Of several that wait for the spare, none is likely to be quick. Each starts its own, and leaves the spare free.
    let leavesSpare = false;
    while (!this.isClosed) {
      const mayStart = leavesSpare || this.all.every(({ state }) => state === "idle");
      const worker = (leavesSpare && this.cold) || this.warm || (mayStart && this.cold);
      if (worker) {
        worker.state = "taken";
        return worker;
      }
      this.loadSpare();
      this.waiting++;
      [leavesSpare] = await once(this.events, "free", { signal })
        .catch(() => Promise.reject(signal.reason))
        .finally(() => this.waiting--);
    }
    throw new ToolError("The server is shutting down.");
  }

  /** Stopping a worker's work ends its process. */
  release(worker: Worker, wasStopped: boolean): void {
    const isAwaitedSpare = worker.state === "loading" && this.waiting > 1;
    worker.state = "idle";
    worker.warmUntil = wasStopped ? 0 : performance.now() + WARM_MS;
    this.events.emit("free", isAwaitedSpare);
  }

  loadSpare(): void {
    const spare = this.cold;
    if (!spare || this.warm || this.isClosed || this.all.some(({ state }) => state === "loading")) return;
    spare.state = "loading";
    // Whoever takes it next meets any failure again.
    const loaded = spare.isolate.call("load", [], new AbortController().signal).catch(() => {});
    void loaded.then(() => this.release(spare, false));
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all(this.all.map(({ isolate }) => isolate.close()));
  }

  /** The one used last, which may still have the next query's files open. */
  private get warm(): Worker | undefined {
    const ready = this.all.filter(({ state, warmUntil }) => state === "idle" && warmUntil > performance.now());
    return ready.sort((a, b) => b.warmUntil - a.warmUntil)[0];
  }

  private get cold(): Worker | undefined {
    return this.all.find(({ state, warmUntil }) => state === "idle" && warmUntil <= performance.now());
  }
}
