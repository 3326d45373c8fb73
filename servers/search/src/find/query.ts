import { z } from "@toolroll/core";
import { globArgument } from "@toolroll/core/workspace";

/** With both spellings of each accent, this still fits a command line. */
const MAX_PATTERN = 5000;

export const input = {
  pattern: z
    .string()
    .min(1)
    .refine(({ length }) => length <= MAX_PATTERN, `longer than ${MAX_PATTERN} characters`)
    .refine((pattern) => !pattern.includes("\0"), "holds a NUL character"),
  path: z.string().optional().describe("Folder or file"),
  glob: globArgument.describe('*.go, or ["src/**","!*.md"]'),
  literal: z.boolean().optional(),
  word: z.boolean().optional().describe("Whole words"),
  ignore_case: z.boolean().optional(),
  multiline: z.boolean().optional().describe(". and \\s match newlines"),
  context: z.int().min(0).max(100).optional().describe("Lines around each match"),
  after: z.int().min(0).max(100).optional().describe("Lines after each match"),
  output: z.enum(["matches", "files", "count"]).optional(),
  all: z.boolean().optional().describe("Include what .gitignore hides"),
  limit: z.int().min(1).optional().describe("Default 50 lines or 200 files"),
  encoding: z.string().optional(),
  offset: z.int().min(0).optional().describe("Next page"),
};

export type Query = z.output<z.ZodObject<typeof input>>;

/** The lines that are shown around each match. `reach` is how many have to be read on each side. */
export interface Context {
  before: number;
  after: number;
  reach: number;
}

export function contextOf({ output = "matches", context = 0, after = context }: Query): Context {
  return { before: context, after, reach: output === "matches" ? Math.max(context, after) : 0 };
}
