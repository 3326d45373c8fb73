// Sets whole jobs for a model, which does them from its own shell. README.md says how.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { startCluster } from "../../servers/postgres/test/cluster.js";
import { pathWithPrograms } from "../../tooling/programs.js";
import { folderAt, MANUAL } from "./inputs.js";
import { score } from "./score.js";
import { sets } from "./sets/index.js";

process.env.PATH = pathWithPrograms();
const jobs = Object.assign({}, ...Object.values(sets));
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
  list: () => Object.keys(sets[trial] ?? jobs).join(" "),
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
  score() {
    const sides = [trial, name].map((trials) => trials.split(",").map((each) => join(base, each)));
    const report = score(sides, rest.includes("--all"));
    if (rest.includes("--write")) report.write(join(repository, "docs/benchmarks.md"), { whole: true });
  },
};

const said = await verbs[verb]();
if (said) console.log(said.trimEnd());
