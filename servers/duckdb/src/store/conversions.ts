import { setTimeout as sleep } from "node:timers/promises";
import { type Call, messageOf, ToolError } from "@toolroll/core";
import type { Cache, Entry, Lease } from "@toolroll/core/scratch";
import { holdsQuote } from "../layout/quotes.ts";
import { bytesOf, type Conversion, type Extent, type Source } from "../sources/source.ts";
import type { Usage } from "../sql/usage.ts";
import { mayHoldTotalLabel } from "../totals/scan.ts";

/** Up to this size, converting a whole file is about as quick as any short cut. */
const SMALL_BYTES = 8e6;
/** A conversion that is under way usually ends sooner than a second scan beside it would. */
const PATIENCE_MS = 2500;

type Convert = (folder: string, source: Source, extent: Extent, signal: AbortSignal) => Promise<Conversion | undefined>;

interface Built {
  entry: Entry;
  value: Conversion | undefined;
}

interface Build {
  version: string;
  stop: AbortController;
  done: Promise<Built>;
  built?: Built;
  failed?: boolean;
}

const versionOf = ({ files }: Source) => files.map(({ path, version }) => path + version).join();

async function holdsForAny(paths: string[], test: (path: string) => Promise<boolean>): Promise<boolean> {
  for (const path of paths) if (await test(path)) return true;
  return false;
}

function orAbort<Value>(promise: Promise<Value>, signal: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const abort = () => reject(signal.reason);
    signal.addEventListener("abort", abort);
    promise.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

/** Each source's typed copy, made once and in the background. Until it exists, a query converts only what it needs. */
export class Conversions {
  private readonly builds = new Map<string, Build>();
  /** The versions of sources that may have totals, which only the whole table tells. */
  private readonly labelled = new Set<string>();
  /** Large files take turns, so that they leave workers and memory for queries. */
  private queue: Promise<unknown> = Promise.resolve();
  private closed = false;

  constructor(
    private readonly cache: Cache,
    private readonly convert: Convert,
  ) {}

  /** `name` tells sources apart. A "peek" may get only the first rows, under provisional types. What is pushed to `later` must run once the call has its answer. */
  async get(
    name: string,
    source: Source,
    usage: Usage | "peek",
    call: Call,
    lease: Lease,
    later: (() => void)[],
  ): Promise<Conversion> {
    const key = JSON.stringify([name, source.files[0]?.shown, source.format, source.member, source.csv]);
    const known = this.current(key, source);
    if (known?.built?.value && lease.hold(known.built.entry)) return known.built.value;
    if (known?.built) this.builds.delete(key);

    const isLarge = bytesOf(source) > SMALL_BYTES;
    if (isLarge && source.format === "csv") {
      later.push(() => this.current(key, source) ?? this.start(key, source, isLarge));
      const running = known && !known.built && !known.failed ? known : undefined;
      if (running && (usage === "peek" || !usage.everyColumn))
        await orAbort(
          Promise.race([
            running.done.catch(() => {}),
            sleep(Math.min(PATIENCE_MS, (call.deadline - performance.now()) / 4)),
          ]),
          call.signal,
        );
      const quick = running?.built ? undefined : await this.shortCut(source, usage, call, lease);
      if (quick) return quick;
    }

    const current = this.current(key, source);
    const build = current && !current.failed ? current : this.start(key, source, isLarge);
    call.progress(`Reading ${name}`);
    const { entry, value } = await orAbort(build.done, call.signal).catch((error) => {
      if (!call.signal.aborted) throw error;
      throw new ToolError(
        messageOf(error),
        `${name} is still being read in the background: ask again in a moment. Meanwhile describe_file shows its first rows.`,
      );
    });
    return value && lease.hold(entry) ? value : this.get(name, source, usage, call, lease, later);
  }

  close(): void {
    this.closed = true;
    for (const { stop } of this.builds.values()) stop.abort(new ToolError("The server is shutting down."));
  }

  private async shortCut(source: Source, usage: Usage | "peek", call: Call, lease: Lease) {
    const part = async (extent: Extent) =>
      (await lease.add(call.signal, (folder, signal) => this.convert(folder, source, extent, signal))).value;
    if (usage === "peek") return part("peek");
    const { names, everyColumn, scansAll } = usage;
    const version = versionOf(source);
    if (everyColumn || this.labelled.has(version)) return undefined;
    // This process is idle while the worker reads.
    const paths = source.files.map(({ path }) => path);
    const hasLabel = holdsForAny(paths, (path) => mayHoldTotalLabel(path, call.signal)).catch(() => true);
    void hasLabel.then((found) => found && !call.signal.aborted && this.labelled.add(version));
    const quick = await part({ names, mayBeLive: scansAll });
    if (!quick || this.labelled.has(version)) return undefined;
    if (!quick.live) return (await hasLabel) ? undefined : quick;
    const quote = source.csv.quote ?? '"';
    const hasQuote = holdsForAny(quick.unquoted ?? [], (path) => holdsQuote(path, quote, call.signal)).catch(
      () => true,
    );
    return { ...quick, isSound: Promise.all([hasLabel, hasQuote]).then((found) => !found.includes(true)) };
  }

  /** The build for the source as it is now. One for the files as they were is dropped. */
  private current(key: string, source: Source): Build | undefined {
    const build = this.builds.get(key);
    if (!build || build.version === versionOf(source)) return build;
    this.builds.delete(key);
    build.stop.abort(new ToolError("The file changed while it was being read.", "Ask again."));
    if (build.built) this.cache.discard(build.built.entry);
    return undefined;
  }

  private start(key: string, source: Source, isLarge: boolean): Build {
    const stop = new AbortController();
    if (this.closed) stop.abort();
    const run = async () => {
      const built = await this.cache.add(stop.signal, (folder, signal) => this.convert(folder, source, "all", signal));
      built.entry.kept = !stop.signal.aborted;
      build.built = built;
      // Those who are waiting take hold first.
      setImmediate(() => this.cache.release(built.entry));
      return built;
    };
    const build: Build = { version: versionOf(source), stop, done: isLarge ? this.queue.then(run) : run() };
    const settled = build.done.catch(() => {
      build.failed = true;
    });
    if (isLarge) this.queue = settled;
    this.builds.set(key, build);
    return build;
  }
}
