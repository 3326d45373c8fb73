import { execSync } from "node:child_process";
import { utimesSync } from "node:fs";
import { join } from "node:path";
import { startCluster } from "../../servers/postgres/test/cluster.js";
import { countTokens, dataFolder, interleave, ourBin, peakMemory, start, timed } from "../harness/index.js";
import { orders } from "../postgres/orders.js";
import { againstBest, startAll } from "../postgres/peers.js";
import { psqlOn } from "../postgres/psql.js";

const MILLION = 1_000_000;

const WIDE = `select format('create table t%s (id bigint, name text, created_at timestamptz, note text, amount_%1$s numeric)', g)
  from generate_series(1, 600) g \\gexec
  alter table t437 add billing_email text; comment on column t437.billing_email is 'Where invoices go';`;

async function rows(report, cluster, psql) {
  const servers = await startAll(cluster.url);
  const sql = "select * from orders where id between 5001 and 6000";
  const calls = servers.each((server) => server.query(sql));
  const rounds = { rounds: 201, warmUp: 50 };
  report.compare("1,000 rows", { ...againstBest(await interleave(calls, rounds)), target: 2 });
  const afterWrite = async (work) => {
    await psql("insert into ticks values (1)");
    return timed(work);
  };
  report.compare("1,000 rows, after another client's write", {
    ...againstBest(await interleave(calls, { ...rounds, sample: afterWrite })),
    target: 2,
  });
  const tokens = async (work) => {
    const text = await work();
    if (!text.includes("user6000@")) throw new Error("A server left rows out.");
    return countTokens(text);
  };
  const sizes = await interleave(calls, { rounds: 1, warmUp: 0, sample: tokens });
  report.compare("1,000 rows, size", { ...againstBest(sizes), unit: "tokens", target: 1 / 0.6 });
  const points = servers.each((server) => server.query("select * from orders where id = 7"));
  report.compare("Point select", { ...againstBest(await interleave(points, rounds)), target: 1 });
  await servers.close();
}

async function findColumn(report, cluster) {
  cluster.sql("create database wide");
  cluster.sql(WIDE, "wide");
  const server = await start([ourBin("postgres"), "--database", cluster.urlOf("wide")]);
  const tokens = [];
  for (const [find, wanted] of [
    ["email", "t437.billing_email"],
    ["invoice", "t437.billing_email"],
    ["created_at", "in 600 tables"],
    ["amount", "amount_1 "],
  ]) {
    const text = await server.call("describe_postgres", { find });
    if (!text.includes(wanted)) throw new Error(`${find} did not find ${wanted}.`);
    tokens.push(countTokens(JSON.stringify({ find })) + countTokens(text));
  }
  report.value("Finding a column among 600 tables, worst of four searches", Math.max(...tokens), {
    unit: "tokens",
    atMost: 300,
  });
  await server.close();
}

async function millionRows(report, cluster, psql) {
  const folder = dataFolder("postgres-calls");
  const postgres = await start([ourBin("postgres"), "--database", cluster.url, "--allow-write", "--timeout", "600"]);
  const duckdb = await start([ourBin("duckdb"), "--root", folder, "--timeout", "600"]);
  const handleIn = (text) => /saved:[\w-]+/.exec(text)[0];
  const expected = cluster.sql("select sum(total) from orders");
  const rounds = { rounds: 3, warmUp: 1 };
  const file = join(folder, "orders.csv");
  const out = await interleave(
    {
      async ours() {
        const handle = handleIn(await postgres.call("query_postgres", { sql: "table orders", save_as: "orders" }));
        const answer = await duckdb.call("query_file", { query: `select sum(total) from '${handle}'` });
        if (!answer.includes(expected)) throw new Error(`The sum is not ${expected}: ${answer}`);
      },
      "psql's \\copy": () => psql(`\\copy orders to '${file}' csv header`),
    },
    rounds,
  );
  report.compare("A million rows, to a DuckDB answer", { ...againstBest(out), target: 1 / 1.5 });

  cluster.sql("create table loaded (like orders)");
  const sample = async (work) => {
    await psql("truncate loaded");
    // Another time stamp, so that no round finds the file converted.
    utimesSync(file, new Date(), new Date());
    const ms = await timed(work);
    if (cluster.sql("select sum(total) from loaded") !== expected) throw new Error("Rows were lost.");
    return ms;
  };
  const into = await interleave(
    {
      async ours() {
        const rows = handleIn(await duckdb.call("query_file", { query: "from 'orders.csv'", save_as: "rows" }));
        await postgres.call("execute_postgres", { sql: "insert into loaded select * from rows", tables: { rows } });
      },
      "psql's \\copy": () => psql(`\\copy loaded from '${file}' csv header`),
    },
    { ...rounds, sample },
  );
  report.compare("A million rows, from a file into a table", { ...againstBest(into), target: 1 / 1.5 });
  report.value("The postgres server's peak memory in both", peakMemory(postgres.pid), { unit: "MB", atMost: 200 });
  await Promise.all([postgres.close(), duckdb.close()]);
}

export default async function (report) {
  // The peers are those of the postgres suite.
  execSync("npm install --no-package-lock --loglevel=error", {
    cwd: new URL("../postgres", import.meta.url),
    stdio: "ignore",
  });
  const cluster = await startCluster({ settings: { autovacuum: "off", max_wal_size: "4GB" } });
  try {
    cluster.sql(`${orders(MILLION)} create table ticks (id int)`);
    const psql = psqlOn(cluster, "postgres");
    await rows(report, cluster, psql);
    await findColumn(report, cluster);
    await millionRows(report, cluster, psql);
  } finally {
    await cluster.close();
  }
}
