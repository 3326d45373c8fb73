import type { WorkspaceSettings } from "@toolroll/core/workspace";
import type { Analyzer } from "../checks/analysis.ts";
import { pathAnalyzer } from "../checks/analyze-path.ts";
import { Project } from "./project.ts";

export function open({ root, deny, allowSecret }: WorkspaceSettings): { project: Project; analyzer: Analyzer } {
  const project = new Project({ root, deny, allowSecret });
  return {
    project,
    analyzer: {
      analyzeSource: (code, language, request, { signal }) =>
        project.workers.call("analyzeSource", [code, language, request], signal),
      analyzePath: pathAnalyzer(project),
    },
  };
}
