import type { Analysis, Request } from "./analysis.ts";
import { unreachableStatements } from "./dead-definitions.ts";
import { complexFunctions, duplicatedFunctions, oversizedFunctions } from "./functions.ts";
import { importFindings } from "./imports.ts";
import type { Parsed } from "./parsed.ts";

/** The checks that need nothing but the files themselves. */
export function analyzeWithin(
  files: Parsed[],
  { checks, minComplexity }: Request,
  passedOn?: (file: Parsed) => ReadonlySet<string> | undefined,
): Analysis {
  const run = {
    complexity: () => files.flatMap((file) => complexFunctions(file, minComplexity)),
    refactoring: () => [...files.flatMap(oversizedFunctions), ...duplicatedFunctions(files)],
    dead_code: () => files.flatMap(unreachableStatements),
    imports: () => files.flatMap((file) => importFindings(file, passedOn?.(file))),
    cycles: () => [],
  };
  return {
    files: files.length,
    lines: files.reduce((sum, { facts }) => sum + facts.lines, 0),
    functions: files.reduce((sum, { facts }) => sum + facts.functions.length, 0),
    findings: [...new Set(checks)].flatMap((check) => run[check]()),
    gaps: files.flatMap(({ shown, facts }) => (facts.unparsedLine ? { file: shown, reason: facts.unparsedLine } : [])),
  };
}
