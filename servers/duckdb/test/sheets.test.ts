import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { rowsOf, session } from "./session.ts";
import { workbook } from "./workbook.ts";

const { over, write, query, describe } = await session();
const book = (sheet, sql, properties) => over(workbook({ S: sheet }, properties), sql, { extension: "xlsx" });
const hours = (count) => ({ xml: ` s="2"><v>${count / 24}</v>` });

test("a merged label holds for all its rows, and a merged amount counts once", async () => {
  const rows = [
    ["region", "year", "city", "sales", "rent"],
    ["North", 2023, "Leeds", 10, 7],
    [null, null, "York", 25],
    ["South", 2024, "Bath", 4, 1],
  ];
  const answer = await book(
    { rows, merges: ["A2:A3", "B2:B3", "E2:E3"] },
    "SELECT sum(sales) AS s, sum(rent) AS r FROM $ WHERE region = 'North' AND year = 2023",
  );
  expect(answer).toMatch(/^s\tr\n35\t7\n\["rent" has numbers merged over rows/);
});

test("the cells of a footer have no say in the types", async () => {
  const rows = [
    ["k", "v"],
    ["a", 1.5],
    ["b", 2],
    ["Total", hours(30)],
  ];
  expect(await book(rows, "SELECT sum(v) AS s FROM $")).toMatch(/^s\n3.5\n\[skipped 1 line[^\n]*$/);
});

test("dates count from 1904 where the workbook says so, and durations add up", async () => {
  const rows = [
    ["day", "spent"],
    [{ xml: ' s="1"><v>43830</v>' }, hours(1500)],
    [{ xml: ' s="1"><v>43831</v>' }, hours(6)],
  ];
  expect(await book(rows, "SELECT min(day) AS d, sum(spent) AS s FROM $", '<workbookPr date1904="true"/>')).toBe(
    "d\ts\n2024-01-01\t1506:00:00",
  );
});

test("hidden rows count, and that is said", async () => {
  const rows = [
    ["k", "v"],
    ["a", 1],
    ["b", 5],
  ];
  expect(await book({ rows, hidden: [3] }, "SELECT sum(v) AS s FROM $")).toBe(
    "s\n6\n[includes 1 row hidden or filtered out in the sheet (row 3)]",
  );
});

write(
  "many.xlsx",
  workbook({
    Stacked: [["Seller", "Bank"], ["shop", "B7"], [], ["Orders"], ["no", "item", "qty"], [1, "a", 5], [], [2, "b", 7]],
    Beside: [
      ["k", "qty", null, "code", "rate"],
      ["a", 100, null, "x", 2],
      ["b", 300],
    ],
    Parts: [["North"], ["k", "qty"], ["a", 1000], [], ["South"], ["k", "qty"], ["a", 3000]],
  }),
);

test.each([
  [
    "FROM 'many.xlsx#Stacked'",
    "no\titem\tqty\n1\ta\t5\n2\tb\t7",
    "also A1:B2 (Seller, Bank), as in 'many.xlsx#Stacked!A1:B2'",
  ],
  ["FROM 'many.xlsx#Stacked!A1:B2'", "Seller\tBank\nshop\tB7", ""],
  ["FROM 'many.xlsx#Stacked!B5:C6'", "item\tqty\na\t5", ""],
  ["FROM 'many.xlsx#Beside'", "k\tqty\na\t100\nb\t300", "also D1:E2 (code, rate)"],
  ["FROM 'many.xlsx#Parts'", "k\tqty\tsection\na\t1000\tNorth\na\t3000\tSouth", "2 tables with the same header"],
  [
    "SELECT sheet, sum(qty) AS n FROM 'many.xlsx#*' GROUP BY 1 ORDER BY 2",
    "sheet\tn\nStacked\t12\nBeside\t400\nParts\t4000",
    "columns differ",
  ],
])("%s", async (sql, table, note) => {
  const answer = await query(sql);
  expect(rowsOf(answer)).toBe(table);
  expect(answer).toContain(note);
});

test("a description names each sheet's tables", async () => {
  expect(await describe("many.xlsx")).toContain(
    "Sheets: Stacked (A1:B2, A4:C8), Beside (A1:B3, D1:E2), Parts (A1:B3, A5:B7)",
  );
});

test("a page's tables are read with their spans, and without their footnotes", async () => {
  write(
    "page.html",
    `<!DOCTYPE html><table><caption>Key</caption><tr><th>a<th>b<tr><td>x<td>y</table>
    <table><tr><th>land<th>city<th>people<tr><td rowspan=2>FR<td>Lille<td>1,234,000<sup><a href=#n>[1]</a></sup><tr><td>Nice<td>5<sup>[a]</sup></table>`,
  );
  expect(await query("SELECT land, sum(people) AS n FROM 'page.html' GROUP BY 1")).toMatch(
    /^land\tn\nFR\t1234005\n.*read table "2"; it also has 1/,
  );
  expect(await query("FROM 'page.html#1'")).toBe("a\tb\nx\ty");
  expect(await describe("page.html")).toContain('Tables: 1 ("Key", 2 rows), 2 ("land | city | people", 3 rows)');
});

test("hidden rows of an ods file are named", async () => {
  const row = (text, more = "") =>
    `<table:table-row${more}><table:table-cell office:value-type="string"><text:p>${text}</text:p></table:table-cell></table:table-row>`;
  const sheet = (name, rows) => `<table:table table:name="${name}">${row("k")}${rows}</table:table>`;
  const rows = row("a", ' table:number-rows-repeated="2"') + row("b", ' table:visibility="filter"') + row("c");
  const content = `<office:document-content><office:body><office:spreadsheet>${sheet("A", row("z"))}${sheet("B", rows)}</office:spreadsheet></office:body></office:document-content>`;
  const manifest = `<manifest:manifest><manifest:file-entry manifest:full-path="/" manifest:media-type="application/vnd.oasis.opendocument.spreadsheet"/></manifest:manifest>`;
  write(
    "hidden.ods",
    zipSync({
      "content.xml": strToU8(content),
      "styles.xml": strToU8("<office:document-styles/>"),
      "META-INF/manifest.xml": strToU8(manifest),
    }),
  );
  expect(await query("FROM 'hidden.ods#B'")).toMatch(/^k\na\na\nb\nc\n.*1 row hidden .*\(row 4\)\]$/);
});
