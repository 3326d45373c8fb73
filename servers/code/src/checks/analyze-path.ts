import type { Call } from "@toolroll/core";
import { type ImportGraph, importGraphs, nodeOf, shower } from "../project/import-graph.ts";
import { gapsIn, isSource, type Project, type Snapshot, type SourceFile } from "../project/project.ts";
import type { Analysis, Finding, Request } from "./analysis.ts";
import { cyclesThrough } from "./cycles.ts";
import { deadInProject, unitOf } from "./dead-in-project.ts";
import { demandsOn, unusedModules } from "./unused-modules.ts";
import { analyzeWithin } from "./within-files.ts";

const isWritten = ({ known }: SourceFile) => !known.scan?.value?.isGenerated;

function cycleFindings({ modules, edges }: ImportGraph, snapshot: Snapshot): Finding[] {
  const severity = modules.cycles;
  if (!severity) return [];
  const show = shower(snapshot);
  const atLoad = edges.filter(({ written }) => written.kind === "static");
  return cyclesThrough(new Set(snapshot.scope.map(nodeOf)), atLoad).flatMap(({ nodes, edges }) =>
    edges.slice(0, 1).map(({ file, written }) => ({
      file: file.shown,
      line: written.line,
      severity,
      rule: "import-cycle",
      message: nodes.map(show).join(" → "),
    })),
  );
}

/** Analyses a file or a folder, judging its dead code and cycles against the whole project. */
export async function analyzePath(project: Project, path: string, request: Request, call: Call): Promise<Analysis> {
  const [dead, imports, cycles] = (["dead_code", "imports", "cycles"] as const).map((check) =>
    request.checks.includes(check),
  );
  const snapshot = await project.snapshot(path, dead || imports || cycles ? "project" : "path", call);
  await project.learn("scan", dead ? snapshot.files : snapshot.scope, call);
  // Nobody edits generated code, so it is analysed only when asked for by name.
  const scope = snapshot.scope.filter((file) => !snapshot.target.isFolder || isWritten(file));
  const parsed = await project.parsed(scope, call);

  const mayPassOn = scope.filter(
    ({ language, known }) => language.importsAreExports && known.facts?.value?.importStatements.length,
  );
  const graphs = await importGraphs(project, snapshot, dead || cycles ? scope : imports ? mayPassOn : [], call);
  const demands = new Map(
    graphs.flatMap((graph) => (graph.files[0]?.language.importsAreExports ? [...demandsOn(graph)] : [])),
  );
  const { findings, ...sizes } = analyzeWithin(parsed, request, ({ path }) => demands.get(path));
  const more = cycles ? graphs.map((graph) => cycleFindings(graph, snapshot)) : [];

  if (dead) {
    const units = new Set(scope.map(unitOf));
    const members = snapshot.files.filter(isSource).filter((file) => isWritten(file) && units.has(unitOf(file)));
    const asked = new Set(scope.filter(isWritten).map(({ shown }) => shown));
    const inUnits = deadInProject(await project.parsed(members, call), snapshot);
    const unused = [...inUnits, ...graphs.flatMap((graph) => unusedModules(parsed, graph, snapshot))];
    more.push(unused.filter(({ file }) => asked.has(file)));
  }
  const generated = snapshot.scope.filter((file) => snapshot.target.isFolder && !isWritten(file));
  const gaps = [...gapsIn(scope), ...generated.map(({ shown }) => ({ file: shown, reason: "generated" }))];
  return { ...sizes, findings: findings.concat(...more), gaps };
}
