import { type Context, defineTool, z } from "@toolroll/core";
import type { Analyst } from "../analyst.ts";
import { warningLines } from "../warnings.ts";

export const chartQuery = defineTool({
  name: "chart_query",
  description:
    "Draw a query's result as a PNG. x and y name its columns (default: first, and the other numeric ones); series splits by a column. A histogram bins x itself.",
  effect: "read",
  input: {
    query: z.string().min(1).max(1e6),
    kind: z.enum(["bar", "line", "scatter", "histogram"]),
    x: z.string().optional(),
    y: z.string().optional(),
    series: z.string().optional(),
    title: z.string().optional(),
  },
  run({ query, ...request }, call: Context<{ analyst: Analyst }>) {
    const { analyst } = call;
    return analyst.inquire(call, async (inquiry) => {
      const prepared = await inquiry.prepare(query);
      const { value: plot } = await inquiry.inRoom((room, signal) =>
        analyst.engine.call("plot", [room, prepared, request], signal),
      );
      const { png, warnings } = await analyst.painter.call("paint", [plot], call.signal);
      const caption = [
        plot.summary,
        ...warningLines([...plot.warnings, ...warnings, ...inquiry.warnings], call.budget),
      ];
      return [{ data: png, mimeType: "image/png" }, caption.join("\n")];
    });
  },
});
