import { type Context, defineTool, plural, z } from "@toolroll/core";
import type { Resources } from "../resources.ts";

export const deleteFile = defineTool({
  name: "delete_file",
  description: "Delete a file, link or empty folder for good; a full folder needs recursive.",
  effect: "write",
  input: { path: z.string().min(1), recursive: z.boolean().optional() },
  async run({ path, recursive }, { workspace, signal }: Context<Resources>) {
    const { shown, inside } = await workspace.delete(path, { recursive, signal });
    return `Deleted ${shown}${inside > 0 ? ` and the ${plural(inside, "entry", "entries")} in it` : ""}.`;
  },
});
