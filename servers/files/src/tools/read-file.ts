import { type Context, defineTool, ToolError, z } from "@toolroll/core";
import { MAX_PATHS, mayBeGlob } from "../reading/request.ts";
import type { Resources } from "../resources.ts";

export const readFile = defineTool({
  name: "read_file",
  description:
    "Read text, images, or PDF, Office and notebooks as Markdown; several by paths or *. Parts: a.ts:10-20, a.pdf#page=3 (&image), a.docx#heading, a.zip#path.",
  effect: "read",
  handlesSecrets: true,
  input: {
    path: z.string().min(1).optional(),
    paths: z
      .array(z.string().min(1))
      .refine((paths) => paths.length <= MAX_PATHS, `give at most ${MAX_PATHS} paths`)
      .optional(),
    offset: z.int().optional().describe("First line, from 1; -N for the last N"),
    limit: z.int().min(1).optional().describe("Lines"),
    column: z.int().min(1).optional().describe("Start at this byte of it"),
    max_bytes: z.int().min(1).optional(),
    line_numbers: z.boolean().optional(),
    encoding: z.string().optional(),
    raw: z.boolean().optional().describe("Notebook's JSON"),
  },
  async run(
    { path, paths = [], ...range },
    { workspace, threads, settings, budget, signal, caller }: Context<Resources>,
  ) {
    const all = [...new Set(path === undefined ? paths : [path, ...paths])];
    if (all[0] === undefined) throw new ToolError("Give path, or paths for several files.");
    const { output, sights } = await (paths.length > 0 || mayBeGlob(all[0])
      ? threads.call("readMany", [settings, { paths: all, range, budget }], signal)
      : threads.call("readOne", [settings, { path: all[0], range, budget }], signal));
    for (const sight of sights) workspace.noteSeen(caller, sight);
    return output;
  },
});
