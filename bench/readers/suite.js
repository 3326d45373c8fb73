import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { dataFolder, ourBin, start } from "../harness/index.js";
import { condaProgram, filesOf } from "../harness/sources.js";
import { missingFrom } from "./values.js";

export const columns = [
  "Files",
  "Every value",
  "Some left out, as a note says",
  "Some differ, with no note",
  "Read, with no oracle",
  "Refused",
];

const data = dataFolder("readers");
/** Less the files that were made to crash a reader. */
const WORKBOOK = /^(?!.*(OOM_|_dos|_panic|malformed|truncated|too_small)).*\.(xls[xmb]?|ods)$/;
const POLLOCK = ["HPI-Information-Systems/Pollock", "c4533b2c0e"];
const TELLS_OF_LOSS = /: (skipped|set aside) |read as NULL|there is also|the surplus is in/;
/** From best to worst. A file counts as its worst sheet. */
const OUTCOMES = ["whole", "noted", "silent", "unjudged", "refused"];

/** A folder of a project's files. */
function folderOf(name, project, commit, wanted) {
  const folder = join(data, name);
  if (existsSync(folder)) return folder;
  mkdirSync(folder);
  for (const { path, bytes } of filesOf(project, commit, wanted)) writeFileSync(join(folder, basename(path)), bytes);
  return folder;
}

/** By sheet. Undefined if the oracle cannot read the file. */
function trueValues(path) {
  const python = condaProgram("python", ["python-calamine=0.6.1"], join(data, "oracle"));
  const script = fileURLToPath(new URL("oracle.py", import.meta.url));
  const { status, stdout } = spawnSync(python, [script, path], { maxBuffer: 1e9 });
  return status === 0 ? JSON.parse(stdout) : undefined;
}

async function outcomeOf(server, source, values) {
  const query = `FROM '${source.replaceAll("'", "''")}'`;
  const answer = await server.call("query_file", { query, max_rows: 1e7 }).catch((error) => error);
  if (answer instanceof Error) return { outcome: "refused", detail: answer.message };
  const lines = answer.split("\n");
  const isNote = (line) => line.startsWith("[") && line.endsWith("]") && line.includes(basename(source).split("#")[0]);
  const [notes, table] = [lines.filter(isNote), lines.filter((line) => !isNote(line))];
  // The clean copy of a CSV with no header has a made-up one.
  const missing = missingFrom(table, values).filter((value) => !/^ ?col_\d+$/.test(value));
  const detail = `${missing.length} of ${values.length}, such as ${JSON.stringify(missing.slice(0, 4))}\n${notes.join("\n")}`;
  return {
    outcome: missing.length === 0 ? "whole" : notes.some((note) => TELLS_OF_LOSS.test(note)) ? "noted" : "silent",
    detail,
  };
}

/** `truth` has the files that the oracle reads, under the same names. */
async function judge(report, label, folder, truth = folder) {
  const names = readdirSync(folder).sort();
  const server = await start([ourBin("duckdb"), folder, "--max-output", "50000000", "--timeout", "300"]);
  const counts = OUTCOMES.map(() => 0);
  for (const name of names) {
    const oracle = trueValues(join(truth, name));
    let worst = oracle ? "whole" : "unjudged";
    // With no oracle, a refusal is still told.
    const sheets = oracle ? Object.entries(oracle).filter(([, values]) => values.length > 0) : [["", []]];
    for (const [sheet, values] of sheets) {
      const source = sheet ? `${name}#${sheet}` : name;
      const { outcome, detail } = await outcomeOf(server, source, values);
      if (process.env.VERBOSE && outcome !== "whole") console.log(`${outcome}: ${source}: ${detail.slice(0, 900)}\n`);
      if (OUTCOMES.indexOf(outcome) > OUTCOMES.indexOf(worst)) worst = outcome;
    }
    counts[OUTCOMES.indexOf(worst)]++;
  }
  await server.close();
  report.row(`${label}: ${names.length}`, ...counts);
}

export default async function (report) {
  await judge(report, "calamine's workbooks", folderOf("calamine", "tafia/calamine", "263762c8e9", WORKBOOK));
  await judge(report, "readxl's workbooks", folderOf("readxl", "tidyverse/readxl", "47f8aeac0a", WORKBOOK));
  const [found, clean] = ["csv", "clean"].map((kind) =>
    folderOf(kind, ...POLLOCK, new RegExp(`^survey_sample/${kind}/`)),
  );
  await judge(report, "Pollock's sample of CSVs", found, clean);
}
