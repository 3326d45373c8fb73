import { join } from "node:path";
import { expect, test } from "vitest";
import { mayHoldTotalLabel } from "../src/totals/scan.ts";
import { TOTAL_WORDS } from "../src/typing/cells.ts";
import { session } from "./session.ts";

const { over, root, write } = await session();
const sum = (rows, more) => over(`k,item,v\n${rows.split(" / ").join("\n")}\n`, "SELECT sum(v) AS s FROM $", more);

test.each([
  ["a last row", "N,x,2374 / E,x,2145 / S,x,1487 / Whole country,x,6006", 6006, "1 row"],
  ["a first row", "Land,x,6006 / N,x,2374 / E,x,2145 / S,x,1487", 6006, "1 row"],
  ["one in the middle", "A,x,23741 / B,x,21452 / C,x,60066 / D,x,14873", 60066, "1 row"],
  ["one with no label", "a,x,10 / b,x,20 / c,x,35 / ,,65", 65, "1 row"],
  ["a sum made before rounding", "N,x,23741 / E,x,21452 / S,x,14873 / Alle,x,60067", 60066, "1 row"],
  ["labelled subtotals", "N,a,1 / N,Total,1 / S,a,5 / S,b,7 / S Total,,12 / W,a,1", 14, "2 rows"],
  [
    "subtotals in any language",
    "N,a,10 / N,b,20 / N,Välisumma,30 / S,a,5 / S,b,7 / S,Välisumma,12 / W,a,1 / W,Välisumma,1",
    43,
    "3 rows",
  ],
  ["two levels", "N,a,11 / N,b,23 / N,,34 / S,a,5 / S,b,8 / S,,13 / Kaikki,,47", 47, "3 rows"],
  [
    "regions above their towns",
    "All,x,2121 / N,x,1290 / a,x,413 / b,x,877 / S,x,831 / c,x,302 / d,x,529",
    2121,
    "3 rows",
  ],
  [
    "a pivot's group of one row",
    "E,x,1290 / a,x,413 / b,x,877 / N,x,555 / a,x,555 / W,x,831 / a,x,302 / b,x,529",
    2676,
    "3 rows",
  ],
  [
    "a pivot of mostly such groups",
    "N,x,555 / a,x,555 / E,x,1290 / a,x,413 / b,x,877 / S,x,72 / b,x,72",
    1917,
    "3 rows",
  ],
  [
    "a pivot of small counts",
    "E,x,12 / a,x,5 / b,x,7 / N,x,4 / a,x,4 / W,x,10 / a,x,5 / b,x,5 / Kaikki,x,26",
    26,
    "4 rows",
  ],
  [
    "such a group's subtotal below it",
    "a,x,4131 / b,x,-77 / c,x,912 / E,x,4966 / c,x,0 / d,x,555 / N,x,555",
    5521,
    "2 rows",
  ],
  [
    "a group that ends with a 1",
    "E,x,1804 / a,x,1803 / b,x,1 / N,x,555 / a,x,555 / W,x,831 / a,x,302 / b,x,529",
    3190,
    "3 rows",
  ],
  [
    "a pivot whose rows also add up by chance",
    "E,x,22 / a,x,13 / b,x,9 / N,x,28 / a,x,3 / b,x,5 / c,x,8 / d,x,12 / W,x,40 / a,x,8 / b,x,6 / c,x,14 / d,x,12",
    90,
    "3 rows",
  ],
  [
    "a pivot of two levels",
    "Old,x,1845 / E,x,1290 / a,x,413 / b,x,877 / N,x,555 / a,x,555 / New,x,1761 / E,x,1761 / a,x,842 / b,x,919",
    3606,
    "5 rows",
  ],
])("%s is set aside, and that is said", async (_, rows, total, count) => {
  expect(await sum(rows)).toMatch(new RegExp(`^s\n${total}\n\\[set aside ${count} [^\n]*"keep"}\\]$`));
});

test.each(["of which late", "- Darunter spät", "dont tard"])(
  "%s, which a total leaves out, is set aside",
  async (part) => {
    const rows = `Lost,x,7953 / ${part},x,4941 / Torn,x,992 / Wet,x,5391 / Failed,x,14336 / Air,x,12357 / Sea,x,7862 / Sent,x,20219 / Total,x,34555`;
    expect(await sum(rows)).toMatch(new RegExp(`^s\n34555\n\\[set aside 4 rows as totals or parts[^\n]*${part}`));
  },
);

test.each([
  ["one", "Lost,,7953 / of which late,,4941 / Torn,,992 / Wet,,5391 / Total,,14336", 14336],
  [
    "whole and partial ones",
    "Out,,6006 / of which N,,2374 / of which E,,3632 / In,,5000 / of which oil,,1234 / Total,,11006",
    11006,
  ],
  ["a remark that reads like one", "A,,5231 / B,of which 20 late,3117 / C,,872 / of which wet,,55 / Alle,,9220", 9220],
])("a last total tells the rows that are parts of others: %s", async (_, rows, total) => {
  expect(await sum(rows)).toMatch(new RegExp(`^s\n${total}\n\\[set aside [^\n]*totals or parts[^\n]*$`));
});

test.each([
  ["a remark", "A,,523 / B,dont ship yet,311 / C,,87 / D,,610", 1531],
  ["a name", "Davon Roy,,5230 / Al,,311 / Bo,,871 / Cy,,1182", 7594],
  ["an answer", "Yes,,523 / No,,311 / Dont know,,87 / Other,,834", 1755],
])("%s that starts like 'of which' is data", async (_, rows, total) => {
  expect(await sum(rows)).toBe(`s\n${total}`);
});

test("a last total that does not add up is left out all the same, under an 'of which' row", async () => {
  expect(await sum("A,,33 / of which late,,5 / B,,33 / C,,33 / Total,,100")).toMatch(/^s\n104\n.*"Total/);
});

test.each([
  ["alone", "", 14_000],
  ["beside 'of which' rows, and in great number", "of which late,40\n", 150_000],
])("a large file's subtotals are found by their sums, %s", { timeout: 60_000 }, async (_, part, count) => {
  const groups = Array.from({ length: count }, (_, at) =>
    [7919, 104_729, 3571].map((step) => 1000 + ((at * at * step) % 89_989)),
  );
  const rows = groups.map(
    ([a, b, c], at) => `apples ${at},${a}\n${part}berries ${at},${b}\ncherries ${at},${c}\nShop ${at},${a + b + c}\n`,
  );
  const total = groups.flat().reduce((all, value) => all + value);
  expect(await over(`item,v\n${rows.join("")}`, "SELECT sum(v) AS s FROM $")).toMatch(new RegExp(`^s\n${total}\n`));
});

test("a name like 'of which' does not make a long list's footer into a row", async () => {
  const rows = `Al,,2 / Davon Roy,,3 / ${"Bo,,1 / ".repeat(20_000)}Total,,20005`;
  expect(await sum(rows)).toMatch(/^s\n20005\n\[skipped 1 line under/);
});

test("rows labelled 'of which' stay if they are all of their total", async () => {
  expect(await sum("Exports,x,6006 / of which N,x,2374 / of which E,x,2145 / of which S,x,1487")).toMatch(
    /^s\n6006\n\[set aside 1 row [^\n]*Exports/,
  );
});

test("a column of years is numbers once its total is gone", async () => {
  const file = "year,v\nAll,6006\n2021,2374\n2022,2145\n2023,1487\n";
  expect(await over(file, "SELECT max(year) + 1 AS y FROM $")).toMatch(/^y\n2024\n[^\n]*$/);
});

test.each([
  ["a total within the file's first piece", 1300, "Total,,1300\n", {}],
  ["a footer of two lines and no last line break", 1300, "Total,,1300\nSource: the bank,,", {}],
  ["a stated footer that is longer than a probe", 9000, "end,of,it\n".repeat(2000), { footer: 2000 }],
])("%s has no say in the types", async (_, rows, footer, csv) => {
  const file = `day,k,v\n${"30/06/2026,a,1\n".repeat(rows)}${footer}`;
  const answer = await over(file, "SELECT typeof(max(day)) AS t, sum(v) AS s FROM $", { csv });
  expect(answer).toMatch(new RegExp(`^t\ts\nDATE\t${rows}(\n\\[skipped [^\n]*)?$`));
});

test("nor has any cell of a total among the rows, or a comment in one of several tables", async () => {
  const file = "k,n,v\nAll,2.5,60066\na,1,23741\nb,4,21452\nc,2,14873\n";
  expect(await over(file, "SELECT typeof(max(n)) AS t FROM $")).toMatch(/^t\nBIGINT\n\[set aside 1 row[^\n]*$/);
  const stacked = "n,v\n1,5\n# checked\n7,9\n4,2\n\nOthers\nk,w\na,1\n";
  expect(await over(stacked, "SELECT typeof(max(n)) AS t FROM $")).toMatch(/^t\nBIGINT\n.*of comment/s);
});

test("a row that could be chance is kept, and that is said; either choice can be overridden", async () => {
  const round = "a,x,10 / b,x,20 / c,x,30";
  expect(await sum(round)).toMatch(/^s\n60\n\[kept "c x", .*could be chance.*"drop"/);
  expect(await sum(round, { csv: { totals: "drop" } })).toMatch(/^s\n30\n/);
  expect(await sum("N,x,2374 / E,x,2145 / All,x,4519", { csv: { totals: "keep" } })).toBe("s\n9038");
});

test("groups that could be chance are kept, and that is said; mere pairs are no groups", async () => {
  const groups = "E,x,43 / a,x,12 / b,x,31 / N,x,7 / c,x,7";
  expect(await sum(groups)).toMatch(/^s\n100\n\[kept rows .*\("E x", "N x"\), which could be chance.*"drop"/);
  expect(await sum(groups, { csv: { totals: "drop" } })).toMatch(/^s\n50\n/);
  const ofOneRow = "E,x,43 / a,x,43 / N,x,7 / a,x,7 / W,x,21 / b,x,21";
  expect(await sum(ofOneRow)).toMatch(/^s\n142\n\[kept rows .*\("E x", "N x", "W x"\), which could be chance/);
  expect(await sum("a,out,1500 / a,in,1500 / b,out,877 / b,in,877 / c,out,413 / c,in,413")).toBe("s\n5580");
});

test("a label alone sets nothing aside", async () => {
  expect(await sum("a,x,1 / Total,x,5 / z,x,1")).toBe(
    's\n7\n["k" has rows labelled "Total", which a sum may count twice]',
  );
  expect(await sum("a,x,1 / Total Energies,x,1 / z,x,1")).toBe("s\n3");
});

test("a payment that settles the invoices before it is no total", async () => {
  const file = "day,v\n2024-01-02,1234.56\n2024-01-09,678.91\n2024-02-01,1913.47\n";
  expect(await over(file, "SELECT count(*) AS n FROM $")).toBe("n\n3");
});

test("a reading that happens to be half of a wave's sum is no total", async () => {
  const wave = [0.416, -0.344, 0.28, 0.232, -0.4, 0.288, -0.008].map((value, at) => `2.${at},${value}`);
  expect(await over(`t,v\n${wave.join("\n")}\n`, "SELECT count(*) AS n FROM $")).toBe("n\n7");
});

test("no row of seeded orders and ratings is taken for a total", async () => {
  let seed = 7;
  const below = (limit) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return Math.floor((seed / 2 ** 32) * limit);
  };
  const rowOf = [
    () => [below(5), below(5), below(5)],
    (cents = (1 + below(4)) * (99 + below(40) * 150)) => [
      cents / 100,
      Math.round(cents * 0.2) / 100,
      Math.round(cents * 1.2) / 100,
    ],
    () => [below(90_000) - 45_000, below(1000), 2024],
  ];
  for (const row of rowOf) {
    const lines = Array.from({ length: 4000 }, () => `k${below(9)},${row()}`);
    expect(await over(`k,a,b,c\n${lines.join("\n")}\n`, "SELECT count(*) AS n FROM $")).toBe("n\n4000");
  }
});

test("the search of a file's bytes finds a label wherever it lies, and passes over the header and prose", async () => {
  const finds = (text) => {
    write("scanned.csv", text);
    return mayHoldTotalLabel(join(root, "scanned.csv"), AbortSignal.timeout(60_000));
  };
  for (const label of [...TOTAL_WORDS, "Sous-total", "Paris (FR) Total", "Total: all", "Всего"])
    expect(await finds(`k;v\n1;"${label.toUpperCase()}";2\n`), label).toBe(true);
  for (const edge of [2 ** 16, 2 ** 20])
    for (let before = -4; before < 12; before++)
      expect(await finds(`k\n${"1".repeat(edge - before - 3)};Итого;2\n`)).toBe(true);
  expect(await finds("k;total\nsummer;the total cost\n")).toBe(false);
});
