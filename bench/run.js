// Runs the named suites, or all of them: npm run bench -- [SUITE…] [--write]
// A suite is a folder with a `suite.js`, and a `package.json` that pins its peers.
import { execSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { parseArgs } from "node:util";
import { pathWithPrograms } from "../tooling/programs.js";
import { Report } from "./harness/report.js";

const { values, positionals } = parseArgs({ options: { write: { type: "boolean" } }, allowPositionals: true });
const here = (path) => new URL(path, import.meta.url);
const suites = readdirSync(here(".")).filter((name) => existsSync(here(`${name}/suite.js`)));
const unknown = positionals.find((name) => !suites.includes(name));
if (unknown) throw new Error(`There is no suite "${unknown}". The suites are ${suites.join(", ")}.`);

function install(folder) {
  if (!existsSync(here(`${folder}/package.json`))) return;
  execSync("npm install --no-package-lock --loglevel=error", {
    cwd: here(folder),
    stdio: ["ignore", "ignore", "inherit"],
  });
}

process.env.PATH = pathWithPrograms();
install(".");
for (const name of positionals.length > 0 ? positionals : suites) {
  install(name);
  const suite = await import(`./${name}/suite.js`);
  const report = new Report(name, suite.columns);
  await suite.default(report);
  if (values.write) report.write(here("../docs/benchmarks.md"));
}
