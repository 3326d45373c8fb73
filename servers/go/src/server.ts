import { defineServer } from "@toolroll/core";
import { openWorkspace, workspaceOptions } from "@toolroll/core/workspace";
import { runGo } from "./tools/run-go.ts";

export default defineServer({
  name: "go",
  options: { ...workspaceOptions },
  open: async (settings) => ({ workspace: await openWorkspace(settings) }),
  tools: [runGo],
});
