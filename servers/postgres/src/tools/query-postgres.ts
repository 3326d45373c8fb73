import { clipMiddle, defineTool, plural, roomIn, z } from "@toolroll/core";
import { shortTypeName } from "../sql/names.ts";
import { firstRows } from "../statements/first-rows.ts";
import type { OnDatabase } from "./on-database.ts";
import { sqlArguments } from "./sql-arguments.ts";

const DEFAULT_ROWS = 200;

export const queryPostgres = defineTool({
  name: "query_postgres",
  description: "Run one read-only SQL statement on PostgreSQL. Returns TSV; \\N is NULL.",
  effect: "read",
  input: {
    ...sqlArguments,
    max_rows: z.int().min(1).optional().describe("Default 200"),
    save_as: z.string().optional().describe("Keep all rows under this name; returns a saved: handle for other tools"),
  },
  async run({ sql, params, max_rows, save_as }, { runner, savedTables, ...call }: OnDatabase) {
    if (!save_as) return runner.run("query", { sql, params, maxRows: max_rows ?? DEFAULT_ROWS }, call);
    const saved = await savedTables().save(call, save_as, (file, signal) =>
      runner.run("save", { sql, params, file }, { ...call, signal }),
    );
    const { handle, rows, columns, note } = saved;
    const list = columns.map(({ name, type }) => `${name} ${shortTypeName(type)}`).join(", ");
    const showsRows = max_rows !== undefined && rows > 0;
    const room = Math.floor(roomIn(call.budget, note) / (showsRows ? 3 : 1));
    const summary = `${note}${handle} has ${plural(rows, "row")}: ${clipMiddle(list, room)}`;
    return showsRows ? `${summary}\n${await firstRows(saved, max_rows, call.budget - summary.length - 1)}` : summary;
  },
});
