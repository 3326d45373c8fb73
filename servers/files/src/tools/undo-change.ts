import { type Context, defineTool, z } from "@toolroll/core";
import type { Resources } from "../resources.ts";

export const undoChange = defineTool({
  name: "undo_change",
  description: "Undo your last change to files; repeat for more.",
  effect: "write",
  input: { change: z.int().optional().describe("N of [change N]") },
  async run({ change }, call: Context<Resources>) {
    const { id, summary } = await call.workspace.undo(change, call);
    return `Undid change ${summary}. To take this back: change=${id}.`;
  },
});
