import { type Context, defineTool, plural, ToolError, z } from "@toolroll/core";
import type { Resources } from "../resources.ts";

export const writeFile = defineTool({
  name: "write_file",
  description: "Create a file and its parent folders. One that exists needs append or overwrite; prefer edit_file.",
  effect: "write",
  input: {
    path: z.string().min(1),
    content: z.string(),
    append: z.boolean().optional(),
    overwrite: z.boolean().optional(),
  },
  async run({ path, content, append, overwrite }, { workspace, signal }: Context<Resources>) {
    if (/[\\/]$/.test(path)) throw new ToolError(`${path} names a folder.`, "Write a file in it, and it will be made.");
    const { bytesToWrite } = await import("../editing/content.ts");
    let bytes = await bytesToWrite(content);
    const { shown, existed } = await (append
      ? workspace.appendFile(path, async (file) => {
          bytes = await bytesToWrite(content, file);
          return bytes;
        })
      : workspace.writeFile(path, bytes, { overwrite, signal }));
    return `${!existed ? "Created" : append ? "Appended to" : "Replaced"} ${shown} (${plural(bytes.length, "byte")}).`;
  },
});
