import { chmodSync, copyFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { charsetNamed } from "@toolroll/core/encoding";
import { makeRunnable } from "@toolroll/core/process";
import { binOf, connect, tempFolder } from "@toolroll/core/testing";
import { expect, test } from "vitest";
import {
  at,
  codeCell,
  docx,
  heading,
  LOCKED,
  notebook,
  paragraph,
  pdf,
  pptx,
  SCAN,
  zip,
} from "../../../libs/documents/test/fixtures.js";

const encode = async (name, text) => (await charsetNamed(name)).encode(text);
const TOKEN = `ghp_${"aB3dE5gH7jK9".repeat(3)}`;
const root = tempFolder({
  ".gitignore": "old.pdf",
  "docs/a.PDF": pdf([at(50, 700, "Scope"), at(50, 700, "90 days of notice")]),
  "docs/b.docx": docx(heading("Ending") + paragraph("30 days of notice") + paragraph(TOKEN)),
  "docs/c.pptx": pptx([
    ["Plan", "Grow", ""],
    ["Risks", "Short notice", ""],
  ]),
  "docs/d.ipynb": notebook([codeCell("x"), codeCell(['notice = "é"'])]),
  "docs/old.pdf": pdf([at(50, 700, "notice")]),
  "docs/.ssh/e.pdf": LOCKED,
  "bad/locked.pdf": LOCKED,
  "bad/scan.pdf": pdf([SCAN]),
  "bad/a.zip": zip({ a: "notice" }),
  "bad/a.txt": "notice\n",
  "nul/key.js": 'const sep = "\0";\nexport const joinKey = 1;\n',
  "nul/run.log": `joinKey\n${"filler\n".repeat(20_000)}${"\0".repeat(200)}joinKey\n`,
  "nul/program": Buffer.from("\x7fELF\x02\x01\x01\0\x03\0\x04\0joinKey"),
  "nul/example.com.db": "joinKey IN A\n",
  "nul/model.bin": Buffer.from("\x01\x02\x03\0\x04joinKey"),
  "wide/a.log": Buffer.from("first\r\nerror 5\r\n", "utf16le"),
  "books/long.ipynb": notebook([codeCell("x", [{ text: `${"a\n".repeat(600)}loss\n${"a\n".repeat(600)}` }])]),
  "books/merged.ipynb": "<<<<<<< HEAD\nloss\n",
  "zh/a.c": await encode("gbk", "// 计算订单总价\nint total = 1; // 订单\n"),
  "ja/a.c": await encode("shift_jis", "// アカウントの設定\nA=1\n"),
  "cs/a.txt": await encode("windows-1250", "č\n"),
  "odd/le.log": Buffer.from("first\r\nerror 5\r\nlast of all\r\n", "utf16le"),
  "odd/be.log": Buffer.from("first\r\nerror 5\r\nlast of all\r\n", "utf16le").swap16(),
  "odd/report": `${pdf([at(50, 700, "error 5")])}%${"\x01\0\0\x01".repeat(200)}`,
  "kinds/many.txt": "hit\n".repeat(200_000),
  "kinds/a.syso": "hit\n",
  "kinds/deep/a.png": "hit\n",
  ...Object.fromEntries(
    Array.from({ length: 120 }, (_, at) => [`kinds/${at}.dat`, at < 40 ? "hit\n" : "\x01\x02\x03\0\x04hit"]),
  ),
  "flood/many.txt": "hit\n".repeat(200_000),
  "flood/program": Buffer.from("\x7fELF\x02\x01\x01\0\x03\0\x04\0hit"),
});
const server = await connect(binOf(import.meta.url), [root]);
const search = async (path, pattern, args = {}) =>
  (await server.text("search_code", { path, pattern, ...args })).split("\n");

test("documents are searched, and each match has its page, section, slide or cell", async () => {
  expect(await search("docs", "notice")).toEqual([
    "docs/a.PDF#page=2",
    "3:90 days of notice",
    "docs/b.docx#ending",
    "3:30 days of notice",
    "docs/c.pptx#slide=2",
    "3:- Short notice",
    "docs/d.ipynb#cell=2",
    '2:notice = "é"',
    "[4 matching lines in 4 files]",
  ]);
  expect(await search("docs", "notice", { glob: "*.pdf", all: true, output: "count" })).toContain("docs/old.pdf:1");
  expect(await search("docs/b.docx", "days", { word: true })).toContain("3:30 days of notice");
  expect((await search("docs", "Page|code"))[0]).toMatch(/^No matches/);
  expect((await search("docs", TOKEN.slice(0, 20)))[0]).toMatch(/^No matches/);
});

test("all of a notebook's output is searched, and so is a broken notebook", async () => {
  expect((await search("books", "loss")).join(" ")).toBe(
    "books/long.ipynb#cell=1 604:loss books/merged.ipynb 2:loss [2 matching lines in 2 files]",
  );
});

test("a document that has changed is converted again", async () => {
  for (const words of ["first", "other"]) {
    writeFileSync(join(root, "new.pdf"), pdf([at(50, 700, words)]));
    expect(await search("new.pdf", "first|other")).toContain(`3:${words}`);
  }
});

test("what is not searched is counted with the reason, even beside matches", async () => {
  expect(await search("bad", "notice", { output: "files" })).toEqual([
    "[1 file not searched (archives, which list_files opens): bad/a.zip]",
    "[1 file not searched (it needs a password): bad/locked.pdf]",
    "[1 scanned page not searched; read_file shows them: bad/scan.pdf]",
    "bad/a.txt",
    "[1 matching line in 1 file]",
  ]);
});

test("text that holds a NUL or has a binary's name is searched, and a program is not", async () => {
  expect((await search("nul", "joinKey")).join(" ")).toBe(
    "nul/example.com.db 1:joinKey IN A nul/key.js 2:export const joinKey = 1; nul/run.log 1:joinKey 20002:␀joinKey [4 matching lines in 3 files]",
  );
});

test.each([
  ["zh", "订单", {}, "gb18030", ["1:// 计算订单总价", "2:int total = 1; // 订单"]],
  ["zh", "total", {}, "gb18030", ["2:int total = 1; // 订单"]],
  ["ja", "A", {}, "shift_jis", ["2:A=1"]],
  ["wide", "error", { encoding: "utf-16le" }, "utf-16le", ["2:error 5"]],
  ["cs", "č", { encoding: "cp1250" }, "windows-1250", ["1:č"]],
])("%s is searched for %s in its own encoding", async (path, pattern, args, name, rows) => {
  const [note, , ...rest] = await search(path, pattern, args);
  expect([note, rest.slice(0, -1)]).toEqual([expect.stringContaining(`read as ${name}`), rows]);
});

test("UTF-16 and a document with no extension are not taken for programs", async () => {
  expect(await search("odd", "5")).toEqual(
    expect.arrayContaining(["odd/be.log", "odd/le.log", "odd/report#page=1", "[3 matching lines in 3 files]"]),
  );
});

test("a flood's total leaves out binaries, however many share an extension with text", async () => {
  expect((await search("kinds", "hit", { output: "files" })).at(-1)).toBe("[200,040 matching lines in 41 files]");
});

test("names that are not UTF-8 are searched, among a flood of matches too", async () => {
  const put = (name, content) => writeFileSync(Buffer.from(join(root, "flood", name), "latin1"), content);
  put("z\xe9.pdf", pdf([at(50, 700, "hit")]));
  put("z\xe9.txt", "hit\n");
  expect((await search("flood", "hit", { offset: 200_001 })).join(" ")).toBe(
    "flood/z\\xE9.pdf#page=1 3:hit flood/z\\xE9.txt 1:hit [200,001-200,002 of 200,002 matching lines in 3 files]",
  );
});

test("a huge line with a match at every word is shown", async () => {
  writeFileSync(join(root, "line"), "a ".repeat(4.5e6));
  expect((await search("line", "a"))[1]).toEqual(
    expect.stringMatching(/^1:(a ){100}… \[from column 1 of 9,000,00\d\]$/),
  );
});

test("an engine that was unpacked without its run bit gets it back", async () => {
  const program = join(tempFolder({}), "rg");
  copyFileSync(join(root, ".gitignore"), program);
  chmodSync(program, 0o600);
  expect(statSync(await makeRunnable(program)).mode & 0o100).toBe(0o100);
});
