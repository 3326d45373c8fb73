import { dirname } from "node:path";
import { type Context, defineTool, plural, ToolError, z } from "@toolroll/core";
import { underTable, warningLines } from "../answer/warnings.ts";
import type { QueryRunner } from "../query/runner.ts";
import { csvArgument } from "../typing/csv-options.ts";

/** Room for the line that confirms a save. */
const SAVED_ROOM = 200;
const DEFAULT_ROWS = 100;

export const queryFile = defineTool({
  name: "query_file",
  description:
    "Read-only DuckDB SQL on CSV, JSON, Parquet, Excel, SQLite, zip, log or HTML files: FROM 'a.csv', 'x/*.json', 'b.xlsx#Sheet', 'c.db#table', 'd.json#a.b', 'saved:…', 'hf://datasets/…' or a URL. Types are detected: do not cast. Returns TSV; \\N is NULL.",
  effect: "read",
  input: {
    query: z.string().min(1),
    max_rows: z.int().min(1).optional().describe("Default 100"),
    csv: csvArgument.optional().describe("Overrides detection; by file if several"),
    save_as: z.string().optional().describe("Name to save all rows under"),
  },
  async run({ query, max_rows: wanted, csv, save_as: name }, call: Context<{ runner: QueryRunner }>) {
    const { runner } = call;
    if (name?.includes("."))
      throw new ToolError("save_as names a table, not a file.", "To write a file, use export_query.");
    return runner.run(call, async (context) => {
      const prepared = await context.prepare(query, { csv, isShown: !name });
      const lines = warningLines(context.warnings, call.budget);
      const budget = call.budget - lines.join("\n").length - (name ? SAVED_ROOM : 1);
      // A saved result is continued from its own table, which starts at the first row shown.
      const limits = { maxRows: wanted ?? DEFAULT_ROWS, budget, offset: name ? 0 : prepared.skipped };
      const { explain } = prepared;
      if (name === undefined) {
        const { value } = await context.withAllotment((allotment, signal) =>
          explain
            ? runner.engine.call("plan", [allotment, prepared, explain, limits.budget], signal)
            : runner.engine.call("table", [allotment, prepared, limits], signal),
        );
        return underTable(value, lines);
      }
      const { table, rows, handle } = await runner.saved.save(call, name, async (file, signal) => {
        const saved = await runner.engine.call(
          "save",
          [runner.allot(dirname(file)), prepared, file, limits, !wanted],
          signal,
        );
        await context.confirm();
        return saved;
      });
      return underTable(table, [...lines, `[${handle} has ${plural(rows, "row")}]`]);
    });
  },
});
