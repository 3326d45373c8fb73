import { type Context, defineTool, ToolError, z } from "@toolroll/core";
import { LANGUAGE_NAMES } from "@toolroll/syntax/languages/names";
import { type Analyzer, CHECKS } from "../checks/analysis.ts";
import { report } from "../checks/report.ts";

export const analyzeCode = defineTool({
  name: "analyze_code",
  description:
    "Find complex, long or duplicated functions, dead code, unused imports and import cycles in a file or folder (path), or in code + language. Worst first; all checks by default. Verify a candidate before deleting it.",
  effect: "read",
  input: {
    path: z.string().min(1).optional(),
    code: z.string().optional(),
    language: z.enum(LANGUAGE_NAMES).optional(),
    checks: z.array(z.enum(CHECKS)).min(1).optional(),
    min_complexity: z.int().min(1).default(11).describe("Default 11"),
    offset: z.int().min(1).optional().describe("Next page"),
  },
  async run({ path, code, language, checks, min_complexity, offset }, context: Context<{ analyzer: Analyzer }>) {
    const { analyzer, budget } = context;
    const request = { checks: checks ?? CHECKS, minComplexity: min_complexity };
    if (code === undefined) {
      if (!analyzer.analyzePath) throw new ToolError("There are no files here.", "Send code and its language.");
      return report(await analyzer.analyzePath(path ?? ".", request, context), { budget, offset });
    }
    if (path !== undefined) throw new ToolError("Send either path or code, not both.");
    if (!language) throw new ToolError("code needs its language.", `Add language: ${LANGUAGE_NAMES.join(", ")}.`);
    return report(await analyzer.analyzeSource(code, language, request, context), { budget, offset });
  },
});
