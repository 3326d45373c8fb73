import { execFileSync } from "node:child_process";
import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { binOf, connect, tempFolder } from "@toolroll/core/testing";
import { expect, test } from "vitest";

const bin = binOf(import.meta.url);
const outer = tempFolder({
  ".gitignore": "*\n{a\n",
  "outside/x.txt": "token outside",
  "app/.gitignore": "dist/\n[z-a]\n*.log\n",
  "app/.git/config": "token git",
  "app/.env": "token secret",
  "app/keys/id_rsa": "token secret",
  "app/private/plan.txt": "token secret",
  "app/.github/ci.yml": "token: ci\n",
  "app/a.go": "package a\n\nfunc Token(token int) {\n\treturn tokens\n}\n",
  "app/run.log": "token log",
  "app/sub/.gitignore": "!kept.log\ngen.py\n",
  "app/sub/deep/b.py": "token = 1\r\nend\r\n",
  "app/sub/deep/gen.py": "token generated",
  "app/sub/deep/kept.log": "token kept",
  "app/sub/deep/dist/out.py": "token built",
  "app/data.bin": "\0\x01\x02\x03token",
});
const root = join(outer, "app");
symlinkSync("../outside", join(root, "out"));
symlinkSync(".env", join(root, "harmless"));
execFileSync("mkfifo", [join(root, "pipe")]);
const server = await connect(bin, [root, "--deny", "private"]);
const search = (args) => server.text("search_code", args);
const filesOf = async (args) =>
  (await search({ pattern: "token", output: "files", ...args })).split("\n").slice(0, -1).join(" ");

test("matches come by file, in order, with totals", async () => {
  expect(await search({ pattern: "token" })).toMatchInlineSnapshot(`
    ".github/ci.yml
    1:token: ci
    a.go
    3:func Token(token int) {
    4:	return tokens
    sub/deep/b.py
    1:token = 1
    sub/deep/kept.log
    1:token kept
    [5 matching lines in 4 files]"
  `);
  expect(await search({ pattern: "token", output: "count", limit: 2 })).toBe(
    ".github/ci.yml:1\na.go:2\n[files 1-2 of 4, with 5 matching lines; continue with offset=3]",
  );
});

test.each([
  [{ pattern: "Token" }, "3:func Token(token int) {"],
  [{ pattern: "TOKENS", ignore_case: true }, "4:\treturn tokens"],
  [{ pattern: "token", word: true }, "3:func Token(token int) {"],
  [{ pattern: "(token int)", literal: true }, "3:func Token(token int) {"],
  [{ pattern: "(?<=return )token" }, "4:\treturn tokens"],
  [{ pattern: "-x|package" }, "1:package a"],
  [{ pattern: "int.*return", multiline: true }, "3:func Token(token int) {\n4:\treturn tokens"],
  [{ pattern: "package|^}", context: 1 }, "1:package a\n2-\n--\n4-\treturn tokens\n5:}"],
  [{ pattern: "= 1$", path: "sub" }, "1:token = 1"],
  [{ pattern: "1\\r$", path: "sub" }, "1:token = 1"],
  [{ pattern: "1[\\r\\n]+end", path: "sub" }, "1:token = 1\n2:end"],
  [{ pattern: "a[ \\n]+func" }, "1:package a\n2:\n3:func Token(token int) {"],
  [{ pattern: "1\\nend", path: "sub" }, "1:token = 1\n2:end"],
  [{ pattern: "= 1\nend", path: "sub", literal: true }, "1:token = 1\n2:end"],
])("%j", async (args, rows) => {
  expect((await search({ path: "a.go", ...args })).split("\n").slice(1, -1).join("\n")).toBe(rows);
});

test("an invalid regex is searched as text, and the result says so", async () => {
  expect(await search({ pattern: "Token(token" })).toBe(
    "[searched as literal text, since it is not a valid regex: unclosed group]\na.go\n3:func Token(token int) {\n[1 matching line in 1 file]",
  );
});

test("a regex that only PCRE2 takes is text if that is found, and else a regex", async () => {
  const { text } = await connect(bin, [tempFolder({ a: "go func() {\nfunc {\ntype T struct {\n" })]);
  expect(await text("search_code", { pattern: "func() {" })).toMatch(/^\[searched as literal.*\na\n1:go func.*\n\[1 /);
  expect(await text("search_code", { pattern: "\\w struct {" })).toMatch(/^\[searched as a PCRE2 regex\]\na\n3:type/);
});

test("no match suggests what to loosen, and a bad path or offset is explained", async () => {
  expect(await search({ pattern: "f(x)" })).toMatch(/^No matches.*literal=true, or ignore_case=true, or all=true/);
  expect(await server.error("search_code", { pattern: "x", path: "sub/dep" })).toContain("Did you mean sub/deep?");
  expect(await server.error("search_code", { pattern: "token", offset: 6 })).toContain("finds 5 matching lines");
});

test.each([
  [{ glob: "*.py" }, "sub/deep/b.py"],
  [{ glob: "*.{go,log}" }, "a.go sub/deep/kept.log"],
  [{ glob: "!*.{go,yml}" }, "sub/deep/b.py sub/deep/kept.log"],
  [{ glob: "sub/**/*.py" }, "sub/deep/b.py"],
  [{ glob: "deep/" }, "sub/deep/b.py sub/deep/kept.log"],
  [{ glob: "!deep" }, ".github/ci.yml a.go"],
  [{ glob: "!sub/deep/" }, ".github/ci.yml a.go"],
  [{ glob: "!**/app/**" }, ".github/ci.yml a.go sub/deep/b.py sub/deep/kept.log"],
  [{ glob: "/*.go" }, "a.go"],
  [{ glob: "sub/deep/**" }, "sub/deep/b.py sub/deep/kept.log"],
  [{ glob: "sub/deep/dist/*" }, ""],
  [{ glob: "sub/deep/dist/*", all: true }, "sub/deep/dist/out.py"],
  [{ glob: "sub/" }, "sub/deep/b.py sub/deep/kept.log"],
  [{ glob: "deep/*.py", path: "sub" }, "sub/deep/b.py"],
  [{ glob: "**" }, ".github/ci.yml a.go sub/deep/b.py sub/deep/kept.log"],
  [{ glob: "*.py", all: true }, "sub/deep/b.py sub/deep/dist/out.py sub/deep/gen.py"],
  [{ path: "sub/deep" }, "sub/deep/b.py sub/deep/kept.log"],
  [{ path: "sub/deep/dist" }, "sub/deep/dist/out.py"],
  [{ path: "run.log" }, "run.log"],
])("%j searches the right files", async (args, expected) => expect(await filesOf(args)).toBe(expected));

test.each(["**", ".env", "**/.*", "id_rsa", "private/**", "../**", "out/**", "harmless", "!x", `${outer}/**`])(
  "the glob %s reveals nothing hidden, not even as a count",
  async (glob) => {
    for (const output of ["matches", "files", "count"]) {
      const pattern = "token (secret|outside|git)";
      expect(await search({ pattern, glob, output, all: true })).toMatch(/^No matches/);
    }
  },
);

test.each([
  ["..", "outside the roots"],
  ["out", "outside the roots"],
  [".env", "--allow-secret"],
  ["harmless", "--allow-secret"],
  ["private", "--deny"],
  ["pipe", "not a regular file"],
])("the path %s is refused", async (path, reason) => {
  expect(await server.error("search_code", { pattern: "token", path })).toContain(reason);
});

test("a root inside a repository takes its rules", async () => {
  const files = { "web/a": "x", "web/gen": "x", "web/dist/b": "x", beside: "x" };
  const top = tempFolder({ ...files, ".git/HEAD": "", ".gitignore": "dist/\n/web/gen\n" });
  const { text } = await connect(bin, [join(top, "web")]);
  expect(await text("search_code", { pattern: "x" })).toBe("a\n1:x\n[1 matching line in 1 file]");
});

test.each([
  ["longer than 5000 characters", { pattern: "a".repeat(5001) }],
  ["100", { pattern: "a", context: 101 }],
  ["1000", { pattern: "a", glob: "*".repeat(1001) }],
])("past a limit, the refusal says: %s", async (message, args) => {
  expect(await server.error("search_code", args)).toContain(message);
});

test("the longest pattern is searched, in letters that have two spellings", async () => {
  expect(await search({ pattern: "\ud55c".repeat(5000) })).toMatch(/^No matches/);
});

test("every root is searched once", async () => {
  const [first, second] = [tempFolder({ "in/a": "x" }), tempFolder({ b: "x" })];
  const { text } = await connect(bin, [first, second, join(first, "in")]);
  expect(await text("search_code", { pattern: "x" })).toBe(
    `in/a\n1:x\n${second}/b\n1:x\n[2 matching lines in 2 files]`,
  );
});

test("a limit of 10 among 1,000 matching files gives 10 lines and the totals", async () => {
  const many = Object.fromEntries(Array.from({ length: 1000 }, (_, at) => [`${1000 + at}.txt`, "hit\n".repeat(30)]));
  const { text } = await connect(bin, [tempFolder(many)]);
  const rows = Array.from({ length: 10 }, (_, at) => `${at + 1}:hit\n`).join("");
  expect(await text("search_code", { pattern: "hit", limit: 10 })).toBe(
    `1000.txt\n${rows}[1-10 of 30,000 matching lines in 1,000 files; continue with offset=11]`,
  );
});

test("a match in a minified file comes in a window", async () => {
  const { text } = await connect(bin, [
    tempFolder({ "min.js": `${"語;".repeat(500_000)}needle()${"語".repeat(500_000)}\n` }),
  ]);
  expect(await text("search_code", { pattern: "needle" })).toBe(
    `min.js\n1:…${"語;".repeat(15)}needle()${"語".repeat(44)}… [from column 1999941 of 3,500,008]\n[1 matching line in 1 file]`,
  );
});

test("accents match however they are stored", async () => {
  const { text } = await connect(bin, [tempFolder({ a: "caf\xe9\ncafe\u0301\ncafe\n" })]);
  for (const pattern of ["caf\xe9", "CAFE\u0301+$"]) {
    expect(await text("search_code", { pattern, ignore_case: true, output: "count" })).toMatch(/^a:2\n/);
  }
});

test("Windows-1252 is searched as text, and no byte of UTF-8 is taken for it", async () => {
  const legacy = Buffer.from("le caf\xe9 co\xfbte 3 \x80\n", "latin1");
  const folder = tempFolder({ a: "café\n", b: legacy, c: "café\n", d: "caf锅 — é\n", "e.pem": legacy });
  const { text } = await connect(bin, [folder]);
  const note = "[1 file read as windows-1252, a guess that encoding overrides: b]\n";
  const expected = "a\n1:café\nb\n1:le café coûte 3 €\nc\n1:café\n[3 matching lines in 3 files]";
  expect(await text("search_code", { pattern: "CAFÉ", ignore_case: true })).toBe(note + expected);
  for (const pattern of ["€", "co[uû]te", "le.*3", "le .+te"]) {
    expect(await text("search_code", { pattern, output: "files" })).toBe(`${note}b\n[1 matching line in 1 file]`);
  }
  for (const pattern of ["©", "^caf[[:digit:].*]"])
    expect(await text("search_code", { pattern })).toMatch(/^No matches/m);

  // With this many matches, the page is fetched anew.
  writeFileSync(`${folder}/b`, Buffer.concat(Array(3000).fill(legacy)));
  expect(await text("search_code", { pattern: "café", offset: 3001 })).toBe(
    `${note}b\n3000:le café coûte 3 €\nc\n1:café\n[3,001-3,002 of 3,002 matching lines in 3 files]`,
  );
});

test("a miss with grep's spelling of alternatives names ripgrep's", async () => {
  const { text } = await connect(bin, [tempFolder({ a: "hit\n" })]);
  expect(await text("search_code", { pattern: "hit\\|miss" })).toContain("Try | for grep's \\|");
});

test("files are counted where there is no temporary folder", async () => {
  const folder = tempFolder({ a: "hit\n" });
  const { text } = await connect(bin, [folder], { env: { TMPDIR: `${folder}/missing` } });
  expect(await text("search_code", { pattern: "hit", output: "count" })).toBe("a:1\n[1 matching line in 1 file]");
});

test("other encodings and odd names are shown readably", async () => {
  const folder = tempFolder({
    "-dash": Buffer.from("\ufeffhit café\r\n", "utf16le"),
    "12:new\nline": Buffer.from("hit caf\xe9 \x80\n", "latin1"),
  });
  writeFileSync(Buffer.concat([Buffer.from(`${folder}/z`), Buffer.of(0xff)]), "hit\n");
  const { text } = await connect(bin, [folder]);
  expect(await text("search_code", { pattern: "hit" })).toBe(
    '[1 file read as windows-1252, a guess that encoding overrides: "12:new\\nline"]\n-dash\n1:hit café\n"12:new\\nline"\n1:hit café €\nz\\xFF\n1:hit\n[3 matching lines in 3 files]',
  );
});

test("files whose matches read the same are shown once, and named", async () => {
  const line = 'import { formatPrice, formatDate } from "@shop/formats";\n';
  const files = {
    "src/a.ts": line,
    "src/b.ts": line,
    "src/c.ts": `\n${line}`,
    "src/d.ts": "formatPrice(1);\n",
    "src/e.ts": line,
  };
  const own = await connect(bin, [tempFolder(files)]);
  expect(await own.text("search_code", { pattern: "formatPrice" })).toBe(
    `src/a.ts\n1:${line}[the same in 3 more files: src/{b.ts,c.ts:2,e.ts}]\nsrc/d.ts\n1:formatPrice(1);\n[5 matching lines in 5 files]`,
  );
});

test.each([
  [{ after: 1 }, "3:hit\n4-d\n--\n7:hit\n8-h"],
  [{ after: 0, context: 1 }, "2-b\n3:hit\n--\n6-f\n7:hit"],
  [{ after: 2, context: 1 }, "2-b\n3:hit\n4-d\n5-e\n6-f\n7:hit\n8-h"],
])("%j gives the lines after a match", async (args, rows) => {
  const own = await connect(bin, [tempFolder({ a: "a\nb\nhit\nd\ne\nf\nhit\nh\n" })]);
  expect(await own.text("search_code", { pattern: "hit", ...args })).toBe(`a\n${rows}\n[2 matching lines in 1 file]`);
});

test("files are not called the same if their matches lie differently, or are masked", async () => {
  const long = "TODO: mend this one before the next release goes out\n";
  const apart = Object.fromEntries([1, 2, 3, 4].map((gap) => [`${gap}.txt`, long + "\n".repeat(gap) + long]));
  const tokens = Object.fromEntries(
    [..."abcd"].map((end) => [`${end}.js`, `const first = "ghp_${"aB3dE5gH7jK9".repeat(3).slice(1)}${end}";\n`]),
  );
  const own = await connect(bin, [tempFolder({ ...apart, ...tokens })]);
  for (const pattern of ["TODO", "first"])
    expect(await own.text("search_code", { pattern })).toMatch(/^(?!.*the same).* in 4 files\]$/s);
});

test("wide context makes a page of fewer matches, unless limit asks for more", async () => {
  const own = await connect(bin, [tempFolder({ a: `hit\n${"x\n".repeat(20)}`.repeat(30) })]);
  expect(await own.text("search_code", { pattern: "hit", context: 7 })).toMatch(/\[1-10 of 30 .*offset=11\]$/);
  expect(await own.text("search_code", { pattern: "hit", context: 7, limit: 30 })).toMatch(
    /\[30 matching lines in 1 file\]$/,
  );
});
