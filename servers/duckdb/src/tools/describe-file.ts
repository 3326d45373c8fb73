import { type Context, defineTool, z } from "@toolroll/core";
import type { QueryRunner } from "../query/runner.ts";

export const describeFile = defineTool({
  name: "describe_file",
  description: "Show a file's columns, size, first rows, sheets or tables; or a folder's data files.",
  effect: "read",
  input: { path: z.string().min(1) },
  async run({ path }, call: Context<{ runner: QueryRunner }>) {
    const { describe } = await import("../answer/description.ts");
    return call.runner.run(call, (context) => describe(path, context, call));
  },
});
