import { type Context, defineTool, z } from "@toolroll/core";
import type { Resources } from "../resources.ts";
import { listOf } from "./arguments.ts";

const MAX_EDITS = 2000;

const edit = z.strictObject({
  old_text: z.string(),
  new_text: z.string(),
  replace_all: z.boolean().optional(),
  path: z.string().optional(),
});

export const editFile = defineTool({
  name: "edit_file",
  description:
    "Replace text in files, in order, all or none; an edit may have its own path. old_text must occur once unless replace_all. In a notebook, [cell: code] starts a cell.",
  effect: "write",
  handlesSecrets: true,
  input: {
    path: z.string().optional(),
    edits: listOf(edit, MAX_EDITS, "edits"),
    dry_run: z.boolean().optional(),
    encoding: z.string().optional(),
  },
  run: async (query, call: Context<Resources>) => (await import("../editing/edit.ts")).edit(query, call),
});
