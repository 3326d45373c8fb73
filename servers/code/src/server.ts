import { defineServer } from "@toolroll/core";
import { workspaceOptions } from "@toolroll/core/workspace";
import { analyzeCode } from "./tools/analyze-code.ts";

export default defineServer({
  name: "code",
  options: { ...workspaceOptions },
  open: async (settings) => (await import("./project/open.ts")).open(settings),
  tools: [analyzeCode],
});
