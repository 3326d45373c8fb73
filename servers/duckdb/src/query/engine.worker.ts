import { expose } from "@toolroll/core/isolate";
import type { SavedTable } from "@toolroll/core/scratch";
import { plotOf } from "../chart/plot.ts";
import type { ChartRequest } from "../chart/request.ts";
import { convert } from "../convert/convert.ts";
import { confined, confinedAgain, inDatabase, type Query, watched } from "../engine/confine.ts";
import { type Allotment, Database } from "../engine/database.ts";
import { type ExportFormat, exportTo } from "../engine/export.ts";
import { profileOf, tablesOf } from "../engine/profile.ts";
import { planOf, tableOf } from "../engine/results.ts";
import { ownCopyOf } from "../saved/own-copy.ts";
import { savedSelect } from "../saved/read.ts";
import { saveTo } from "../saved/write.ts";
import { bytesOf, type DataFile, type Extent, type Source } from "../sources/source.ts";
import { databasePaths } from "../sql/quote.ts";
import { checkSql } from "./check-sql.ts";

/** Even unpacked, a smaller source needs no folder to spill to. */
const MAY_SPILL_BYTES = 1e6;

/** Rows are saved so that they need not be read: of a long result, a few show its shape. */
const BRIEF = { upTo: 20, rows: 3 };

type Limits = { budget: number; maxRows: number };

/** It runs only this server's own SQL. */
const trusted = Database.create();

const engine = expose({
  load: async () => void (await trusted),

  checkSql: async (query: string) => checkSql(query, await trusted),

  convert(allotment: Allotment, source: Source, extent: Extent) {
    const work = (database: Database) => convert(source, extent, `${allotment.folder}/table.parquet`, database);
    if (extent === "all" && bytesOf(source) > MAY_SPILL_BYTES) return inDatabase(allotment, work);
    // A database of its own would take as long to make as a small file or a short cut takes in all.
    return watched(allotment, async () => {
      await (await trusted).limit({ memoryBytes: allotment.memoryBytes });
      return work(await trusted);
    });
  },

  sqliteTables: (allotment: Allotment, file: DataFile) =>
    watched(allotment, async () =>
      (await import("../convert/sqlite.ts")).sqliteTables(file, `${allotment.folder}/copy`),
    ),

  savedSelect: (allotment: Allotment, table: SavedTable) =>
    watched(allotment, async () => savedSelect(table, await trusted)),

  tables: (allotment: Allotment, path: string, count: boolean) =>
    inDatabase(allotment, (database) => tablesOf(database, path, count)),

  table: (allotment: Allotment, query: Query, limits: Limits) =>
    confinedAgain(allotment, query, (database) => tableOf(database, query.sql, limits)),

  plan: (allotment: Allotment, query: Query, explain: string, budget: number) =>
    confined(allotment, query, [], (database) => planOf(database, `${explain}\n${query.sql}`, budget)),

  profile: (allotment: Allotment, query: Query) =>
    confinedAgain(allotment, query, (database) => profileOf(database, query.sql)),

  plot: (allotment: Allotment, query: Query, request: ChartRequest) =>
    confined(allotment, query, [], (database) => plotOf(database, query, request)),

  export: (allotment: Allotment, query: Query, to: string, format: ExportFormat) =>
    confined(allotment, query, [to], (database) => exportTo(database, query.sql, to, format)),

  save: (allotment: Allotment, query: Query, to: string, limits: Limits, isBrief: boolean) =>
    confined(allotment, query, [to, ...databasePaths(ownCopyOf(to))], async (database) => {
      const shape = await saveTo(database, query.sql, to);
      const limit = isBrief && shape.rows > BRIEF.upTo ? ` LIMIT ${BRIEF.rows}` : "";
      return { ...shape, table: await tableOf(database, `FROM saved.result${limit}`, limits) };
    }),
});

export type Engine = typeof engine;
