import { expect, test } from "vitest";
import { clusterForFile, serverOn } from "./database.ts";

const cluster = await clusterForFile({ settings: { autovacuum: "off" } });
cluster.sql(`create schema extras; create extension hypopg schema extras; create database bare;
  create table orders as select g id, g % 5000 user_id, 'x'::text note from generate_series(1, 20000) g; analyze orders`);
const server = await serverOn(cluster.url);
const explain = (args) => server.text("explain_postgres", args);
const sql = "select * from orders where user_id = $1";

test("the plan is psql's", async () => {
  expect(await explain({ sql, params: [7] })).toBe(cluster.sql(`explain ${sql.replace("$1", "7")}`));
  expect(await explain({ sql, params: [7], analyze: true })).toMatch(/actual time.*rows=4\b.*Buffers.*Execution Time/s);
  expect(await explain({ sql: "explain (costs off) select 1" })).toBe("Result");
  expect(await server.query("explain (analyze, buffers) select 1")).toMatch(/^QUERY PLAN\nResult.*Execution Time/s);
});

test("a write is planned, and never run", async () => {
  expect(await explain({ sql: "delete from orders" })).toMatch(/^Delete on orders/);
  expect(await server.error("explain_postgres", { sql: "delete from orders", analyze: true })).toMatch(/^Refused/);
  expect(await server.error("explain_postgres", { sql: "explain analyze delete from orders" })).toMatch(/^Refused/);
  expect(cluster.sql("select count(*) from orders")).toBe("20000");
});

test("indexes are tried, compared, and forgotten", async () => {
  const text = await explain({ sql, params: [7], indexes: ["orders(user_id)", "create index on orders (note);"] });
  const [, before, after] = /^Estimated cost: ([\d.]+) now, ([\d.]+) with the indexes \([\d.]+x lower\)/.exec(text);
  expect(Number(after)).toBeLessThan(before / 5);
  expect(text).toMatch(/\nUsed, .*orders\(user_id\)\nNot used, .*\(note\)\n\nPlan with the indexes:\n.*Index/s);
  expect(await explain({ sql, params: [7] })).toContain(`Seq Scan on orders  (cost=0.00..${before}`);
  expect(cluster.sql("select count(*) from pg_indexes where tablename = 'orders'")).toBe("0");
  expect(await explain({ sql, params: [7], indexes: ["orders(note)"], analyze: true })).toMatch(
    /no gain.*Plan now:.*actual time/s,
  );
});

test("a bad index, or a database without hypopg, gets a clear error", async () => {
  const failure = (index, on = server) => on.error("explain_postgres", { sql: "select 1", indexes: [index] });
  expect(await failure("orders(nope)")).toContain('"nope" does not exist');
  expect(await failure("create table x ()")).toContain("is not an index");
  expect(await failure("orders(id); drop table orders")).toContain("2 statements");
  expect(await failure("orders(id)", await serverOn(cluster.urlOf("bare")))).toContain("CREATE EXTENSION hypopg");
});

test("a long plan keeps its top and its times", async () => {
  const small = await serverOn(cluster.url, ["--max-output", "1000"]);
  const text = await small.text("explain_postgres", {
    sql: Array(50).fill("table orders").join(" union all "),
    analyze: true,
  });
  expect(text).toMatch(/^Append.*Execution Time.*\n\[first [\d,]+ characters of the plan.*\]$/s);
});
