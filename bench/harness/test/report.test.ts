import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Report } from "../report.js";

const table = (labels) => ["| Measure | Run |", "| --- | --- |", ...labels.map((label) => `| ${label} |`)].join("\n");

test.each([
  ["every row of an empty table", undefined, ["a", "b"], ["a | new", "b | new"]],
  ["a row whose label has a new count", ["of 5 files"], ["other", "of 6 files"], ["of 6 files | new"]],
  [
    "no row that was cut",
    ["15M rows", "faults"],
    ["1.5M rows", "15M rows", "faults", "faults"],
    ["15M rows | new", "faults | new"],
  ],
  ["only what was measured", ["Node 20", "Node 24"], ["Node 24"], ["Node 20 | old", "Node 24 | new"]],
])("writing updates %s", (_, shown, measured, expected) => {
  const folder = mkdtempSync(join(tmpdir(), "toolroll-report-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const page = join(folder, "page.md");
  writeFileSync(page, `<!-- s -->\n${shown ? table(shown.map((label) => `${label} | old`)) : ""}\n<!-- /s -->`);
  const report = new Report("s", ["Measure", "Run"]);
  for (const label of measured) report.row(label, "new");
  report.write(page);
  expect(readFileSync(page, "utf8")).toBe(`<!-- s -->\n${table(expected)}\n<!-- /s -->`);
});
