import { basename } from "node:path";
import { type Context, defineTool, z } from "@toolroll/core";
import type { Resources } from "../resources.ts";

export const moveFile = defineTool({
  name: "move_file",
  description: "Move, rename or copy a file or folder. destination is the whole new path.",
  effect: "write",
  input: {
    source: z.string().min(1),
    destination: z.string().min(1),
    copy: z.boolean().optional(),
    overwrite: z.boolean().optional(),
  },
  async run({ source, destination, copy, overwrite }, { workspace, signal }: Context<Resources>) {
    // Nobody who moves a file to `docs/` wants a file called `docs`. A folder is renamed, unless `docs/` is there.
    const isFolder = async (path: string) => (await workspace.stat(path).catch(() => undefined))?.kind === "folder";
    const into = /[\\/]$/.test(destination) && (!(await isFolder(source)) || (await isFolder(destination)));
    const target = into ? destination + basename(source) : destination;
    const { from, to } = await workspace.move(source, target, { copy, overwrite, signal });
    return `${copy ? "Copied" : "Moved"} ${from.shown} to ${to.shown}${to.existed ? ", replacing it" : ""}.`;
  },
});
