import { expose } from "@toolroll/core/isolate";
import { type ChartRequest, plotOf } from "../chart/plot.ts";
import { convert } from "../convert/convert.ts";
import type { Extent, Source } from "../convert/source.ts";
import { gate } from "../sql/gate.ts";
import { databasePaths, literal } from "../sql/quote.ts";
import { confined, confinedAgain, inDatabase, type Query, watched } from "./confine.ts";
import { Database, type Room } from "./database.ts";
import { type ExportFormat, exportTo } from "./export.ts";
import { profileOf, tablesOf } from "./profile.ts";
import { materialize, planOf, tableOf } from "./results.ts";

/** It runs only this server's own SQL. */
const trusted = Database.create();

const engine = expose({
  gate: async (query: string) => gate(query, await trusted),

  convert(room: Room, source: Source, extent: Extent) {
    const work = (database: Database) => convert(source, extent, `${room.folder}/table.parquet`, database);
    if (extent === "all") return inDatabase(room, work);
    // A short cut is not worth a database of its own.
    return watched(room, async () => {
      await (await trusted).limit({ memoryBytes: room.memoryBytes });
      return work(await trusted);
    });
  },

  tables: (room: Room, path: string, count: boolean) => inDatabase(room, (database) => tablesOf(database, path, count)),

  table: (room: Room, query: Query, limits: { budget: number; maxRows: number }) =>
    confinedAgain(room, query, (database) => tableOf(database, query.sql, limits)),

  plan: (room: Room, query: Query, explain: string, budget: number) =>
    confined(room, query, [], (database) => planOf(database, `${explain}\n${query.sql}`, budget)),

  profile: (room: Room, query: Query) => confinedAgain(room, query, (database) => profileOf(database, query.sql)),

  plot: (room: Room, query: Query, request: ChartRequest) =>
    confined(room, query, [], (database) => plotOf(database, query, request)),

  export: (room: Room, query: Query, to: string, format: ExportFormat) =>
    confined(room, query, [to], (database) => exportTo(database, query.sql, to, format)),

  /** A database of its own keeps every type, where Parquet would not. */
  save: (room: Room, query: Query, to: string, limits: { budget: number; maxRows: number }) =>
    confined(room, query, databasePaths(to), async (database) => {
      await database.run(`ATTACH IF NOT EXISTS ${literal(to)} AS saved (STORAGE_VERSION 'latest')`);
      const { rows } = await materialize(database, query.sql, "saved.result");
      await database.run("CHECKPOINT saved");
      return { rows, table: await tableOf(database, "FROM saved.result", limits) };
    }),
});

export type Engine = typeof engine;
