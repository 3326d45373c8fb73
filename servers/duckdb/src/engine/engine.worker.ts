import { dirname } from "node:path";
import { messageOf } from "@toolroll/core";
import { expose } from "@toolroll/core/isolate";
import { type ChartRequest, plotOf } from "../chart/plot.ts";
import { convert } from "../convert/convert.ts";
import type { Extent, Source } from "../convert/source.ts";
import { rmSync } from "../disk.ts";
import { gate } from "../sql/gate.ts";
import { databasePaths, identifier, literal } from "../sql/quote.ts";
import { Database, type Room } from "./database.ts";
import { type ExportFormat, exportTo } from "./export.ts";
import { profileOf, tablesOf } from "./profile.ts";
import { materialize, planOf, tableOf } from "./results.ts";

/** A query that has passed the gate, with all that it may touch. */
export interface Query {
  sql: string;
  views: { name: string; sql: string }[];
  paths: string[];
}

const WATCH_MS = 25;

const parser = Database.create();
let spare = Database.create();
let cacheFolder: string | undefined;

// The server was killed outright, so it could not remove its cache.
process.prependListener("disconnect", () => cacheFolder && rmSync(cacheFolder, { recursive: true, force: true }));

async function inDatabase<Result>(room: Room, work: (database: Database) => Promise<Result>): Promise<Result> {
  cacheFolder = dirname(room.folder);
  // Some functions allocate outside DuckDB's own limit, and ignore an interrupt.
  const watch = setInterval(
    () => process.memoryUsage.rss() > room.memoryBytes && process.kill(process.pid, "SIGKILL"),
    WATCH_MS,
  );
  const database = await spare;
  spare = Database.create();
  try {
    await database.limit(room);
    return await work(database);
  } finally {
    database.close();
    clearInterval(watch);
  }
}

/** Runs `work` in a database that can reach the query's own files, and `output`, and nothing else. */
function confined<Result>(
  room: Room,
  { views, paths }: Query,
  output: string[],
  work: (database: Database) => Promise<Result>,
) {
  const attempt = (widen: (sql: string) => string) =>
    inDatabase(room, async (database) => {
      await database.confineTo([...paths, ...output]);
      for (const { name, sql } of views) await database.run(`CREATE VIEW ${identifier(name)} AS ${widen(sql)}`);
      return work(database);
    });
  return attempt((sql) => sql).catch((error) => {
    // Amounts are kept in 18 digits, which is fast; a product of two may need all 38.
    if (!/Overflow in \w+ of DECIMAL\(18\)/.test(messageOf(error))) throw error;
    return attempt((sql) => sql.replace(/(?<=v\d+::DECIMAL\()18/g, "38"));
  });
}

const engine = expose({
  gate: async (query: string) => gate(query, await parser),

  convert: (room: Room, source: Source, extent: Extent) =>
    inDatabase(room, (database) => convert(source, extent, `${room.folder}/table.parquet`, database)),

  tables: (room: Room, path: string, count: boolean) => inDatabase(room, (database) => tablesOf(database, path, count)),

  table: (room: Room, query: Query, limits: { budget: number; maxRows: number }) =>
    confined(room, query, [], (database) => tableOf(database, query.sql, limits)),

  plan: (room: Room, query: Query, explain: string, budget: number) =>
    confined(room, query, [], (database) => planOf(database, `${explain}\n${query.sql}`, budget)),

  profile: (room: Room, query: Query) => confined(room, query, [], (database) => profileOf(database, query.sql)),

  plot: (room: Room, query: Query, request: ChartRequest) =>
    confined(room, query, [], (database) => plotOf(database, query.sql, request)),

  export: (room: Room, query: Query, to: string, format: ExportFormat) =>
    confined(room, query, [to], (database) => exportTo(database, query.sql, to, format)),

  /** A database of its own keeps every type, where Parquet would not. */
  save: (room: Room, query: Query, to: string, limits: { budget: number; maxRows: number }) =>
    confined(room, query, databasePaths(to), async (database) => {
      await database.run(`ATTACH ${literal(to)} AS saved (STORAGE_VERSION 'latest')`);
      const { rows } = await materialize(database, query.sql, "saved.result");
      await database.run("CHECKPOINT saved");
      return { rows, table: await tableOf(database, "FROM saved.result", limits) };
    }),
});

export type Engine = typeof engine;
