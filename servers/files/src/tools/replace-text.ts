import { type Context, defineTool, z } from "@toolroll/core";
import { globArgument } from "@toolroll/core/workspace";
import type { Resources } from "../resources.ts";

const MAX_PATTERN = 5000;

export const replaceText = defineTool({
  name: "replace_text",
  description: "Replace a regex wherever search_code finds it, all or none.",
  effect: "write",
  handlesSecrets: true,
  input: {
    pattern: z
      .string()
      .min(1)
      .refine(({ length }) => length <= MAX_PATTERN, `longer than ${MAX_PATTERN} characters`),
    replacement: z.string().describe("$1 is a group, unless literal"),
    path: z.string().optional(),
    glob: globArgument,
    literal: z.boolean().optional(),
    word: z.boolean().optional().describe("Whole words"),
    ignore_case: z.boolean().optional(),
    multiline: z.boolean().optional().describe(". matches newlines"),
    except: z.array(z.string()).optional().describe("file:line to skip"),
    dry_run: z.boolean().optional(),
  },
  run: async (query, call: Context<Resources>) => (await import("../replacing/replace.ts")).replace(query, call),
});
