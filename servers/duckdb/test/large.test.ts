import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { writeRegister } from "./register.js";
import { rowsOf, session } from "./session.ts";

const server = await session();
const euros = (cents) => `${Math.floor(cents / 100)}.${String(cents % 100).padStart(2, "0")}`;
const answerTo = async (sql) => (await server.query(sql)).split("\n").slice(1).join("\n");

test("the property register: the same right answers cold and from the cache", async () => {
  const truth = writeRegister(join(server.root, "sales.tsv"), 60_000);
  const average = `SELECT avg("Valeur fonciere") FROM 'sales.tsv' WHERE "Code postal" = 59700`;
  const cold = await answerTo(average);
  expect(Number(cold)).toBeCloseTo(truth.in59700.cents / truth.in59700.sales / 100, 6);

  await expect.poll(() => server.describe("sales.tsv"), { timeout: 170_000 }).toContain("60,000 rows, 43 columns");
  await expect.poll(() => server.describe("sales.tsv"), { timeout: 170_000 }).not.toContain("provisional");
  expect(await answerTo(average)).toBe(cold);
  const totals = `SELECT count(*), sum("Valeur fonciere"), max("Valeur fonciere"), count(*) FILTER (month("Date mutation") = 3),
    count(*) FILTER ("Type local" = 'Maison'), sum("Surface reelle bati"), min("Code postal") FROM 'sales.tsv'`;
  expect((await answerTo(totals)).split("\t")).toEqual(
    [truth.rows, euros(truth.cents), euros(truth.maxCents), truth.inMarch, truth.houses, truth.builtArea, "01000"].map(
      String,
    ),
  );
}, 400_000);

describe("a file that is too large to convert before the first answer", () => {
  const ROWS = 10_000;
  const HEADER = "name;v;pad\n";
  const row = (name, value) => `${name};${value};${"p".repeat(820)}\n`;
  const usual = row("a", 1);
  /** `odd` is deep in the file, and in none of the places that are sampled. */
  const around = (odd) => HEADER + usual.repeat(ROWS - 3001) + odd + usual.repeat(3000);
  const SQL = "SELECT count(*) AS n, sum(v) AS s, max(name) AS name FROM $";
  const accented = around(row("é", 1));

  test.each([
    ["a late fraction", around(row("a", "2,5")), "10001.5\ta"],
    ["a title", `Report\n\n${around(usual)}`, "10000\ta"],
    ["blank rows", around(`;;\n\n${usual}`), "10000\ta"],
    ["a row that is blank but for one cell", around(";;x\n"), "9999\ta"],
    ["a repeated header", around(HEADER + usual), "10000\ta"],
    ["a short row", around("a;1\n"), "10000\ta"],
    ["a long row", around("a;1;x;y\n"), "10000\ta"],
    ["a quoted line break", around(row('"b\nc"', 1)), "10000\tb\\nc"],
    ["another line end", around(usual.replace("\n", "\r\n")), "10000\ta"],
    ["a total", `${around(usual)}Total;${ROWS};\n`, "10000\ta"],
    ["Windows-1252", Buffer.from(accented, "latin1"), "10000\té"],
    ["UTF-16", Buffer.from(`\ufeff${accented}`, "utf16le"), "10000\té"],
    ["gzip", gzipSync(accented, { level: 0 }), "10000\té"],
  ])("%s", async (_, file, figures) => {
    expect(rowsOf(await server.over(file, SQL))).toBe(`n\ts\tname\n${ROWS}\t${figures}`);
  });

  test.each([
    ["SELECT sum(v) AS n FROM $ WHERE name = 'b'", row("b", "2,5"), "2.5"],
    ["SELECT sum(TRY(v * 2)) AS n FROM $ WHERE name = 'b'", row("b", "2,5"), "5.0"],
    ["SELECT count(*) AS n FROM $ WHERE v > 2", row("b", "2,5"), "1"],
    ["SELECT count(*) AS n FROM $ WHERE v IS NULL", `;;\n${usual}`, "0"],
    ["SELECT count(*) AS n FROM $ WHERE name <> 'a'", HEADER, "0"],
    ["SELECT count(*) AS n FROM $ WHERE v LIKE 'x%'", row("b", "x"), "1"],
    ["SELECT v AS n FROM $ LIMIT 1", row("b", "2,5"), "1.0"],
    ["SELECT max(v) AS n FROM $ WHERE name = 'a'", row("b", "2,5"), "1.0"],
    ["SELECT typeof(v) AS n FROM $ LIMIT 1", row("b", "2,5"), "DECIMAL(18,1)"],
  ])("%s is not misled by the sample", async (sql, odd, value) => {
    expect(rowsOf(await server.over(around(odd), sql))).toBe(`n\n${value}`);
  });

  const LABELLED = ["region;name;v;pad\n", `North;${usual}`];
  const YEARS = ["name;year;v;pad\n", row("a;2024", 1)];
  const CODED = ["zip;v;pad\n", row("01000", 1)];
  const QUOTED = [HEADER, row('"a"', 1)];
  const dittos = 'a;1;"\na;1;x\na;1;"\n';
  test.each([
    ["ditto marks", dittos, "count(*)", "quotes may enclose other rows"],
    ["ditto marks among numbers", 'a;";x\na;";x\n', "count(*)", "quotes may enclose other rows"],
    ["ditto marks among quoted cells", dittos, "sum(v)", "quotes may enclose other rows", QUOTED],
    ["an open quote", `a;1;"x\n${usual}a;1;"y\n`, "count(*)", "stray quote"],
    ["a subtotal that adds up", `Subtotal;${ROWS - 3001};\n`, "sum(v)", "set aside 1 row as the total"],
    ["a subtotal", "Subtotal;99999;\n", "sum(v)", '"name" has rows labelled "Subtotal"'],
    ["a group's subtotal", "North Total;;99999;\n", "sum(v)", 'rows labelled "North Total"', LABELLED],
    ["a subtotal whose other cells are filled", "North;Total;6999;p\n", "sum(v)", "set aside 1 row", LABELLED],
    ["a subtotal in a column of numbers", "a;ИТОГО;6999;p\n", "sum(v)", "set aside 1 row", YEARS],
    ["a subtotal under a plain query", "Total;a;6999;p\n", "DISTINCT v", "set aside 1 row", LABELLED],
    ["a lost separator", 'a"1; 2";p\n', "count(name)", "may lack a separator"],
    ["a stray space", row("a ", 1), "count(DISTINCT name)", 'spaces around some cells, such as "a "'],
    ["a shorter code", row("999", 1), "max(zip)", "sorts as text", CODED],
  ])(
    "%s: the first answer is the converted file's",
    async (name, odd, value, warning, [header, line] = [HEADER, usual]) => {
      server.write(`${name}.csv`, header + line.repeat(ROWS - 3001) + odd + line.repeat(3000));
      const sql = `SELECT ${value} FROM "${name}.csv"`;
      const cold = await server.query(sql);
      expect(cold).toContain(warning);
      await server.query(`SELECT count(COLUMNS(*)) FROM "${name}.csv"`);
      expect(await server.query(sql)).toBe(cold);
    },
  );

  test("subtotals with no known label are found, though their groups are longer than the sample", async () => {
    const amounts = Array.from({ length: 499 }, (_, at) => 100 + ((at * 7919) % 900));
    const sum = amounts.reduce((all, amount) => all + amount);
    const group = amounts.map((amount) => row("a", amount)).join("") + row("Välisumma", sum);
    expect(rowsOf(await server.over(HEADER + group.repeat(20), "SELECT sum(v) AS s FROM $"))).toBe(`s\n${sum * 20}`);
  });

  test("a result that is saved early leaves out a late subtotal too", async () => {
    const file = around("Subtotal;6999;p\n");
    const answer = await server.over(file, "SELECT sum(v) AS s FROM $", { save_as: "early" });
    expect(answer).toMatch(/^s\n9999\n\[set aside 1 row/);
    expect(await server.query("FROM early")).toBe("s\n9999");
  });

  test("a wrong column's error lists the real ones, also those that were not read", async () => {
    server.write("wrong.csv", around(usual));
    expect(await server.refusal("SELECT sum(amount) FROM 'wrong.csv'")).toMatch(
      /\nwrong.csv has name VARCHAR \(a\), v BIGINT \(1\), pad VARCHAR$/,
    );
  });

  test("a first look is quick and says that it is provisional; an answer is not", async () => {
    server.write("look.csv", around(row("a", "x")));
    expect(await server.describe("look.csv")).toMatch(/about 10,000 rows, 3 columns.*\nv\tBIGINT.*\[provisional/s);
    expect(await server.query("SELECT max(v) AS v FROM 'look.csv'")).toMatch(/^v\nx\n.*is text because of "x"/);
  });

  test.each([
    ["1.234", "0.5", "1.234"],
    ["03/04/2024", "04/25/2024", "2024-03-04"],
  ])("the first rows are read as the whole file shows them to be: %s", async (early, late, value) => {
    const file = HEADER + row("a", early).repeat(ROWS - 3001) + row("a", late) + row("a", early).repeat(3000);
    expect(await server.over(file, "SELECT * EXCLUDE (pad) FROM $ LIMIT 1")).toBe(`name\tv\na\t${value}`);
  });

  test.each([
    ["SELECT count(*) AS n FROM $", ROWS],
    ["SELECT max(length(t.pad)) AS n FROM $ t JOIN (SELECT 1 AS v) USING (v)", 820],
    ["SELECT max(t)['v'] AS n FROM $ t", 1],
    ["SELECT sum(b) AS n FROM $ t(a, b)", ROWS],
    ["SELECT sum(#2) AS n FROM $", ROWS],
    ["SELECT count(*) AS n FROM $ NATURAL JOIN (SELECT 2 AS v)", 0],
    ["SELECT count(*) AS n FROM (FROM $ LIMIT 50%)", ROWS / 2],
    ["SELECT v AS n FROM $ LIMIT 1 OFFSET 9999", 1],
  ])("%s finds the columns and rows that it needs", async (sql, value) => {
    expect(await server.over(around(usual), sql)).toBe(`n\n${value}`);
  });
});
