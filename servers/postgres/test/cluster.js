// Starts a real PostgreSQL, or a PgBouncer in front of one, in a temporary folder. Plain JavaScript that needs only
// Node, so that the benchmarks and other packages' tests can import it.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, chownSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { postgresFolder } from "../../../tooling/programs.js";

const idOf = (flag) => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));
// PostgreSQL and PgBouncer refuse to run as root.
const owner = process.getuid() === 0 ? { uid: idOf("-u"), gid: idOf("-g") } : {};
// No PG* variable of the developer's may steer these programs to another server.
const env = { PATH: `${postgresFolder()}:${process.env.PATH}:/usr/sbin`, LC_ALL: "C", PGCLIENTENCODING: "UTF8" };

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

function write(path, text) {
  writeFileSync(path, text, { mode: 0o600 });
  if (owner.uid) chownSync(path, owner.uid, owner.gid);
}

/** Runs a server until the function returned is called, or this process exits. */
async function launch(folder, port, [program, ...args], stopSignal) {
  const log = join(folder, `${program}.log`);
  const output = openSync(log, "a");
  const child = spawn(program, args, { ...owner, env, cwd: folder, stdio: ["ignore", output, output] });
  const exited = once(child, "exit");
  // A test runner may kill this process with no hook run, but the end of a pipe is always noticed.
  const watchdog = spawn("sh", ["-c", `read line; kill -s ${stopSignal} ${child.pid}`], {
    stdio: ["pipe", "ignore", "ignore"],
  });
  child.on("exit", () => watchdog.kill());
  for (;;) {
    const probe = spawn("pg_isready", ["-q", "-h", folder, "-p", port, "-U", "postgres"], { env });
    if ((await once(probe, "exit"))[0] === 0) break;
    if (child.exitCode !== null) throw new Error(`${program} did not start:\n${readFileSync(log, "utf8")}`);
    await sleep(50);
  }
  return async () => {
    watchdog.stdin.destroy();
    await exited;
  };
}

/**
 * A new cluster on a free port of 127.0.0.1, with its socket in `folder`. The superuser `postgres` needs no password.
 * `settings` are lines of postgresql.conf, `hba` lines that go first in pg_hba.conf, and `files` go in the data folder.
 * Call `close()` when done.
 */
export async function startCluster({ settings = {}, hba = [], files = {}, primary = undefined } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "toolroll-pg-"));
  if (owner.uid) chownSync(folder, owner.uid, owner.gid);
  const data = join(folder, "data");
  const port = await freePort();
  const initdb = ["-D", data, "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync"];
  const backup = ["-D", data, "-d", `${primary} password=unused`, "-R", "-c", "fast", "--no-sync"];
  execFileSync(...(primary ? ["pg_basebackup", backup] : ["initdb", initdb]), {
    ...owner,
    env,
    cwd: folder,
    stdio: "pipe",
  });
  const all = {
    port,
    listen_addresses: "127.0.0.1",
    unix_socket_directories: folder,
    fsync: "off",
    timezone: "UTC",
    ...settings,
  };
  const lines = Object.entries(all).map(([name, value]) => `${name} = '${value}'\n`);
  appendFileSync(join(data, "postgresql.conf"), lines.join(""));
  const trust = ["local all all trust", "local replication all trust", "host all all 127.0.0.1/32 trust"];
  for (const [name, text] of Object.entries({ ...files, "pg_hba.conf": [...hba, ...trust, ""].join("\n") })) {
    write(join(data, name), text);
  }

  const run = () => launch(folder, port, ["postgres", "-D", data], "INT");
  let stop = await run();
  const others = [];
  const psqlArguments = (database) => [
    "-XqAt",
    "-v",
    "ON_ERROR_STOP=1",
    "-h",
    folder,
    "-p",
    `${port}`,
    "-U",
    "postgres",
    database,
  ];
  const urlAt = (at, database) => `postgresql://postgres@127.0.0.1:${at}/${database}`;

  return {
    folder,
    port,
    url: urlAt(port, "postgres"),
    urlOf: (database) => urlAt(port, database),
    /** Runs SQL through psql, and returns what it prints: unaligned, without headers. */
    sql: (input, database = "postgres") =>
      execFileSync("psql", psqlArguments(database), {
        input,
        env,
        encoding: "utf8",
        stdio: "pipe",
        maxBuffer: 2 ** 30,
      }).replace(/\n$/, ""),
    /** A psql that stays connected: write SQL to its `stdin`, and end that to disconnect. */
    psql(database = "postgres") {
      const child = spawn("psql", psqlArguments(database), { env, stdio: ["pipe", "pipe", "ignore"] });
      others.push(() => child.kill());
      return child;
    },
    stop: () => stop(),
    async start() {
      stop = await run();
    },
    /** Starts a cluster that streams from this one. */
    async startStandby() {
      const standby = await startCluster({ primary: `host=${folder} port=${port} user=postgres` });
      others.push(() => standby.close());
      return standby;
    },
    /** Starts PgBouncer in transaction mode, and returns its URL. */
    async startPgBouncer({ poolSize = 1 } = {}) {
      const listen = await freePort();
      const config = join(folder, `pgbouncer-${listen}.ini`);
      write(
        config,
        `[databases]\n* = host=127.0.0.1 port=${port} user=postgres\n[pgbouncer]\nlisten_addr = 127.0.0.1\n` +
          `listen_port = ${listen}\nunix_socket_dir = ${folder}\nauth_type = any\npool_mode = transaction\n` +
          `default_pool_size = ${poolSize}\n`,
      );
      others.push(await launch(folder, listen, ["pgbouncer", config], "QUIT"));
      return urlAt(listen, "postgres");
    },
    async close() {
      await Promise.all(others.map((end) => end()));
      await stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
