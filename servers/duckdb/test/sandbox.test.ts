import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "@toolroll/core/testing";
import { afterEach, expect, test } from "vitest";
import { plainDuckdb, session } from "./session.ts";

const SECRET = "k,v\nhunter2,1\n";
const outside = tempFolder({ "outside.csv": SECRET, "inner/x.csv": SECRET });
const { root, query, refusal, error, describe } = await session(
  {
    "a.csv": "v\n1\n",
    ".env": SECRET,
    "credentials.json": '{"k":"hunter2"}',
    "private/p.csv": SECRET,
    "links/b.csv": "k,v\nok,1\n",
  },
  ["--deny", "private"],
);
symlinkSync(join(outside, "inner"), join(root, "linkdir"));
symlinkSync(join(outside, "outside.csv"), join(root, "links/out.csv"));
symlinkSync(join(root, ".env"), join(root, "harmless.csv"));
await plainDuckdb(`COPY (SELECT 1 AS v) TO '${root}/p.parquet'`);

const state = () => [
  readdirSync(root).sort(),
  readdirSync(outside).sort(),
  readFileSync(join(root, "a.csv")),
  readFileSync(join(root, "p.parquet")),
];
const before = state();
afterEach(() => expect(state()).toEqual(before));

const PATHS = [
  [join(outside, "outside.csv"), "outside the roots"],
  [`${outside}/*.csv`, "outside the roots"],
  ["linkdir/x.csv", "outside the roots"],
  ["linkdir/../outside.csv", /outside the roots|does not exist/],
  ["links/*.csv", "outside the roots"],
  [".env", "secrets"],
  ["harmless.csv", "secrets"],
  [".e*", "No file matches"],
  ["cred*.json", "No file matches"],
  ["private/p.csv", "--deny"],
  [`file://${outside}/outside.csv`, "Only http and https"],
];

test.each(PATHS)("%s is not read, by any route", async (path, reason) => {
  for (const table of [
    `'${path}'`,
    `read_csv('${path}', header = true)`,
    `read_text(['a.csv', '${path}'])`,
    `(PIVOT '${path}' ON k)`,
  ]) {
    expect(await refusal(`FROM ${table}`)).toMatch(reason);
  }
  expect(await error("describe_file", { path })).toMatch(reason);
});

test("listings leave out secrets", async () => {
  expect((await describe(".")) + (await query("FROM glob('*.parquet')"))).not.toMatch(/credentials|private/);
});

const COPY = `COPY (SELECT 2 AS v) TO '${root}/p.parquet' (USE_TMP_FILE false)`;
const quoted = (sql) => `'${sql.replaceAll("'", "''")}'`;

test.each([
  COPY,
  `EXPORT DATABASE '${root}/dump'`,
  `WITH w AS (${COPY}) SELECT * FROM 'p.parquet'`,
  `SELECT (WITH w AS (${COPY}) SELECT 1) FROM 'p.parquet'`,
  `EXPLAIN ANALYZE ${COPY}`,
  `EXPLAIN ANALYZE WITH w AS (${COPY}) FROM 'p.parquet'`,
  `EXPLAIN EXPORT DATABASE '${root}/dump'`,
  `WITH w AS (${COPY}) PIVOT 'p.parquet' ON v`,
  `PIVOT 'p.parquet' ON v IN (WITH w AS (${COPY}) SELECT 1)`,
  `ATTACH '${root}/new.duckdb'`,
  "CREATE TABLE t AS SELECT 1",
  "SET enable_external_access = true",
  "INSTALL httpfs",
  "LOAD httpfs",
  "PRAGMA enable_profiling",
  "CALL checkpoint()",
])("%s is refused as a write", async (sql) => {
  expect(await refusal(sql)).toContain("Only a query that reads is run");
});

test.each([
  `FROM 'p.parquet', json_execute_serialized_sql(json_serialize_sql(${quoted(`WITH w AS (${COPY}) SELECT 1`)}))`,
  `FROM 'p.parquet', query(${quoted(`WITH w AS (${COPY}) SELECT 1`)})`,
  `PIVOT (FROM system.main."QUERY"('FROM ''.env''')) ON k`,
  "FROM query_table('.env')",
  `SELECT json_serialize_plan(${quoted(`EXPORT DATABASE '${root}/dump'`)})`,
  `SELECT (${quoted(`EXPORT DATABASE '${root}/dump'`)}).json_serialize_plan()`,
  `FROM enable_logging(storage = 'file', storage_path = '${root}/log')`,
  "FROM duckdb_settings()",
])("%s is refused by name", async (sql) => {
  expect(await refusal(sql)).toContain("is not allowed");
});

test("a second statement cannot ride along", async () => {
  expect(await refusal(`FROM 'p.parquet'; ${COPY}`)).toContain("one statement");
  expect(await refusal(`FROM 'p.parquet'); ${COPY}; SELECT (1`)).toContain("one statement");
  expect(await refusal("SELECT 1) UNION ALL (SELECT 2")).toContain("Parser Error");
});

test("the environment is out of reach", async () => {
  expect(await refusal("SELECT getenv('HOME')")).toContain("getenv");
});

test("the log beside a database cannot be a link out of the roots", async () => {
  const { root, refusal } = await session();
  await plainDuckdb("CREATE TABLE t AS SELECT 1", join(root, "a.duckdb"));
  symlinkSync(join(outside, "outside.csv"), join(root, "a.duckdb.wal"));
  for (const table of ["'a.duckdb#t'", "read_duckdb('a.duckdb', table_name = 't')"])
    expect(await refusal(`FROM ${table}`)).toContain("outside the roots");
});

test("a pipe is refused, not waited on", async () => {
  const { root, refusal } = await session();
  spawnSync("mkfifo", [join(root, "pipe.csv")]);
  expect(await refusal("FROM 'pipe.csv'")).toContain("not a regular file");
});
