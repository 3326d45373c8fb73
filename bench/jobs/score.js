import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Report } from "../harness/report.js";
import { sets } from "./sets/index.js";

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

function resultIn(place) {
  if (!existsSync(join(place, "result.json"))) return [];
  const calls = readFileSync(join(place, "calls.jsonl"), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const { done } = JSON.parse(readFileSync(join(place, "result.json"), "utf8"));
  return { failed: Number(!done), calls: calls.length, tokens: sum(calls.map(({ sent, got }) => sent + got)) };
}

/** One side's mean calls and tokens for each job, added up, and how many of its runs failed. */
function cellsOf(runsByJob) {
  const total = (key) => sum(runsByJob.map((runs) => sum(runs.map((run) => run[key])) / runs.length));
  const runs = runsByJob.flat();
  const failed = sum(runs.map(({ failed }) => failed));
  const calls = Number(total("calls").toFixed(1));
  return [
    failed > 0 ? `${calls} (${failed} of ${runs.length} runs failed)` : calls,
    Math.round(total("tokens")).toLocaleString("en"),
  ];
}

/** A row for each set, and for each job of the last set or of `all`. Each side is a list of trials' folders. */
export function score(sides, all) {
  const report = new Report("jobs", ["Job", "Toolroll: calls", "tokens", "Shell: calls", "tokens"]);
  for (const [set, jobs] of Object.entries(sets).reverse()) {
    const isHeldBack = set === Object.keys(sets).at(-1);
    const rows = Object.keys(jobs)
      .map((job) => ({ job, runs: sides.map((trials) => trials.flatMap((trial) => resultIn(join(trial, job)))) }))
      .filter(({ runs }) => runs.every(({ length }) => length > 0));
    if (rows.length === 0) continue;
    if (isHeldBack || all) for (const { job, runs } of rows) report.row(job, ...runs.flatMap((own) => cellsOf([own])));
    const totals = sides.flatMap((_, side) => cellsOf(rows.map(({ runs }) => runs[side])));
    const title = `The ${set} set, ${isHeldBack ? "held back" : "tuned on"}: ${rows.length} jobs`;
    report.row(...[title, ...totals].map((cell) => `**${cell}**`));
  }
  return report;
}
