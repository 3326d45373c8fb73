import { type Context, defineTool, formatBytes, plural, ToolError, z } from "@toolroll/core";
import { changeMark } from "@toolroll/core/workspace";
import { warningLines } from "../answer/warnings.ts";
import { draw } from "../chart/draw.ts";
import { type ChartRequest, chartRequest } from "../chart/request.ts";
import type { ExportFormat } from "../engine/export.ts";
import type { QueryContext } from "../query/context.ts";
import type { QueryRunner } from "../query/runner.ts";

type Call = Context<{ runner: QueryRunner }>;

const FORMATS = new Map<string, ExportFormat | "png" | "svg">([
  ["csv", "csv"],
  ["tsv", "tsv"],
  ["xlsx", "xlsx"],
  ["parquet", "parquet"],
  ["json", "json"],
  ["jsonl", "jsonl"],
  ["ndjson", "jsonl"],
  ["png", "png"],
  ["svg", "svg"],
]);

function requestOf(chart: unknown = {}): ChartRequest {
  const { data, error } = chartRequest.safeParse(chart);
  if (data) return data;
  const faults = error.issues.map(({ path, message }) => `${path.join(".")} ${message}`.trim());
  throw new ToolError(
    `chart is not valid: ${faults.join("; ")}.`,
    'It takes chart_query\'s arguments, as in {"kind":"bar"}.',
  );
}

async function tableFile(query: string, format: ExportFormat, context: QueryContext, { runner }: Call) {
  const prepared = await context.prepare(query);
  const { entry, value } = await context.withAllotment((allotment, signal) =>
    runner.engine.call("export", [allotment, prepared, `${allotment.folder}/export`, format], signal),
  );
  for (const warning of value.warnings) context.warnings.add(warning);
  return {
    content: { file: `${entry.folder}/export` },
    summary: `${plural(value.rows, "row")}, ${formatBytes(value.bytes)}.`,
  };
}

export const exportQuery = defineTool({
  name: "export_query",
  description: "Write a query as csv, tsv, xlsx, parquet, json or jsonl, or its chart as png or svg.",
  effect: "write",
  input: {
    query: z.string().min(1),
    path: z.string().min(1),
    overwrite: z.boolean().optional(),
    chart: z.looseObject({}).optional().describe("chart_query's arguments"),
  },
  async run({ query, path, overwrite, chart }, call: Call) {
    const { workspace } = call.runner;
    const format = FORMATS.get(/\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? "");
    if (!format)
      throw new ToolError(`${path} does not end in a known format.`, `Use .${[...FORMATS.keys()].join(", .")}.`);
    const isImage = format === "png" || format === "svg";
    if (chart && !isImage) throw new ToolError("A chart is written to a .png or .svg file.");
    await workspace.checkWrite(path, { overwrite });

    return call.runner.run(call, async (context) => {
      const { content, summary } = isImage
        ? await draw(query, requestOf(chart), format, context, call).then(({ image, summary }) => ({
            content: image,
            summary,
          }))
        : await tableFile(query, format, context, call);
      const { id, outcomes } = await workspace.change([{ kind: "write", path, content, overwrite }], call, {
        tool: "export_query",
      });
      const [{ shown, existed }] = outcomes;
      const done = `${existed ? "Replaced" : "Wrote"} ${shown}: ${summary}`;
      return [done + changeMark(id), ...warningLines(context.warnings, call.budget)].join("\n");
    });
  },
});
