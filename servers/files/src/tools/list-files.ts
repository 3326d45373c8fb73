import { type Context, defineTool, z } from "@toolroll/core";
import { globArgument } from "@toolroll/core/workspace";
import type { Resources } from "../resources.ts";

export const listFiles = defineTool({
  name: "list_files",
  description: "List a tree, or find files by glob. Skips what .gitignore hides unless all.",
  effect: "read",
  input: {
    path: z.string().optional(),
    glob: globArgument.describe('*.go (any depth), or ["src/**","!*.md"]'),
    depth: z.int().min(1).optional().describe("1: the folder alone"),
    details: z.boolean().optional().describe("Size, time, mode"),
    sort: z.enum(["name", "size", "modified"]).optional(),
    all: z.boolean().optional(),
    offset: z.int().min(0).optional().describe("Next page"),
  },
  run: (query, { threads, settings, budget, signal }: Context<Resources>) =>
    threads.call("list", [settings, { ...query, budget }], signal),
});
