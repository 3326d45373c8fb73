import { readFileSync } from "node:fs";
import { Cache, findSavedTable, SavedTables, writeInCache } from "@toolroll/core/scratch";
import { afterAll, expect, test } from "vitest";
import { session } from "./session.ts";

const { query, refusal, describe } = await session();
const handleIn = (answer) => /saved:[\w-]+/.exec(answer)[0];

/** This process stands where a database's server does. */
const cache = new Cache(1e8);
afterAll(() => cache.close());
async function saveColumns(columns, caller = "local") {
  const cells = columns.map(([, text]) => (text === null ? "" : `"${text.replaceAll('"', '""')}"`));
  const { handle } = await new SavedTables(cache).save(
    { caller, signal: AbortSignal.timeout(60_000) },
    "t",
    async (file) => {
      await writeInCache(file, `${cells}\n`);
      return { rows: 1, columns: columns.map(([type], at) => ({ name: `c${at}`, type })) };
    },
  );
  return handle;
}

test.each(["\uFEFFa", "\uFEFF", "\uFEFF\uFEFFa"])("a byte-order mark may start the first value: %j", async (value) => {
  const { handle } = await new SavedTables(cache).save(
    { caller: "local", signal: AbortSignal.timeout(60_000) },
    "t",
    async (file) => {
      await writeInCache(file, `${value}\nb\n`);
      return { rows: 2, columns: [{ name: "v", type: "text" }] };
    },
  );
  expect(await query(`SELECT '<' || v AS v FROM '${handle}'`)).toBe(`v\n<${value}\n<b`);
});

test("PostgreSQL's types arrive exact", async () => {
  const columns = [
    ["boolean", "t", "true", "BOOLEAN"],
    ["bigint", "9007199254740993", "9007199254740993", "BIGINT"],
    ["numeric(10,2)", "1.50", "1.50", "DECIMAL(10,2)"],
    ["numeric", "-12345678901234567890.123", "-12345678901234567890.123", "DECIMAL(38,3)"],
    ["numeric", "NaN", "NaN", "VARCHAR"],
    ["double precision", "0.30000000000000004", "0.30000000000000004", "DOUBLE"],
    ["money", "-$1,234.50", "-1234.50", "DECIMAL(19,2)"],
    ["character varying(5)", "", "", "VARCHAR"],
    ["text", "a\r\nb", "a\\r\\nb", "VARCHAR"],
    ["text", null, "\\N", "VARCHAR"],
    ["timestamp(3) without time zone", "0044-03-15 10:00:00.5 BC", "0044-03-15 (BC) 10:00:00.5", "TIMESTAMP"],
    [
      "timestamp with time zone",
      "2024-01-02 03:04:05.123456+02",
      "2024-01-02 01:04:05.123456+00",
      "TIMESTAMP WITH TIME ZONE",
    ],
    ["interval", "-2 mons +3 days -04:05:06.5", "-2 months 3 days -04:05:06.5", "INTERVAL"],
    ["bytea", "\\x4142", "AB", "BLOB"],
    ["jsonb", '{"a": 1.10}', '{"a": 1.10}', "JSON"],
    ["text[]", '{a,"b,\\"c",NULL,"NULL"}', `[a, 'b,"c', NULL, 'NULL']`, "VARCHAR[]"],
    ["integer[]", "{}", "[]", "INTEGER[]"],
    ["integer[]", "{{1},{2}}", "{{1},{2}}", "VARCHAR"],
  ];
  const handle = await saveColumns(columns);
  const [, values, types, note] = (
    await query(`SELECT COLUMNS(*)::VARCHAR FROM '${handle}' UNION ALL SELECT typeof(COLUMNS(*)) FROM '${handle}'`)
  ).split("\n");
  expect(values.split("\t")).toEqual(columns.map((column) => column[2]));
  expect(types.split("\t")).toEqual(columns.map((column) => column[3]));
  expect(note).toContain('"c4" is text');
  expect(await describe(handle)).toContain("1 row, 18 columns");
});

test("a last row that is too long is refused, not dropped", async () => {
  const handle = await saveColumns([["text", `${"x".repeat(999)}\n`.repeat(17_000)]]);
  expect(await refusal(`SELECT count(*) FROM '${handle}'`)).toContain("A row is over 16");
});

test("another caller's table is not found", async () => {
  expect(await refusal(`FROM '${await saveColumns([["text", "x"]], "ann")}'`)).toContain("There is no table");
});

test("a saved result is written for PostgreSQL", async () => {
  const sql = `SELECT 1.50 AS a, '' AS b, NULL::DATE AS c, 'x'::BLOB AS d, ['a"b', NULL] AS e, {k: 1} AS f,
    INTERVAL '-1 day 2 hours' AS g`;
  const { file, columns } = await findSavedTable("local", handleIn(await query(sql, { save_as: "out" })));
  expect(columns.map(({ type }) => type)).toEqual([
    "numeric(3,2)",
    "text",
    "date",
    "bytea",
    "text[]",
    "jsonb",
    "interval",
  ]);
  expect(readFileSync(file, "utf8")).toBe('1.50,"",,\\x78,"{""a\\""b"",NULL}","{""k"":1}",-1 day +02:00:00\n');
});

test("a table passes to another server, and goes with its own", async () => {
  const other = await session();
  const handle = handleIn(await other.query("SELECT {k: 7} AS s", { save_as: "nested" }));
  expect(await query(`SELECT nested.s.k AS k FROM '${handle}'`)).toBe("k\n7");
  await other.close();
  await expect.poll(() => query(`FROM '${handle}'`).catch(String)).toContain("There is no table");
});
