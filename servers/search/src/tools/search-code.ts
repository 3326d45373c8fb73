import { type Context, defineTool, z } from "@toolroll/core";
import type { Resources } from "../resources.ts";

/** With both spellings of each accent, this still fits a command line. */
const MAX_PATTERN = 5000;

const input = {
  pattern: z
    .string()
    .min(1)
    .refine(({ length }) => length <= MAX_PATTERN, `longer than ${MAX_PATTERN} characters`)
    .refine((pattern) => !pattern.includes("\0"), "holds a NUL character"),
  path: z.string().optional().describe("Folder or file"),
  glob: z.string().max(1000).optional().describe("*.go, src/**/*.{ts,js}, !*_test.go"),
  literal: z.boolean().optional(),
  word: z.boolean().optional(),
  ignore_case: z.boolean().optional(),
  multiline: z.boolean().optional().describe(". and \\s match newlines"),
  context: z.int().min(0).max(100).optional().describe("Lines around each match"),
  output: z.enum(["matches", "files", "count"]).optional(),
  all: z.boolean().optional().describe("Include what .gitignore hides"),
  limit: z.int().min(1).optional().describe("Default 50 lines or 200 files"),
  offset: z.int().min(0).optional(),
};

export type Query = z.output<z.ZodObject<typeof input>>;

export const searchCode = defineTool({
  name: "search_code",
  description:
    "Search file contents for a regex (ripgrep), case-sensitive by default. Gives matching lines by file, with exact totals.",
  effect: "read",
  input,
  run: (query, { search, budget, signal }: Context<Resources>) => search(query, budget, signal),
});
