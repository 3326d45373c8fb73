import { type Context, defineTool, formatBytes, plural, ToolError, z } from "@toolroll/core";
import type { Analyst } from "../analyst.ts";
import type { ExportFormat } from "../engine/export.ts";
import { warningLines } from "../warnings.ts";

const FORMATS = new Map<string, ExportFormat>([
  ["csv", "csv"],
  ["tsv", "tsv"],
  ["parquet", "parquet"],
  ["json", "json"],
  ["jsonl", "jsonl"],
  ["ndjson", "jsonl"],
]);

export const exportQuery = defineTool({
  name: "export_query",
  description: "Write a query's whole result to a .csv, .tsv, .parquet, .json or .jsonl file.",
  effect: "write",
  input: { query: z.string().min(1).max(1e6), path: z.string().min(1), overwrite: z.boolean().optional() },
  async run({ query, path, overwrite }, call: Context<{ analyst: Analyst }>) {
    const { analyst } = call;
    const format = FORMATS.get(/\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? "");
    if (!format)
      throw new ToolError(`${path} does not end in a known format.`, `Use .${[...FORMATS.keys()].join(", .")}.`);
    await analyst.workspace.checkWrite(path, { overwrite });

    return analyst.inquire(call, async (inquiry) => {
      const prepared = await inquiry.prepare(query);
      const { entry, value } = await inquiry.inRoom((room, signal) =>
        analyst.engine.call("export", [room, prepared, `${room.folder}/export`, format], signal),
      );
      const { shown, existed } = await analyst.workspace.putFile(path, `${entry.folder}/export`, {
        overwrite,
        signal: call.signal,
      });
      if (value.marked > 0)
        inquiry.warnings.add(
          `put ' before ${plural(value.marked, "cell")} that a spreadsheet would run as a formula; Parquet and JSON keep text as it is`,
        );
      const done = `${existed ? "Replaced" : "Wrote"} ${shown}: ${plural(value.rows, "row")}, ${formatBytes(value.bytes)}.`;
      return [done, ...warningLines(inquiry.warnings, call.budget)].join("\n");
    });
  },
});
