import { defineServer } from "@toolroll/core";
import { openWorkspace, workspaceOptions } from "@toolroll/core/workspace";
import { readFile } from "./tools/read-file.ts";

export default defineServer({
  name: "files",
  options: { ...workspaceOptions },
  open: async (settings) => ({ workspace: await openWorkspace(settings) }),
  tools: [readFile],
});
