import { type Context, defineTool, plural, ToolError, z } from "@toolroll/core";
import { changeMark } from "@toolroll/core/workspace";
import type { Resources } from "../resources.ts";
import { listOf, noUndo } from "./arguments.ts";

const MAX_PATHS = 10_000;

export const deleteFile = defineTool({
  name: "delete_file",
  description: "Delete files or folders; a full one needs recursive.",
  effect: "write",
  input: {
    path: z.string().min(1).optional(),
    paths: listOf(z.string().min(1), MAX_PATHS, "paths").optional(),
    recursive: z.boolean().optional(),
    no_undo: noUndo,
  },
  async run({ path, paths = [], recursive, no_undo }, call: Context<Resources>) {
    const all = path === undefined ? paths : [path, ...paths];
    if (all.length === 0) throw new ToolError("Give path, or paths for several.");
    const steps = all.map((path) => ({ kind: "delete" as const, path, recursive }));
    const { id, outcomes } = await call.workspace.change(steps, call, { tool: "delete_file", noUndo: no_undo });

    const deleted = outcomes.filter(({ existed }) => existed);
    const inside = deleted.reduce((sum, { inside }) => sum + inside, 0);
    const [what, them] = deleted.length === 1 ? [deleted[0]?.shown, "it"] : [plural(deleted.length, "path"), "them"];
    const held = inside > 0 ? ` and the ${plural(inside, "entry", "entries")} in ${them}` : "";
    return `Deleted ${what}${held}${no_undo ? ", for good." : `.${changeMark(id)}`}`;
  },
});
