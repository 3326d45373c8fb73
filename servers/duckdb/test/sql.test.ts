import { expect, test } from "vitest";
import { rowsOf, session } from "./session.ts";

const SALES = "city;year;amount\nLille;2023;1,50\nLille;2024;2,00\nNice;2024;4,25\n";
const { query, refusal, describe, write } = await session({
  "sales.csv": SALES,
  "data/cities.json": '[{"city":"Lille","north":true}]',
});

test.each([
  ["SELECT sum(sales.amount) AS s FROM 'sales.csv' JOIN 'data/cities.json' ON cities.city = sales.city", "s\n3.50"],
  ["/* é😀 */ SELECT count(*) AS n FROM sales.csv s, t: 'sales.csv' WHERE s.city = t.city; -- done", "n\n5"],
  ["SELECT count(*) AS n FROM'sales.csv'WHERE year BETWEEN (SELECT max(year) FROM 'sales.csv') AND 3000", "n\n2"],
  ["WITH \"sales.csv\" AS (SELECT max(amount) AS m FROM 'sales.csv') FROM 'sales.csv'", "m\n4.25"],
  ["WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r WHERE n < 3) SELECT sum(n) AS s FROM r", "s\n6"],
  ["SELECT column_type FROM (DESCRIBE 'sales.csv')", "column_type\nVARCHAR\nBIGINT\nDECIMAL(18,2)"],
  ["SELECT max FROM (SUMMARIZE TABLE 'sales.csv')", "max\nNice\n2024\n4.25"],
  ["PIVOT 'sales.csv' ON year USING sum(amount) ORDER BY city", "city\t2023\t2024\nLille\t1.50\t2.00\nNice\t\\N\t4.25"],
  [
    "WITH p AS (PIVOT 'sales.csv' ON city || '!', year IN (2024) USING sum(amount)) FROM p, (SELECT count(*) AS n FROM 'sales.csv')",
    "Lille!_2024\tNice!_2024\tn\n2.00\t4.25\t3",
  ],
  [
    "PIVOT 'sales.csv' ON year IN (SELECT min(year) FROM 'sales.csv') USING sum(amount) ORDER BY city",
    "city\t2023\nLille\t1.50\nNice\t\\N",
  ],
  [
    "UNPIVOT (SELECT year, amount FROM 'sales.csv' LIMIT 1) ON year, amount",
    "name\tvalue\nyear\t2023.00\namount\t1.50",
  ],
  ["SELECT sum(amount) AS s FROM read_csv_auto(['sales.csv', 'sales.csv'])", "s\n15.50"],
  ["SELECT max(amount) AS m FROM read_csv('sales.csv', delim = ';', all_varchar = true)", "m\n4,25"],
  ["SELECT length(content) AS n FROM read_text('sales.csv')", `n\n${SALES.length}`],
  [`SELECT ${"replace(".repeat(40)}'a'${", 'a', 'b')".repeat(40)} AS r`, "r\nb"],
  ["SELECT E'\\';' || $x$;'$x$ /* ; /* ' */ ; */ AS \"a;\" FROM 'sales.csv' LIMIT 1", "a;\n';;'"],
  [
    "WITH RECURSIVE t(k, n) USING KEY (k) AS (SELECT 1, 1 UNION ALL SELECT t.k, r.n + 1 FROM t, recurring.t r WHERE t.n < 3) SELECT n FROM t",
    "n\n3",
  ],
  ["SELECT sum(count) AS n FROM histogram('sales.csv', amount)", "n\n3"],
  ["WITH s AS (FROM 'sales.csv') SELECT max(count) AS n FROM histogram_values(s, city)", "n\n2"],
  ["VALUES (1)", "col0\n1"],
])("%s", async (sql, table) => {
  expect(rowsOf(await query(sql))).toBe(table);
});

test("EXPLAIN shows a plan as text", async () => {
  expect(await query("EXPLAIN SELECT city, sum(amount) FROM 'sales.csv' GROUP BY city")).toMatch(/Group By.*\n/i);
  expect(await query("explain analyze FROM 'sales.csv'")).toMatch(/3 rows/);
});

test("an explicit read_csv still sees a late fraction", async () => {
  write("late.csv", `v\n${"1\n".repeat(30_000)}2.5\n`);
  expect(await query("SELECT max(v) AS m FROM read_csv('late.csv', header = true)")).toMatch(
    /^m\n2.5\n\[read_csv with options/,
  );
});

test("values are exact", async () => {
  const values = {
    "170141183460469231731687303715884105727::HUGEINT": "170141183460469231731687303715884105727",
    "9007199254740993": "9007199254740993",
    "12345678901234567890.123456789": "12345678901234567890.123456789",
    "0.1::FLOAT": "0.1",
    "TIMESTAMP_NS '2024-01-02 03:04:05.123456789'": "2024-01-02 03:04:05.123456789",
    NULL: "\\N",
    "''": "",
    "E'a\\tb'": "a\\tb",
    "[1, NULL]": "[1, NULL]",
  };
  expect((await query(`SELECT ${Object.keys(values)}`)).split("\n")[1]).toBe(Object.values(values).join("\t"));
});

test("a query leaves nothing behind for the next", async () => {
  const count = "(SELECT count(*) FROM duckdb_types()) AS types, (SELECT count(*) FROM 'sales.csv') AS n";
  const before = await query(`SELECT ${count}`);
  await query("PIVOT 'sales.csv' ON year USING sum(amount)");
  expect(await query(`SELECT ${count}`)).toBe(before);
});

test("a long result is cut, in order, with its notice last", async () => {
  write("many.csv", `v\n${Array.from({ length: 300 }, (_, index) => index).join("\n")}\nN/A\n`);
  const lines = (await query("FROM 'many.csv' ORDER BY v DESC", { max_rows: 2 })).split("\n");
  expect(lines).toEqual([
    "v",
    "299",
    "298",
    expect.stringContaining("NULL"),
    expect.stringMatching(/^\[first 2 rows.*OFFSET 2\]$/),
  ]);
  expect((await query("FROM range(1000000000000)")).split("\n")).toHaveLength(102);
});

test("the notice's OFFSET counts the rows that the query itself skips", async () => {
  const page = (offset) => query(`FROM range(10) ORDER BY 1 OFFSET ${offset}`, { max_rows: 2 });
  expect(await page(2)).toBe("range\n2\n3\n[first 2 rows; more exist: raise max_rows, or continue with OFFSET 4]");
  expect(await page("1 + 1")).toBe("range\n2\n3\n[first 2 rows; more exist: raise max_rows]");
});

test("an error late in a result fails the call", async () => {
  const sql = "SELECT CASE WHEN range < 3000 THEN 1 ELSE error('late') END FROM range(5000)";
  expect(await refusal(sql, { max_rows: 5000 })).toContain("late");
});

test.each([
  ["SELECT amont FROM 'sales.csv'", /clause!\nsales.csv has city VARCHAR \(Lille\), year BIGINT \(2023\), amount/],
  ["FROM 'sale.csv'", /sales\.csv/],
  ["SELECT FROM WHERE", /Parser Error.*▶/],
  ["SELECT 1; SELECT 2", /one statement at a time/],
  ["-- nothing", /empty/],
  ["SHOW TABLES", /describe_file/],
  ["FROM 'sales.csv' WHERE city = 59", /quoted value/],
  ["FROM 'sales.csv' WHERE year LIKE '20%'", /::VARCHAR/],
  ["FROM read_csv('sal' || 'es.csv')", /path written out/],
  ["FROM 'data'", /folder/],
])("%s says what to do", async (sql, message) => {
  expect(await refusal(sql)).toMatch(message);
});

test("an error holds only what the next call needs", async () => {
  expect(await refusal("SELECT sum(city) FROM 'sales.csv'")).toMatch(
    /^Binder Error: .*'sum\(VARCHAR\)'\.\nLINE 1: SELECT sum.*\n {15}\^+\nThat column is text.*$/,
  );
  expect((await refusal("SELECT strftime(1, 2)")).match(/ -> /g)).toHaveLength(4);
});

test("a query that is too deep is refused", async () => {
  expect(await refusal(`SELECT ${"1+".repeat(2000)}1`)).toContain("over 1,000 levels deep");
});

test("save_as keeps a whole result, with its types, and can replace itself", async () => {
  const sql = "SELECT range AS n, 170141183460469231731687303715884105727::HUGEINT AS h FROM range(500)";
  expect(await query(sql, { save_as: "big" })).toMatch(/^n\th\n(.*\n){3}\[saved:big-\w{4} has 500 rows\]$/);
  expect(await query(sql, { save_as: "big", max_rows: 50 })).toContain("\n49\t");
  expect(await query("SELECT count(*) AS n, max(h) AS h FROM big", { save_as: "Big" })).toContain(
    "n\th\n500\t170141183460469231731687303715884105727\n[saved:Big-",
  );
  expect(await query("SELECT big.n FROM big")).toBe("n\n500");
  expect(await describe("big")).toMatch(/^big \(saved result\): 1 row, 2 columns/);
  expect(await refusal("FROM bigg")).toContain("Did you mean big?");
  expect(await refusal("SELECT 1", { save_as: "out.csv" })).toContain("export_query");
  await refusal("SELECT error('x')", { save_as: "big" });
  expect(await query("SELECT n FROM big")).toBe("n\n500");
});

test("describe_file shows a file, and how it was read", async () => {
  write(
    "messy.csv",
    Buffer.from("Relevé\n\nzip;day;amount;note\n01000;25/04/2024;1 234,50;\n59700;03/04/2024;N/A;x\n", "latin1"),
  );
  expect(await describe("messy.csv")).toMatchInlineSnapshot(`
    "messy.csv (78 B): 2 rows, 4 columns; separated by semicolons
    column	type	nulls	row 1	row 2
    zip	VARCHAR (keeps leading zeros)	0	01000	59700
    day	DATE (day first)	0	2024-04-25	2024-04-03
    amount	DECIMAL(18,2) (written like 1 234,50)	1	1234.50	\\N
    note	VARCHAR	1	\\N	x
    [not UTF-8, so read as windows-1252; if letters look wrong, pass csv={"encoding":"…"}]
    [skipped 1 line above the table ("Relevé"); csv.skip overrides this]
    ["amount" has 1 cell read as NULL ("N/A"); to see it, pass csv={"types":{"amount":"text"}}]"
  `);
});

test("describe_file lists a folder's data files", async () => {
  expect(await describe("data")).toContain("data/cities.json (31 B): 1 row");
});
