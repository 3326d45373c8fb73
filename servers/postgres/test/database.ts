import { binOf, connect } from "@toolroll/core/testing";
import { afterAll, expect, onTestFinished } from "vitest";
import { startCluster } from "./cluster.js";

export const bin = binOf(import.meta.url);

/** A cluster that lasts for the test file. */
export async function clusterForFile(options?) {
  const cluster = await startCluster(options);
  afterAll(() => cluster.close());
  return cluster;
}

export async function serverOn(url, flags = [], launch = {}) {
  const server = await connect(bin, ["--database", url, ...flags], launch);
  return {
    ...server,
    query: (sql, more = {}) => server.text("query_postgres", { sql, ...more }),
    refusal: (sql, more = {}) => server.error("query_postgres", { sql, ...more }),
    /** What follows the header. */
    value: async (sql, more = {}) => (await server.text("query_postgres", { sql, ...more })).replace(/^.*\n/, ""),
  };
}

let sessions = 0;

/** Another client that runs `sql` and stays connected until the test ends. Resolves once it is idle or waiting. */
export async function otherSession(cluster, sql, database = "postgres") {
  const name = `other${++sessions}`;
  const psql = cluster.psql(database);
  const where = `from pg_stat_activity where application_name = '${name}'`;
  psql.stdin.write(`set application_name = ${name}; ${sql};\n`);
  const end = () => cluster.sql(`select pg_terminate_backend(pid, 10000) ${where}`);
  onTestFinished(() => void end());
  const last = sql.split(";").at(-1).trim();
  await expect
    .poll(() => cluster.sql(`select count(*) ${where} and wait_event is not null and strpos(query, $q$${last}$q$) > 0`))
    .toBe("1");
  return { pid: cluster.sql(`select pid ${where}`), end };
}
