import { type Context, defineTool, z } from "@toolroll/core";
import type { Resources } from "../resources.ts";

export const logGit = defineTool({
  name: "log_git",
  description: "List commits, newest first. Also says who last changed lines, and reads old versions of files.",
  effect: "read",
  handlesSecrets: true,
  input: {
    revision: z.string().optional().describe("A commit or range; v1:a.ts reads that file as of v1"),
    path: z.string().optional().describe("a.ts:10-20 blames those lines"),
    search: z.string().optional().describe("Text that a commit added or removed"),
    author: z.string().optional(),
    since: z.string().optional().describe("2026-01-31, 2 weeks ago"),
    offset: z.int().min(1).optional().describe("Next page"),
  },
  async run(request, call: Context<Resources>) {
    const { history } = await import("../history/history.ts");
    return history(call.repositories, request, call);
  },
});
