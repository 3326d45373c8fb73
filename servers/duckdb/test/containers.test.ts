import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { binOf, connect, tempFolder } from "@toolroll/core/testing";
import { strToU8, zipSync } from "fflate";
import sqlite from "node-sqlite3-wasm";
import { expect, onTestFinished, test } from "vitest";
import { session } from "./session.ts";
import { workbook } from "./workbook.ts";

const { root, over, write, query, refusal, describe } = await session();

test("SQLite is read with its write-ahead log, and nothing is written beside it", async () => {
  const database = new sqlite.Database(join(root, "shop.db"));
  onTestFinished(() => database.close());
  database.exec(`PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL;
    CREATE TABLE orders (id INTEGER, zip TEXT, price REAL, day TEXT, note TEXT, photo BLOB);
    INSERT INTO orders VALUES (9007199254740993, '59700', 0.1, '2024-03-05', '', x'00ff'), (2, '1', 0.2, NULL, NULL, NULL);
    CREATE VIEW dear AS SELECT id FROM orders WHERE price > 0.1`);
  const before = readdirSync(root);
  expect(await query("SELECT id, typeof(zip) AS z, month(day) AS m, note, photo FROM 'shop.db#orders'")).toBe(
    "id\tz\tm\tnote\tphoto\n9007199254740993\tVARCHAR\t3\t\t\\\\x00\\\\xFF\n2\tVARCHAR\t\\N\t\\N\t\\N",
  );
  expect(await describe("shop.db")).toContain("dear: 1 row (id INTEGER)\norders: 2 rows (id INTEGER, zip TEXT");
  expect(await refusal("FROM 'shop.db'")).toContain("Its tables are dear, orders");
  database.exec("INSERT INTO orders (price) VALUES (4)");
  expect(await query("SELECT sum(price) AS s FROM 'shop.db#orders'")).toBe("s\n4.3");
  expect(readdirSync(root)).toEqual(before);
});

test("a zip's files are read by name or wildcard, but not its secrets", async () => {
  const csv = (value) => strToU8(`v\n${value}\n`);
  write("one.zip", zipSync({ "d/a.csv": csv(1), "README.txt": csv(5), "__MACOSX/d/._a.csv": csv(7) }));
  write(
    "all.zip",
    zipSync({
      "d/a.csv": csv(1),
      "d/b.csv": csv(20),
      "credentials.json": csv(9),
      "w.xlsx": workbook({ A: [["v"], [3]], B: [["v"], [4]] }),
    }),
  );
  expect(await query("FROM 'one.zip'")).toBe("v\n1");
  expect(await query("SELECT sum(v) AS s FROM 'all.zip#*.csv'")).toBe("s\n21");
  expect(await query("FROM 'all.zip#w.xlsx#B'")).toBe("v\n4");
  expect(await refusal("FROM 'all.zip'")).toContain("It holds d/a.csv, d/b.csv, w.xlsx:");
  expect(await refusal("FROM 'all.zip#credentials.json'")).toContain("has no file");
  expect(await describe("all.zip")).toContain("3 data files");
});

const LOG = '2024-05-01 10:00:00,123 ERROR disk "a", full\n  at x, y\n2024-05-01 10:00:01,456 INFO retry, now\n';

test.each([
  ["log", LOG],
  ["txt", LOG],
  ["log.1.gz", gzipSync(LOG)],
])("a log has a line to a row: .%s", async (extension, file) => {
  const rows = LOG.trim()
    .split("\n")
    .map((line, at) => `${at + 1}\t${line}`);
  expect(await over(file, "FROM $", { extension })).toBe(["line_number\tline", ...rows].join("\n"));
});

test("a table that is called a log is still a table", async () => {
  expect(await over("step,loss\n1,0.5\n", "FROM $", { extension: "log" })).toBe("step\tloss\n1\t0.5");
});

test("a wildcard does not pass over a folder that cannot be read", async () => {
  // Root reads any folder, but nobody reads one whose path is too long.
  const deep = Array(25).fill("d".repeat(200));
  const inDeep = (command) => spawnSync("sh", ["-c", command], { cwd: root });
  write("tree/a.csv", "v\n1\n");
  inDeep(`mkdir -p tree/${deep.join("/")}`);
  onTestFinished(() => inDeep("rm -rf tree"));
  expect(await refusal("FROM 'tree/**/*.csv'")).toContain("which cannot be read");
});

test("a folder's few tables are described, and many are listed", async () => {
  const many = Object.fromEntries([..."abcd"].map((name) => [`many/${name}.csv`, "n\n1\n"]));
  const root = tempFolder({
    "few/day-1.csv": "n\n1\n",
    "few/day-22.csv": "n\n2\n",
    "few/rates.json": '[{"rate":3}]',
    "few/torn.parquet": "x",
    ...many,
  });
  const server = await connect(binOf(import.meta.url), [root]);
  expect(await server.text("describe_file", { path: "few" })).toMatch(
    /^few\/day-\*.csv \(2 files, .*: 2 rows.*\nn\tBIGINT.*\nfew\/rates.json .*\nrate\t.*\nfew\/torn.parquet\t1 B$/s,
  );
  expect(await server.text("describe_file", { path: "many" })).toBe(
    Object.keys(many)
      .map((name) => `${name}\t4 B`)
      .join("\n"),
  );
});
