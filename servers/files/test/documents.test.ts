import { execFileSync } from "node:child_process";
import { generateKeyPairSync } from "node:crypto";
import { gzipSync } from "node:zlib";
import { charsetNamed } from "@toolroll/core/encoding";
import { tempFolder } from "@toolroll/core/testing";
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
  SCAN,
  zip,
} from "../../../libs/documents/test/fixtures.js";
import { latin1, project } from "./project.ts";

const TOKEN = `ghp_${"aB3dE5gH7jK9".repeat(3)}`;
const MEMBERS = { "src/a.txt": "1\n2\n3\n", ".env": "A=1", "private/plan": "x" };
const tar = execFileSync("tar", ["-c", "."], { cwd: tempFolder(MEMBERS) });
const report = pdf(Array.from({ length: 200 }, (_, page) => at(50, 700, `Words of page ${page + 1}`)));
const files = await project(
  {
    "report.pdf": report,
    "scan.pdf": pdf([SCAN]),
    "key.pdf": pdf([at(50, 700, TOKEN)]),
    "locked.pdf": LOCKED,
    "terms.docx": docx(
      heading("Scope") +
        paragraph("Some words. ".repeat(30)).repeat(20) +
        heading("Notice") +
        paragraph("90 days") +
        heading("Key") +
        paragraph(TOKEN),
    ),
    "a.zip": zip({ ...MEMBERS, "report.pdf": report, "../.ssh/id_rsa": "x", "in.tar": tar }),
    "a.tar": tar,
    "a.tgz": gzipSync(tar),
    "log.gz": gzipSync("1\n2\n"),
    ".env.gz": gzipSync("A=1"),
    "cut.gz": gzipSync("1\n2\n").subarray(0, 15),
    "locked.zip": zip({ a: "x" }, { flags: 1 }),
    "bomb.zip": zip({ a: "x" }, { size: 4e9 }),
    "liar.zip": zip({ a: "x".repeat(1e6) }, { size: 1 }),
  },
  ["--deny", "/private", "--max-output", "3000"],
);
const read = (path, args = {}) => files.text("read_file", { path, ...args });
const edit = (path, old_text, new_text, args = {}) =>
  files.call("edit_file", { path, edits: [{ old_text, new_text, replace_all: true }], ...args });

test.each([
  ["report.pdf#page=3", "## Page 3\n\nWords of page 3"],
  ["report.pdf#page=199-", "## Page 199\n\nWords of page 199\n\n## Page 200\n\nWords of page 200"],
  ["report.pdf:799", "Words of page 200"],
  ["terms.docx#notice", "# Notice\n\n90 days"],
  ["a.zip#src/a.txt:3", "3\n"],
  ["a.zip#report.pdf#page=2", "## Page 2\n\nWords of page 2"],
  ["a.zip#in.tar#src/a.txt", "1\n2\n3\n"],
  ["a.tgz#./src/a.txt", "1\n2\n3\n"],
  ["log.gz", "1\n2\n"],
])("%s is one part", async (path, text) => expect(await read(path)).toBe(text));

test.each([
  ["report.pdf#page=201", "it has only 200 pages"],
  ["terms.docx#notise", "Did you mean #notice?"],
  ["key.pdf#page=1&image", "holds a secret"],
  ["locked.pdf", "needs a password"],
  ["locked.zip#a", "needs a password"],
  ["bomb.zip#a", "expands to over 256 MB"],
  ["liar.zip#a", "cannot be read"],
  ["cut.gz", "cannot be read"],
  ["a.zip#a.txt", "Did you mean src/a.txt?"],
  ["a.zip#.env", "likely holds secrets"],
  ["a.zip#.ssh/id_rsa", "likely holds secrets"],
  ["a.tgz#src/../.env", "likely holds secrets"],
  [".env.gz", "likely holds secrets"],
  ["a.tar#private/plan", "--deny"],
])("%s is refused", async (path, reason) => expect(await files.error("read_file", { path })).toContain(reason));

test("a long document gives its start and an outline, and its pages lead to the end", async () => {
  expect(await read("terms.docx")).toMatch(
    /^# Scope\n.*\nScope #scope\nNotice #notice\nKey #key\n\[lines 1-\d+ of 49; continue/s,
  );
  let [whole, offset] = ["", 1];
  while (offset) {
    const text = await read("report.pdf", { offset });
    [whole, offset] = [whole + text, Number(/offset=(\d+)\]$/.exec(text)?.[1])];
  }
  expect(whole).toContain("[200 pages; add #page=3");
  expect(whole.match(/(?<=Words of page )\d+/g).map(Number)).toEqual(
    Array.from({ length: 200 }, (_, page) => page + 1),
  );
});

test.each(["scan.pdf", "report.pdf#page=2&image"])("%s comes as an image", async (path) => {
  expect((await files.call("read_file", { path })).images).toMatchObject([
    { mimeType: "image/jpeg", data: expect.stringMatching(/^\/9j\//) },
  ]);
});

test("a bad document costs no other, and a secret in a good one is masked", async () => {
  const text = await files.text("read_file", { paths: ["locked.pdf", "terms.docx#key"] });
  expect(text).toMatch(/needs a password.*# Key\n\n\S/s);
  expect(text).not.toContain(TOKEN);
});

test.each(["a.tar", "a.tgz", "a.zip#src", "a.zip#in.tar#src"])("%s is listed without its secrets", async (path) => {
  const [, ...rows] = (await files.text("list_files", { path })).split("\n");
  expect(rows).toEqual([...(path.includes("#") ? [] : ["[2 secret or denied paths left out]"]), "src/a.txt\t6"]);
});

test("a glob narrows an archive's list", async () => {
  expect(await files.text("list_files", { path: "a.zip", glob: "*.pdf" })).toMatch(/\]\nreport.pdf\t\d+$/);
});

test.each(["report.pdf", "terms.docx"])("%s refuses an edit", async (path) => {
  expect(await edit(path, "Words", "x")).toMatchObject({
    isError: true,
    text: expect.stringContaining("is a conversion"),
  });
});

const first = codeCell(["a = 1\n", "print(a)"], [{ text: "a = 1" }]);
const second = codeCell("b = 2\n");

test.each([
  ["a = 1\nprint", 'a = "é\\"\nshow', [{ ...first, source: ['a = "é\\"\n', "show(a)"] }, second]],
  ["2", "3", [first, { ...second, source: "b = 3\n" }]],
  ["b = 2", "b = 3", [first, { ...second, source: "b = 3\n" }]],
  [
    "[cell 2: code]",
    "[cell: markdown]\n# Next\n\n[cell 2: code]",
    [first, { cell_type: "markdown", metadata: {}, source: ["# Next"] }, second],
  ],
  ["[cell 1: code]\na = 1\nprint(a)\n\n", "", [second]],
  ["[cell 1: code]\na = 1\nprint(a)", "", [second]],
  ["[cell 2: code]\nb = 2\n", "", [first]],
  ["b = 2\n", "b = 2\n\n\n[cell: code]\nc", [first, second, codeCell(["c"])]],
])("a notebook is edited as it is shown: %#", async (oldText, newText, cells) => {
  const odd = (json) => json.replace('"nbformat": 4', '"nbformat":4.0').replaceAll("\n", "\r\n");
  files.put("n.ipynb", odd(notebook([first, second])));
  expect(await edit("n.ipynb", oldText, newText)).toMatchObject({ isError: false });
  expect(await read("n.ipynb", { raw: true })).toBe(odd(notebook(cells)));
});

test.each([
  ["cell|code|2", "3", [codeCell('3 = "a"'), codeCell("3")]],
  ['= "a"', "+= 1", [codeCell("cell += 1"), codeCell("2")]],
  ["^", "#", [codeCell('#cell = "a"'), codeCell("#2")]],
])("a replace of %s changes only the source of a notebook's cells", async (pattern, replacement, cells) => {
  files.put("r.ipynb", notebook([codeCell('cell = "a"'), codeCell("2")]));
  await files.text("replace_text", { path: "r.ipynb", pattern, replacement });
  expect(String(files.bytes("r.ipynb"))).toBe(notebook(cells));
});

test.each(["report.pdf", "terms.docx", "kept.ipynb"])("text is not written over %s", async (path) => {
  files.put("kept.ipynb", notebook([first]));
  const before = files.bytes(path);
  files.put(`copy-${path}`, before);
  const args = { path: `copy-${path}`, content: "[cell 1: code]", overwrite: true };
  expect(await files.error("write_file", args)).toContain("would destroy it");
  expect(files.bytes(`copy-${path}`)).toEqual(before);
});

test("a long output is cut after it is masked, and comes whole with its cell", async () => {
  const key = generateKeyPairSync("rsa", { modulusLength: 1024 }).privateKey.export({ type: "pkcs8", format: "pem" });
  const text = `${"word ".repeat(100)}middle\n${"word ".repeat(100)}\n${key}`;
  files.put("long.ipynb", notebook([codeCell("x", [{ text }]), codeCell("y", [{ text }])]));
  const shown = await read("long.ipynb");
  expect(shown).toMatch(/word\n\[… \d+ characters left out; #cell=2 has all …\]\n/);
  expect(shown).not.toContain(key.split("\n").at(-4));
  expect(await read("long.ipynb#cell=1")).toContain("middle");
});

const sjis = await charsetNamed("shift_jis");

test("an edit splits no character, and keeps the bytes that have two spellings or none", async () => {
  const file = (letter) =>
    Buffer.concat([sjis.encode(`// アカウントの設定です\n${letter}=ア`), Buffer.of(0x87, 0x90, 10)]);
  files.put("ja.c", file("A"));
  expect(await edit("ja.c", "A", "B")).toMatchObject({ text: expect.stringContaining("read as shift_jis") });
  expect(files.bytes("ja.c")).toEqual(file("B"));
});

test.each([
  ["split a character", sjis.encode("ア A\n"), "A", "B", "shift_jis", sjis.encode("ア B\n")],
  ["write a wrong one", latin1("caf\xe9\n"), "caf", "č", "windows-1250", latin1("\xe8\xe9\n")],
  ["write one that it could get wrong", latin1("caf\xe9\n"), "caf", "è", "latin1", latin1("\xe8\xe9\n")],
])("where a guess would %s, an edit needs the encoding", async (_, before, oldText, newText, encoding, after) => {
  files.put("short", before);
  expect(await edit("short", oldText, newText)).toMatchObject({ isError: true });
  expect(await edit("short", oldText, newText, { encoding })).toMatchObject({ isError: false });
  expect(files.bytes("short")).toEqual(after);
});

test("a long line in GBK is paged between its characters", async () => {
  const line = `x${"计算订单总价".repeat(400)}`;
  files.put("zh", (await charsetNamed("gbk")).encode(line));
  const start = await read("zh");
  const rest = await read("zh", { column: Number(/column=(\d+)/.exec(start)[1]) });
  expect(start.split("\n")[1] + rest.split("\n")[1]).toBe(line);
});

test("paragraphs that documents share come once, and one that differs by a figure stays", async () => {
  const terms = (days) =>
    ["Goods remain ours until paid. ".repeat(5), "Report damage at once. ".repeat(5), `Pay in ${days} days.`].map(
      (text) => text.trim(),
    );
  const quote = (name, days) => docx([name, ...terms(days)].map((text) => paragraph(text)).join(""));
  const own = await project({ "a.docx": quote("Alder", 14), "b.docx": quote("Birch", 30) });
  expect(await own.text("read_file", { path: "*.docx" })).toBe(
    `==> a.docx <==\nAlder\n\n${terms(14).join("\n\n")}\n==> b.docx <==\nBirch\n\n[2 paragraphs as in a.docx, from "Goods remain ours until paid. "]\n\nPay in 30 days.\n`,
  );
});
