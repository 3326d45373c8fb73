import { page, plural } from "@toolroll/core";
import { type Analysis, type Finding, SEVERITIES } from "./analysis.ts";
import { gapLines, gapRows, roomBelow } from "./gaps.ts";

const worstFirst = (a: Finding, b: Finding) =>
  SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
  (b.excess ?? 1) - (a.excess ?? 1) ||
  (a.file < b.file ? -1 : Number(a.file > b.file)) ||
  a.line - b.line;

export function report(
  { files, lines, functions, findings, gaps }: Analysis,
  paging: { budget: number; offset?: number },
): string {
  const sorted = findings.toSorted(worstFirst);
  const counts = new Map<string, number>();
  for (const { rule } of sorted) counts.set(rule, (counts.get(rule) ?? 0) + 1);
  const byRule = [...counts].map(([rule, count]) => `${count} ${rule}`).join(", ");
  const size = `${plural(files, "file")}, ${plural(lines, "line")}, ${plural(functions, "function")}`;
  const summary = [
    `${size}: ${sorted.length > 0 ? `${plural(sorted.length, "finding")} (${byRule})` : "no findings"}`,
    ...gapLines(gaps, paging.budget),
  ];
  const rows = sorted.map(
    ({ file, line, severity, rule, message }) => `${file}:${line} ${severity} ${rule} ${message}`,
  );
  if (summary.some((line) => line.endsWith(" more"))) {
    summary.push("All of those are listed after the findings.");
    for (const row of gapRows(gaps)) rows.push(row);
  }
  return [...summary, page(rows, { ...paging, budget: roomBelow(summary, paging.budget) })].join("\n").trimEnd();
}
