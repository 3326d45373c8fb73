import { totalmem } from "node:os";
import { type Call, messageOf, ToolError, withOwnFlags } from "@toolroll/core";
import { Isolate } from "@toolroll/core/isolate";
import { Cache, SavedTables } from "@toolroll/core/scratch";
import { openWorkspace, type Workspace } from "@toolroll/core/workspace";
import type { Painter } from "../chart/chart.worker.ts";
import type { Allotment } from "../engine/database.ts";
import type { DuckdbSettings } from "../options.ts";
import { Archives } from "../sources/archives.ts";
import { Downloads } from "../sources/downloads.ts";
import { Conversions } from "../store/conversions.ts";
import { QueryContext } from "./context.ts";
import { Engines } from "./engines.ts";
import type { Relation } from "./relation.ts";

const MB = 1e6;

/** What lasts from call to call: the processes that run DuckDB, and what they have read. */
export class QueryRunner {
  readonly engine: Engines;
  readonly painter = new Isolate<Painter>(new URL("chart.worker.cjs", import.meta.url), {
    kind: "thread",
    size: 2,
    heapMb: 1024,
  });
  readonly conversions: Conversions;
  readonly downloads: Downloads;
  readonly archives = new Archives();
  readonly saved: SavedTables;
  readonly foreignTables = new Map<string, Relation>();
  private readonly memoryBytes: number;

  private constructor(
    settings: DuckdbSettings,
    readonly workspace: Workspace,
    readonly cache: Cache,
  ) {
    this.memoryBytes = Math.min(settings.maxMemory * MB, totalmem() / 2);
    this.engine = new Engines(Math.ceil(settings.maxMemory) * 2);
    this.conversions = new Conversions(cache, (folder, source, extent, signal) =>
      this.engine.call("convert", [this.allot(folder), source, extent], signal),
    );
    this.downloads = new Downloads(settings, cache, settings.maxDownload * MB);
    this.saved = new SavedTables(cache);
  }

  static async open(settings: DuckdbSettings): Promise<QueryRunner> {
    return new QueryRunner(settings, await openWorkspace(settings), new Cache(settings.maxCache * MB));
  }

  allot(folder: string): Allotment {
    return { folder, memoryBytes: this.memoryBytes };
  }

  /** Runs one call's work, with whatever it reads held in the cache until it ends. */
  async run<Result>(call: Call, work: (context: QueryContext) => Promise<Result>): Promise<Result> {
    const context = new QueryContext(this, call);
    try {
      return await context.attempt(work);
    } catch (error) {
      throw call.signal.aborted
        ? error
        : new ToolError(await context.explain(withOwnFlags(this.workspace.settings, messageOf(error))));
    } finally {
      context.end();
    }
  }

  async close(): Promise<void> {
    this.conversions.close();
    await Promise.all([this.engine.close(), this.painter.close(), this.downloads.close()]);
    await this.cache.close();
  }
}
