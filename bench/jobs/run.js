// Sets whole jobs for a model, which does them from its own shell. README.md says how.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { startCluster } from "../../servers/postgres/test/cluster.js";
import { pathWithPrograms } from "../../tooling/programs.js";
import { Report } from "../harness/report.js";
import codeJobs from "./code-jobs.js";
import dataJobs from "./data-jobs.js";
import { folderAt, MANUAL } from "./inputs.js";
import secondSet from "./second-set.js";
import thirdSet from "./third-set.js";

process.env.PATH = pathWithPrograms();
const jobs = { ...codeJobs, ...dataJobs, ...secondSet, ...thirdSet };
const repository = fileURLToPath(new URL("../..", import.meta.url));
// Outside the repository, whose own `.git` and `node_modules` would otherwise be found from a job's folder.
const base = join(tmpdir(), "toolroll-jobs");
const servicesFile = join(base, "services.json");
const [verb, trial, name, ...rest] = process.argv.slice(2);

const services = () => JSON.parse(readFileSync(servicesFile, "utf8"));
const placeOf = (trial, name) => join(base, trial, name);
const databaseUrl = (database) => Object.assign(new URL(services().database), { pathname: database }).href;
const database = `${trial}_${name}`.replaceAll("-", "_");
const psql = (database, sql) =>
  execFileSync("psql", [databaseUrl(database), "-qAtv", "ON_ERROR_STOP=1"], {
    input: sql,
    encoding: "utf8",
    stdio: "pipe",
  }).trim();
const client = (...words) =>
  execFileSync(process.execPath, [services().client, placeOf(trial, name), ...words], {
    cwd: repository,
    encoding: "utf8",
  });

function entryFor({ commands = ["true"] }, root) {
  const env = { DATABASE_URL: databaseUrl(database) };
  if (trial.startsWith("shell")) {
    const { hostname, port, username, password } = new URL(env.DATABASE_URL);
    const postgres = { PGHOST: hostname, PGPORT: port, PGUSER: username, PGPASSWORD: password, PGDATABASE: database };
    return { command: process.execPath, args: [join(repository, "bench/jobs/shell.js")], env: postgres, cwd: root };
  }
  const flags = [
    ...[
      "--allow-write=files,code,go,git,postgres,duckdb",
      "--timeout=110",
      `--allow-host=fetch=${new URL(services().site).host}`,
    ],
    ...commands.map((rule) => `--allow-command=${rule}`),
  ];
  const args = [
    join(repository, "packages/cli/dist/bin.cjs"),
    "serve",
    ...readdirSync(join(repository, "servers")),
    root,
    ...flags,
  ];
  return { command: process.execPath, args, env };
}

function resultOf(trial, name) {
  const file = (part) => join(placeOf(trial, name), part);
  if (!existsSync(file("result.json"))) return undefined;
  const calls = readFileSync(file("calls.jsonl"), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  return {
    ...JSON.parse(readFileSync(file("result.json"), "utf8")),
    calls: calls.length,
    tokens: calls.reduce((sum, { sent, got }) => sum + sent + got, 0),
  };
}

const verbs = {
  /** Holds a database and the manual open, until it is stopped. */
  async host() {
    const cluster = await startCluster();
    const site = createServer(({ url }, response) => {
      const file = join(MANUAL, new URL(url, "http://site").pathname.replace(/\/$/, "/index.html"));
      if (!existsSync(file)) return response.writeHead(404).end();
      response.setHeader("content-type", file.endsWith(".html") ? "text/html" : "text/plain").end(readFileSync(file));
    }).listen(0, "127.0.0.1", () => {
      mkdirSync(base, { recursive: true });
      writeFileSync(
        servicesFile,
        JSON.stringify({ client: trial, database: cluster.url, site: `http://127.0.0.1:${site.address().port}/` }),
      );
    });
    process.on("SIGTERM", async () => process.exit(await cluster.close()));
  },
  list: () =>
    Object.keys(jobs)
      .filter((name) => Boolean(jobs[name].heldBack) === (trial === "held-back"))
      .join(" "),
  start() {
    const [job, place] = [jobs[name], placeOf(trial, name)];
    const root = join(place, "project");
    rmSync(place, { recursive: true, force: true });
    mkdirSync(root, { recursive: true });
    job.make?.(folderAt(root));
    if (job.sql) {
      psql("postgres", `drop database if exists ${database} with (force); create database ${database}`);
      psql(database, job.sql);
    }
    writeFileSync(join(place, "config.json"), JSON.stringify({ mcpServers: { tools: entryFor(job, root) } }));
    client("start", join(place, "config.json"));
    return `${job.task.replace("SITE", services().site)}${job.commands && !trial.startsWith("shell") ? `\n(run_command allows: ${job.commands})` : ""}`;
  },
  tools: () => client("tools"),
  call: () => client("call", rest[0], rest[1] === "-" ? readFileSync(0, "utf8") : (rest[1] ?? "{}")),
  async answer() {
    client("stop");
    const judge = async () =>
      jobs[name].check(folderAt(join(placeOf(trial, name), "project")), rest.join(" "), (sql) => psql(database, sql));
    writeFileSync(
      join(placeOf(trial, name), "result.json"),
      JSON.stringify({ done: await judge().catch(() => false), answer: rest.join(" ") }),
    );
    return "Recorded.";
  },
  /** `score OURS SHELL [--write]` */
  score() {
    const report = new Report("jobs", ["Job", "Toolroll: calls", "tokens", "Shell: calls", "tokens"]);
    for (const [title, heldBack] of [
      ["Tuned on", false],
      ["Held back", true],
    ]) {
      const rows = Object.keys(jobs)
        .filter((job) => Boolean(jobs[job].heldBack) === heldBack)
        .map((job) => [job, resultOf(trial, job), resultOf(name, job)])
        .filter((row) => row.every(Boolean));
      for (const [job, ...sides] of rows)
        report.row(
          job,
          ...sides.flatMap(({ done, calls, tokens }) => [
            `${calls}${done ? "" : " (failed)"}`,
            tokens.toLocaleString("en"),
          ]),
        );
      const sums = [1, 2].flatMap((side) =>
        ["calls", "tokens"].map((key) => rows.reduce((sum, row) => sum + row[side][key], 0)),
      );
      report.row(`**${title}: ${rows.length} jobs**`, ...sums.map((sum) => `**${sum.toLocaleString("en")}**`));
    }
    if (rest.includes("--write")) report.write(join(repository, "docs/benchmarks.md"));
  },
};

const said = await verbs[verb]();
if (said) console.log(said.trimEnd());
