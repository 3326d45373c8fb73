import fc from "fast-check";
import { expect, test } from "vitest";
import { braced, clipMiddle, formatBytes, page, Table } from "../src/index.ts";

const seeded = { seed: 1, numRuns: 200 };

test("following the pages yields every item once, each page within its budget", () => {
  const items = fc.array(fc.stringMatching(/^[a-z ]{0,300}$/), { minLength: 1, maxLength: 200, size: "max" });
  fc.assert(
    fc.property(items, fc.integer({ min: 1000, max: 3000 }), (all, budget) => {
      const seen = [];
      for (let offset = 1; offset; ) {
        const text = page(all, { budget, offset });
        expect(text.length).toBeLessThanOrEqual(budget);
        seen.push(...text.split("\n").filter((line) => !line.startsWith("[")));
        offset = Number(/offset=(\d+)\]$/.exec(text)?.[1]);
      }
      expect(seen).toEqual(all);
    }),
    seeded,
  );
});

test("clipping fits the budget and splits no character", () => {
  fc.assert(
    fc.property(
      fc.string({ unit: "binary", minLength: 50, maxLength: 400 }),
      fc.integer({ min: 70, max: 200 }),
      (text, budget) => {
        const clipped = clipMiddle(text, budget);
        return clipped.length <= budget && clipped.isWellFormed();
      },
    ),
    seeded,
  );
});

function tableOf(rows, limits = {}) {
  const table = new Table(["a", "b"], { budget: 1000, maxRows: 2, ...limits });
  rows.every((row) => table.add(row));
  return String(table);
}

test("a table keeps NULL, the empty string and special characters apart", () => {
  expect(
    tableOf([
      [null, ""],
      ["\\N", "x\ty\nz"],
    ]),
  ).toBe("a\tb\n\\N\t\n\\\\N\tx\\ty\\nz");
});

test("a table says so only when more rows exist", () => {
  const row = ["1", "2"];
  expect(tableOf([])).toBe("a\tb\n[no rows]");
  expect(tableOf([row, row])).toBe("a\tb\n1\t2\n1\t2");
  expect(tableOf([row, row, row])).toMatch(/\n\[first 2 rows; more exist.*OFFSET 2\]$/);
});

test("a huge cell is cut and marked, and its neighbours are kept", () => {
  const text = tableOf([["x".repeat(5000), "kept"]]);
  expect(text.length).toBeLessThanOrEqual(1000);
  expect(text).toMatch(/^a\tb\nx+\[… 4,\d+ more chars\]\tkept$/);
});

test("sizes", () => {
  expect([0, 999, 1500, 999_999, 2e9].map(formatBytes)).toEqual(["0 B", "999 B", "1.5 KB", "1 MB", "2 GB"]);
});

test.each([
  [["a.ts"], "a.ts"],
  [["src/a.ts", "src/b.ts", "c.ts"], "src/{a,b}.ts c.ts"],
  [["apps/web/package.json", "apps/api/package.json"], "apps/{web,api}/package.json"],
  [["x/a,b", "x/Order 1.eml", "x/Order 12.eml"], '"x/Order {1,12}.eml" "x/a,b"'],
  [["a.ts", "a.test.ts"], "a.{,test.}ts"],
])("%j in braces is %s", (paths, text) => expect(braced(paths)).toBe(text));
