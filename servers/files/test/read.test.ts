import { execFileSync } from "node:child_process";
import { appendFileSync, readFileSync, truncateSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { binOf, connect, tempFolder } from "@toolroll/core/testing";
import fc from "fast-check";
import { expect, test } from "vitest";
import { latin1, numbered, project, utf16 } from "./project.ts";

const PNG = Buffer.from("89504e470d0a1a0a0000000d49484452", "hex");
const files = await project({
  "three.txt": "1\n2\n3\n",
  "open.txt": "1\n2\n3",
  empty: "",
  "dot.png": PNG,
  "at 9:2": "a\nname",
  "c#/a#b": "a\nb",
});
const read = (args) => files.text("read_file", args);

test.each([
  [{}, "1\n2\n3\n"],
  [{ offset: -1 }, "3\n"],
  [{ offset: -1, path: "open.txt" }, "3"],
  [{ offset: -9 }, "1\n2\n3\n"],
  [{ offset: 0 }, "1\n2\n3\n"],
  [{ offset: -2, line_numbers: true }, "2\t2\n3\t3\n"],
  [{ offset: 2, limit: 1 }, "2\n[lines 2-2 of 3; continue with offset=3]"],
  [{ offset: -3, limit: 2 }, "1\n2\n[lines 1-2 of 3; continue with offset=3]"],
  [{ max_bytes: 5 }, "1\n2\n[lines 1-2 of 3; continue with offset=3]"],
  [{ max_bytes: 1 }, "1\n[bytes 1-1 of line 1 of 3; continue with offset=1 column=2]"],
  [{ path: "empty", offset: -1 }, "[empty file]"],
  [{ path: "three.txt:2-3" }, "2\n3\n"],
  [{ path: "three.txt:2-" }, "2\n3\n"],
  [{ path: "three.txt:2:1:" }, "2\n"],
  [{ path: "three.txt:1-2", limit: 1 }, "1\n[lines 1-1 of 3; continue with offset=2]"],
  [{ path: "three.txt#L1-L2", offset: 2 }, "2\n"],
  [{ path: "three.txt:1", offset: 2 }, "2\n3\n"],
  [{ path: "at 9:2" }, "a\nname"],
  [{ path: "c#/a#b:2" }, "b"],
  [{ path: "three.txt:3", paths: ["open.txt:3-9"] }, "==> three.txt:3 <==\n3\n==> open.txt:3-9 <==\n3\n"],
])("%j", async (args, expected) => expect(await read({ path: "three.txt", ...args })).toBe(expected));

test.each([
  [{ path: "three.txt", offset: 4 }, "offset=4 is past the end: three.txt has 3 lines."],
  [{ path: "three.txt", column: 3 }, "column=3 is past the end of line 1."],
  [{ path: "tree.txt" }, "tree.txt does not exist.\nDid you mean three.txt?"],
  [{ path: "three.txt/x" }, "does not exist"],
  [{ path: "." }, ". is a folder."],
  [{}, "Give path"],
  [{ path: "three.txt:3-2" }, "ends before it starts"],
  [{ path: "three.txt#intro" }, "has no #intro"],
  [{ path: "three.txt", encoding: "klingon" }, "not a known encoding"],
])("%j is refused", async (args, expected) => expect(await files.error("read_file", args)).toContain(expected));

test("a mistyped path suggests its folders' and its own nearest names, or its namesakes, but no secret", async () => {
  const { error } = await project({ "source/deep/parser.go": "", ".env": "" });
  expect(await error("read_file", { path: "sorce/deep/Parser.go" })).toContain("Did you mean source/deep/parser.go?");
  expect(await error("read_file", { path: "parser.go" })).toContain("Did you mean source/deep/parser.go?");
  expect(await error("read_file", { path: "env" })).not.toContain(".env");
});

test.each([
  ["UTF-8 with a BOM", Buffer.from("\ufeffcafé €\r\nb\r\n"), ""],
  ["UTF-16LE", utf16("café €\r\nb\r\n"), "[read as utf-16le]\n"],
  ["UTF-16BE", utf16("café €\r\nb\r\n").swap16(), "[read as utf-16be]\n"],
  [
    "Windows-1252",
    latin1("caf\xe9 \x80\r\nb\r\n"),
    "[read as windows-1252, a guess; if letters look wrong, set encoding]\n",
  ],
])("%s reads as text", async (path, bytes, note) => {
  files.put(path, bytes);
  expect(await read({ path })).toBe(`${note}café €\r\nb\r\n`);
  expect(await read({ path, offset: -1, line_numbers: true })).toMatch(/^2\tb\r\n$/m);
});

test("lines may end in a bare CR, unless some end in LF", async () => {
  files.put("mac", "a\rb\rc\r");
  files.put("progress", `${"1%\r".repeat(20_000)}done\nnext\n`);
  expect(await read({ path: "mac", offset: -2, limit: 1, line_numbers: true })).toBe(
    "2\tb\r[lines 2-2 of 3; continue with offset=3]",
  );
  expect(await read({ path: "progress", offset: 2 })).toBe("next\n");
});

test("an image is an image, another binary its type and size, and a FIFO refused", async () => {
  expect((await files.call("read_file", { path: "dot.png" })).images).toEqual([
    { type: "image", mimeType: "image/png", data: PNG.toString("base64") },
  ]);
  files.put("huge.png", Buffer.concat([PNG, Buffer.alloc(4e6)]));
  files.put("noise", Buffer.from(Array.from({ length: 300_000 }, (_, at) => (at * 7919) % 251)));
  files.put("stray.js", `${numbered(20)}"\0"`);
  expect(await read({ path: "huge.png" })).toBe("[PNG image, 4 MB; not shown: the limit is 3.75 MB]");
  expect(await read({ path: "noise" })).toBe("[binary data, 300 KB; not shown]");
  expect(await read({ path: "stray.js", offset: -1 })).toBe('"\0"');
  execFileSync("mkfifo", [files.at("pipe")]);
  expect(await files.error("read_file", { path: "pipe" })).toBe("pipe is not a regular file.");
});

test("a 2 MB file gives one page", async () => {
  files.put("long.txt", numbered(200_000));
  expect(await read({ path: "long.txt" })).toBe(
    `${numbered(3290)}[lines 1-3,290 of 200,000; continue with offset=3291]`,
  );
});

test("a name is found however its accents and spaces are stored", async () => {
  files.put("re\u0301sume\u0301/cafe\u0301.txt", "nfd");
  files.put("na\xefve.txt", "nfc");
  expect(await read({ path: "r\xe9sum\xe9/caf\xe9.txt" })).toBe("nfd");
  expect(await read({ path: "nai\u0308ve.txt" })).toBe("nfc");
  files.put("Shot at 9.15\u202fAM.txt", "narrow");
  expect(await read({ path: "Shot at 9.15 AM.txt" })).toBe("narrow");
});

test("of several files, a bad one fails alone", async () => {
  const { text, isError, images } = await files.call("read_file", { paths: ["open.txt", "../x", "dot.png", "empty"] });
  expect(isError).toBe(false);
  expect(images).toHaveLength(1);
  expect(text).toMatch(
    /^==> open.txt <==\n1\n2\n3\n==> ..\/x <==\n\[error: .*outside the roots.*\]\n==> dot.png <==\n+==> empty <==\n\[empty file\]\n$/,
  );
  expect(await files.error("read_file", { paths: ["no", "nor"] })).toContain("nor does not exist");
});

test("several files share the budget, and those left over are named", async () => {
  const long = Object.fromEntries(Array.from({ length: 30 }, (_, at) => [`f${at}`, numbered(900)]));
  const { text } = await project({ ...long, short: "whole\n" }, ["--max-output", "3000"]);
  const shared = await text("read_file", { paths: ["f0", "f1", "short"] });
  expect(shared.length).toBeLessThanOrEqual(3000);
  expect(shared).toMatch(/continue with path="f0" offset=(\d{3})\].*continue with path="f1" offset=\1\].*whole\n$/s);
  expect(await text("read_file", { paths: Object.keys(long) })).toMatch(
    /path="f4" offset=\d+\]\n\[files 1-5 of 30; continue with the paths from "f5" on\]$/,
  );
});

test("any part of a 5 GB file is reached in constant memory, the end of a 5 GB line too", async () => {
  const server = await project({ huge: numbered(2000) }, ["--timeout", "170"]);
  truncateSync(server.at("huge"), 5e9);
  appendFileSync(server.at("huge"), "the end\nlast but one\nlast\n");
  const part = (args) => server.text("read_file", { path: "huge", ...args });
  expect(await part({ offset: -2, limit: 1 })).toBe(
    "last but one\n[lines -2 to -2 of a 5 GB file; continue with offset=-1]",
  );
  await sleep(2100);
  expect(await part({ offset: 2003 })).toBe("last\n");
  expect(await part({ offset: 2001, column: 5e9 - numbered(2000).length + 1 })).toBe("the end\nlast but one\nlast\n");
  expect(Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, "utf8"))[1])).toBeLessThan(200_000);
});

test("lines are found across blocks, and afresh once the file has changed", async () => {
  const [plain, wide] = [numbered(100_000), utf16(numbered(100_000).replaceAll("line", "\u0a41\u0100\u0a41"))];
  files.put("plain", plain);
  files.put("wide", wide);
  await sleep(2100);
  for (const line of [100_000, 2, 24_842, 77_777]) {
    for (const path of ["plain", "wide"]) {
      for (const offset of [line, line - 100_001]) {
        expect(await read({ path, offset, limit: 1, line_numbers: true })).toMatch(
          new RegExp(`^${line}\\t\\S+ ${line}\\n`, "m"),
        );
      }
    }
  }
  files.put("plain", plain.replace("line", "\n\n\n\n"));
  expect(await read({ path: "plain", offset: 77_781, limit: 1 })).toMatch(/^line 77777\n/);
});

test("following the continuation lines yields the whole file exactly once", async () => {
  const small = await project({}, ["--max-output", "1000"]);
  const piece = fc.constantFrom(
    "a",
    "\n",
    "\r\n",
    "é",
    "語",
    "😀",
    "\ufeff",
    "\u0a0a",
    "word ".repeat(60),
    "😀".repeat(300),
  );
  const encodings = [Buffer.from, utf16, (text) => utf16(text).swap16(), (text) => Buffer.from(`\ufeff${text}`)];
  const optional = (values) => fc.option(values, { nil: undefined });
  const range = fc.record({
    limit: optional(fc.integer({ min: 1, max: 5 })),
    max_bytes: optional(fc.integer({ min: 1, max: 900 })),
    line_numbers: fc.boolean(),
  });
  await fc.assert(
    fc.asyncProperty(
      fc.array(piece, { maxLength: 25 }),
      fc.constantFrom(...encodings),
      range,
      async (pieces, encode, range) => {
        const content = `x${pieces.join("")}`;
        small.put("file", encode(content));
        // Pages of a byte or two are tried on short files only.
        const max_bytes = range.max_bytes && Math.max(range.max_bytes, content.length >> 4);
        let [whole, next] = ["", {}];
        while (next) {
          const text = await small.text("read_file", { path: "file", ...range, max_bytes, ...next });
          expect(text.length).toBeLessThanOrEqual(1000);
          const notice = /(?:\[lines|\n\[bytes) [^\n]*continue with offset=(\d+)(?: column=(\d+))?\]$/.exec(text);
          const body = text.slice(0, notice?.index).replace(/^\[read as utf-16.e\]\n/, "");
          whole += range.line_numbers ? body.replace(/(?<=^|\n)\d+\t/g, "") : body;
          next = notice && { offset: Number(notice[1]), column: notice[2] && Number(notice[2]) };
        }
        expect(whole).toBe(content);
      },
    ),
    { seed: 3, numRuns: 120 },
  );
});

test("a glob reads the files that it matches, and says what it left out", async () => {
  const root = tempFolder({
    "d/a.txt": "A",
    "d/b.txt": "B",
    "d/e/c.txt": "C",
    "d/.env": "K=1",
    "d/x.log": "X",
    ".gitignore": "*.log",
  });
  const own = await connect(binOf(import.meta.url), [root]);
  const text = await own.text("read_file", { path: "d/*" });
  expect(text).toMatch(/^\[.gitignore hid 1 entry.*\n\[1 secret.*\n==> d\/a.txt <==\nA\n==> d\/b.txt <==\nB\n$/);
  expect(await own.text("read_file", { paths: ["**/c.*"] })).toContain("==> d/e/c.txt <==\nC\n");
  for (const path of ["d/{a,b}.txt", "d/*.txt:1", "d/{a,b}.txt:1"])
    expect(await own.text("read_file", { path })).toMatch(/==> d\/a.txt(:1)? <==\nA\n==> d\/b.txt(:1)? <==\nB\n$/);
  expect(await own.error("read_file", { path: "*.txt" })).toContain("does not exist");
  expect(await own.error("read_file", { path: "../*" })).toContain("--root");
});
