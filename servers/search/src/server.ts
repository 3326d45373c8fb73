import { defineServer } from "@toolroll/core";
import { workspaceOptions } from "@toolroll/core/workspace";
import { searchCode } from "./tools/search-code.ts";

export default defineServer({
  name: "search",
  options: { ...workspaceOptions },
  open: async (settings) => (await import("./resources.ts")).openResources(settings),
  tools: [searchCode],
});
