import * as z from "zod";
import { didYouMean } from "../text/nearest.ts";
import type { Tool } from "./tool.ts";
import { ToolError } from "./tool-error.ts";

const MAX_PROBLEMS = 10;

/** Makes a tool's argument check, whose refusal says what to send instead. */
export function argumentParser({ name, input }: Tool): (args: Record<string, unknown>) => unknown {
  const schema = z.strictObject(input);
  const names = Object.keys(input);

  function explain(issue: z.core.$ZodIssue): string[] {
    if (issue.code === "unrecognized_keys" && issue.path.length === 0) {
      return issue.keys
        .slice(0, MAX_PROBLEMS)
        .map((key) => `Unknown argument "${key}". ${didYouMean(key, names) ?? ""}`.trim());
    }
    const missing = issue.code === "invalid_type" && issue.input === undefined;
    return [`${z.core.toDotPath(issue.path)}: ${missing ? `missing; expected ${issue.expected}` : issue.message}`];
  }

  return (args) => {
    // Models often send null for an argument that they mean to leave out.
    const given = Object.fromEntries(Object.entries(args).filter(([, value]) => value !== null));
    const parsed = schema.safeParse(given, { reportInput: true });
    if (parsed.success) return parsed.data;
    throw new ToolError(
      parsed.error.issues.slice(0, MAX_PROBLEMS).flatMap(explain).join("\n"),
      `${name} takes ${names.length > 0 ? names.join(", ") : "no arguments"}.`,
    );
  };
}
