import { availableParallelism } from "node:os";
import { type Call, messageOf } from "@toolroll/core";
import { Isolate } from "@toolroll/core/isolate";
import { Cache, type Entry, Lease } from "@toolroll/core/scratch";
import { settledStamp, stampOf, type Workspace } from "@toolroll/core/workspace";
import type { Copy } from "./copy.ts";
import type jobs from "./copy.worker.ts";
import { isPlainlyBinary, startOf } from "./sniff.ts";

const MAX_CACHE_BYTES = 2e9;
const THREADS = Math.min(availableParallelism(), 4);
/** A search waits for conversions for this share of its time. They go on, for the next search. */
const WAIT_SHARE = 0.7;
const MAX_CONVERSION_MS = 120_000;

interface Made {
  copy: Copy;
  entry?: Entry;
}

/** The files that ripgrep cannot search as they are, as UTF-8 text in a private folder. Each version is made once. */
export class Copies {
  private readonly cache = new Cache(MAX_CACHE_BYTES);
  private readonly made = new Map<string, { version: string; result: Promise<Made> }>();
  private readonly closing = new AbortController();
  private readonly threads = new Isolate<typeof jobs>(new URL("copy.worker.cjs", import.meta.url), {
    kind: "thread",
    size: THREADS,
    heapMb: 1500,
  });

  constructor(private readonly workspace: Workspace) {}

  get folder(): string {
    return this.cache.folder;
  }

  /** The copies that one search uses. End it afterwards. */
  lease(): Lease {
    return new Lease(this.cache);
  }

  /** The copy of each file, less those that there was no time for. */
  async of(
    reals: string[],
    encoding: string | undefined,
    lease: Lease,
    { signal, deadline, progress }: Call,
  ): Promise<Map<string, Copy>> {
    const copies = new Map<string, Copy>();
    const waiting = reals.toReversed();
    const late = AbortSignal.any([
      signal,
      AbortSignal.timeout(Math.max(Math.floor((deadline - performance.now()) * WAIT_SHARE), 0)),
    ]);
    const stopped = new Promise<undefined>((resolve) => late.addEventListener("abort", () => resolve(undefined)));
    const work = async () => {
      for (let real = waiting.pop(); real !== undefined && !late.aborted; real = waiting.pop()) {
        const made = await Promise.race([this.current(real, encoding), stopped]);
        if (!made) return;
        if (!made.entry || lease.hold(made.entry)) copies.set(real, made.copy);
        else if (this.made.delete(real)) waiting.push(real);
        progress(`Read ${copies.size} of ${reals.length} documents`);
      }
    };
    await Promise.all(Array.from({ length: THREADS }, work));
    signal.throwIfAborted();
    return copies;
  }

  async close(): Promise<void> {
    this.closing.abort();
    await this.threads.close();
    await this.cache.close();
  }

  private async current(real: string, encoding = ""): Promise<Made> {
    const stats = await this.workspace.statsOf({ real, shown: "", name: "", kind: "file" });
    if (!stats) return { copy: { fault: "it is gone" } };
    const known = this.made.get(real);
    if (known?.version === `${stampOf(stats)} ${encoding}`) return known.result;
    known?.result.then(({ entry }) => entry && this.cache.discard(entry));
    const result = this.make(real, encoding);
    this.made.set(real, { version: `${settledStamp(stats)} ${encoding}`, result });
    return result;
  }

  private async make(real: string, encoding: string): Promise<Made> {
    const signal = AbortSignal.any([this.closing.signal, AbortSignal.timeout(MAX_CONVERSION_MS)]);
    const settings = { ...this.workspace.settings, root: await this.workspace.roots() };
    try {
      // Threads take over 100 MB, and a larger server is slower to start each ripgrep.
      const start = await startOf(this.workspace, { real, shown: "" });
      if (await isPlainlyBinary(real, start)) return { copy: { isBinary: true } };
      const { entry, value } = await this.cache.add(signal, (folder, signal) =>
        this.threads.call("copy", [settings, real, folder, encoding], signal),
      );
      entry.kept = true;
      this.cache.release(entry);
      return { copy: value, entry };
    } catch (error) {
      return { copy: { fault: signal.aborted ? "it takes too long to convert" : messageOf(error) } };
    }
  }
}
