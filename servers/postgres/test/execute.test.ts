import { existsSync } from "node:fs";
import { beforeEach, expect, test } from "vitest";
import { clusterForFile, otherSession, serverOn } from "./database.ts";

const cluster = await clusterForFile();
const server = await serverOn(cluster.url, ["--allow-write"]);
const execute = (sql, more = {}) => server.text("execute_postgres", { sql, ...more });
const failure = (sql, more = {}) => server.error("execute_postgres", { sql, ...more });
const ids = () => cluster.sql("select string_agg(id::text, ',' order by id) from t");

beforeEach(() => {
  cluster.sql(
    "drop table if exists t, u; create table t (id int unique deferrable initially deferred); insert into t values (1), (2)",
  );
});

test("it exists only with --allow-write", async () => {
  const reader = await serverOn(cluster.url);
  await expect(reader.call("execute_postgres", { sql: "delete from t" })).rejects.toThrow("--allow-write");
  expect(await server.refusal("delete from t")).toMatch(/^Refused/);
  expect(ids()).toBe("1,2");
});

test("statements share one transaction and its params, and each reports its count", async () => {
  const sql = `insert into t values ($1), (4) returning id; delete from t where id = any($2);
    create table u (id int); insert into u select id from t; do $$ begin raise notice 'done'; end $$`;
  const counts = "INSERT 2 rows\nid\n3\n4\nDELETE 1 row\nCREATE TABLE\nINSERT 3 rows\nDO\nNOTICE: done";
  expect(await execute(sql, { params: [3, [1]], dry_run: true })).toBe(`Dry run: rolled back.\n${counts}`);
  expect(ids()).toBe("1,2");
  expect(await execute(sql, { params: [3, [1]] })).toBe(`Committed.\n${counts}`);
  expect(ids()).toBe("2,3,4");
});

test("a long script is summed up, and a list fits a table that the script itself creates", async () => {
  const inserts = Array.from({ length: 3000 }, (_, index) => `insert into t values (${index + 3});`).join("\n");
  expect(
    await execute(
      `${inserts} create domain doc as jsonb; create table u (doc doc); insert into u values ($1) returning *`,
      { params: [[]] },
    ),
  ).toBe("Committed.\nINSERT 1 row (3,000 times)\nCREATE DOMAIN\nCREATE TABLE\nINSERT 1 row\ndoc\n[]");
});

test("a script's own BEGIN and COMMIT stand for the call's", async () => {
  const sql = "begin; delete from t where id = 1; commit;";
  expect(await execute(sql, { dry_run: true })).toBe("Dry run: rolled back.\nDELETE 1 row");
  expect(await failure(sql.replace("commit", "rollback"))).toMatch(/^Refused/);
  expect(ids()).toBe("1,2");
  await execute(sql);
  expect(ids()).toBe("2");
});

test("a function's own parameters are not the call's", async () => {
  await execute("create function f(int) returns int begin atomic select $1 + 1; end; insert into t values (f(2))");
  expect(ids()).toBe("1,2,3");
});

test("any error rolls everything back", async () => {
  expect(await failure("delete from t where 'é' <> '';\ninsert into t (nope) values (1)")).toMatchInlineSnapshot(`
    "ERROR 42703: column "nope" of relation "t" does not exist
    Position 47, line 2: insert into t (▶nope) values (1)
    Rolled back at statement 2 of 2: nothing was changed."
  `);
  for (const dry_run of [true, false])
    expect(await failure("insert into t values (1)", { dry_run })).toMatch(/23505.*Rolled back/s);
  expect(await failure("do $$ begin delete from t; commit; end $$", { dry_run: true })).toContain("2D000");
  expect(await failure("create index concurrently on t (id)")).toContain("without CONCURRENTLY");
  expect(ids()).toBe("1,2");
});

test("a write goes on past the rows that are shown, and does not invite a repeat", async () => {
  const text = await execute("insert into t select generate_series(3, 5000) returning id");
  expect(text).toMatch(/^Committed.\nINSERT 4,998 rows\n.*\[first 200 rows; the rest are not shown\]$/s);
  expect(cluster.sql("select count(*) from t")).toBe("5000");
});

test("what would escape the transaction is refused before anything runs", async () => {
  const file = `${cluster.folder}/out`;
  const { pid } = await otherSession(cluster, "select 1");
  for (const sql of [
    "commit",
    "end; begin",
    "prepare transaction 'x'",
    `copy t to '${file}'`,
    `select lo_export(lo_from_bytea(0, 'x'), '${file}')`,
    "select pg_read_file('PG_VERSION')",
    "select * from pg_authid",
    "set search_path = x",
    "set session characteristics as transaction read only",
    `select pg_terminate_backend(${pid}, 5000)`,
  ]) {
    expect(await failure(`delete from t; ${sql}`, { dry_run: true })).toMatch(/^Refused/);
  }
  expect([ids(), existsSync(file)]).toEqual(["1,2", false]);
  expect(await execute(`select pg_terminate_backend(${pid}, 5000)`)).toMatch(/\nt$/);
});

test("a deadline or a lock rolls back", async () => {
  const hasty = await serverOn(cluster.url, ["--allow-write", "--timeout", "3"]);
  expect(await hasty.error("execute_postgres", { sql: "delete from t; select pg_sleep(600)" })).toContain("--timeout");
  await expect.poll(() => cluster.sql("select count(*) from pg_locks where relation = 't'::regclass")).toBe("0");
  await otherSession(cluster, "begin; select from t where id = 2 for update");
  expect(await failure("delete from t")).toMatch(/55P03.*Rolled back/s);
  expect(ids()).toBe("1,2");
});
