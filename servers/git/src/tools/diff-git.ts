import { type Context, defineTool, z } from "@toolroll/core";
import { globArgument } from "@toolroll/core/workspace";
import type { Resources } from "../resources.ts";

export const diffGit = defineTool({
  name: "diff_git",
  description: "Show the branch and its uncommitted changes, new files included, or the changes of a revision.",
  effect: "read",
  handlesSecrets: true,
  input: {
    revision: z.string().optional().describe("A commit, or a range: main...HEAD"),
    path: z.string().optional(),
    glob: globArgument,
    staged: z.boolean().optional(),
    offset: z.int().min(1).optional().describe("Next page"),
  },
  async run({ path, ...request }, call: Context<Resources>) {
    const { review } = await import("../diff/review.ts");
    return review(await call.repositories.at(path, call.signal), request, call.budget);
  },
});
