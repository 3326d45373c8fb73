import { type Context, defineTool, z } from "@toolroll/core";
import { warningLines } from "../answer/warnings.ts";
import { draw } from "../chart/draw.ts";
import { chartRequest } from "../chart/request.ts";
import type { QueryRunner } from "../query/runner.ts";

export const chartQuery = defineTool({
  name: "chart_query",
  description:
    "Draw a query as a PNG. x and y name columns (default: first, and other numeric ones); series splits by a column. A histogram bins x.",
  effect: "read",
  input: {
    query: z.string().min(1),
    ...chartRequest.shape,
  },
  run({ query, ...request }, call: Context<{ runner: QueryRunner }>) {
    return call.runner.run(call, async (context) => {
      const { image, summary } = await draw(query, request, "png", context, call);
      const caption = [summary, ...warningLines(context.warnings, call.budget)];
      return [{ data: image.toString("base64"), mimeType: "image/png" }, caption.join("\n")];
    });
  },
});
