import { chmodSync, chownSync, linkSync, lstatSync, statSync, symlinkSync } from "node:fs";
import { connect } from "@toolroll/core/testing";
import fc from "fast-check";
import { expect, test } from "vitest";
import { bin, latin1, numbered, project, utf16 } from "./project.ts";

const files = await project();
const edit = (path, old_text, new_text, more = {}) =>
  files.call("edit_file", { path, edits: [{ old_text, new_text, ...more }] });
const preview = (old_text, new_text, more = {}) =>
  files.text("edit_file", { path: "file", edits: [{ old_text, new_text, ...more }], dry_run: true });

test("20 concurrent edits to one file all land", async () => {
  files.put("busy", numbered(20));
  await Promise.all(Array.from({ length: 20 }, (_, at) => edit("busy", `line ${at + 1}\n`, `done ${at + 1}\n`)));
  expect(files.read("busy")).toBe(numbered(20).replaceAll("line", "done"));
});

test("concurrent edits from several servers all land", async () => {
  files.put("shared", numbered(24));
  const servers = await Promise.all([1, 2, 3].map(() => connect(bin, [files.root, "--allow-write"])));
  const edits = Array.from({ length: 24 }, (_, at) => [{ old_text: `line ${at + 1}\n`, new_text: `done ${at + 1}\n` }]);
  await Promise.all(edits.map((edits, at) => servers[at % 3].text("edit_file", { path: "shared", edits })));
  expect(files.read("shared")).toBe(numbered(24).replaceAll("line", "done"));
});

test.each([
  ["CRLF", "a\r\nb\r\nc\r\n", "a\nb", "a\nx\ny", "a\r\nx\r\ny\r\nc\r\n"],
  ["CRLF, quoted with it", "a\r\nb\r\n", "a\r\nb", "x\ny", "x\r\ny\r\n"],
  ["CRLF, on an open last line", "a\r\nb", "b", "b\nc", "a\r\nb\r\nc"],
  ["CRLF, from a line's end", "a\r\nb\r\n", "\nb", "", "a\r\n"],
  ["LF, quoted with CRLF", "a\nb\n", "a\r\nb", "x\r\ny", "x\ny\n"],
  ["mixed line ends", "a\r\nb\nc\r\nd\n", "a\nb\nc\nd", "a\nb\nC\nd", "a\r\nb\nC\r\nd\n"],
  ["a long CRLF file", `${"a\r\n".repeat(1e5)}b\r\n`, "a\nb", "c\nd", `${"a\r\n".repeat(1e5 - 1)}c\r\nd\r\n`],
  ["CR", "a\rb\rc\r", "a\nb", "x\ny", "x\ry\rc\r"],
  ["a change of line end", "a\r\nb\r\n", "a\r\n", "a\n", "a\nb\r\n"],
  ["a BOM", "\ufeffa\n", "a", "é", "\ufeffé\n"],
  ["UTF-16LE", utf16("é\r\nb\r\n"), "é\nb", "😀\nc", utf16("😀\r\nc\r\n")],
  ["UTF-16BE", utf16("é\r\nb\r\n").swap16(), "é\nb", "😀\nc", utf16("😀\r\nc\r\n").swap16()],
  ["Windows-1252", latin1("caf\xe9 \x93q\x94 \x81"), "café “q”", "thé “q”", latin1("th\xe9 \x93q\x94 \x81")],
  [
    "Windows-1252 that is partly valid UTF-8",
    latin1("\x84gro\xdf\x93 \xfc"),
    "groß",
    "Fuß",
    latin1("\x84Fu\xdf\x93 \xfc"),
  ],
  ["a stray byte in UTF-8", latin1("\xc3\xa9 \xff a"), "é", "è", latin1("\xc3\xa8 \xff a")],
  ["accents stored apart", "cafe\u0301 x", "caf\xe9", "tea", "tea x"],
  ["dollar signs", "a b", "b", "$$1 $& $` $'", "a $$1 $& $` $'"],
  ["everything", "a", "a", "", ""],
  [
    "spaces for tabs",
    "def f():\n\tif x:\n\t\ty()\n",
    "    if x:\n        y()",
    "    if x:\n        if z:\n            y()\n    w()",
    "def f():\n\tif x:\n\t\tif z:\n\t\t\ty()\n\tw()\n",
  ],
  [
    "tabs for spaces, in CRLF",
    "a:\r\n  b:\r\n    c\r\n",
    "\tb:\n\t\tc\n",
    "\tb:\n\t\td\n\t\te\n",
    "a:\r\n  b:\r\n    d\r\n    e\r\n",
  ],
  ["a dedented block", "x:\n    a\n    b\n", "a\nb", "a\nif c:\n    b", "x:\n    a\n    if c:\n        b\n"],
  ["blank lines first, with spaces for tabs", "\tb\n \n\tb", "\n  b", "\n  c", "\tb\n \n\tc"],
  ["trailing spaces", "a  \nb\nc \n", "a\nb\nc\n", "a\nB\nc\n", "a  \nB\nc \n"],
  ["lines to delete, with spaces for tabs", "a\n\tb\n\tc\nd\n", "  b\n  c\n", "", "a\nd\n"],
])("%s", async (_, before, oldText, newText, after) => {
  files.put("file", before);
  expect(await edit("file", oldText, newText)).toMatchObject({ isError: false });
  expect(files.bytes("file").toString("latin1")).toBe(Buffer.from(after).toString("latin1"));
});

test.each([
  ["twice", "x\ny\nx\n", "x", "z", "old_text occurs 2 times, at lines 1, 3.\nAdd the lines around"],
  ["overlapping itself", "aaa", "aa", "b", "occurs 2 times, at line 1."],
  ["twice, with different line ends", "a\nb\na\r\nb\r\n", "a\nb", "z", "at lines 1, 3."],
  ["in too many places", "x".repeat(2e6), "x", "z", "occurs more than 1,000,000 times"],
  ["empty", "x", "", "z", "old_text is empty"],
  [
    "twice, with spaces for tabs",
    "\tx\ny\n\t\tx\n",
    "    x",
    "    z",
    "With other indentation, old_text occurs 2 times, at lines 1, 3.",
  ],
  [
    "with indentation that does not map",
    "\ta\n\t\tb\n\tc\n",
    "  a\n  b\n  c",
    "  z",
    "does not map onto the file's. The nearest text is at line 1",
  ],
  ["with a new indentation that is ambiguous", "\ta\n\tb\n", "a\nb", "a\n    c\nb", "does not map"],
  [
    "one word off",
    `${numbered(9)}\treturn total + tax\n}\n`,
    "return total + fee",
    "z",
    "The nearest text is at line 10:\n\treturn total + tax",
  ],
  ["with a space for a no-break space", "costs 5\xa0euros", "costs 5 euros", "z", "invisible character U+00A0"],
  ["like nothing", "abc", "something else", "z", "not found, nor anything like it"],
  ["beyond the file's encoding", latin1("caf\xe9"), "caf", "語", 'windows-1252, which cannot hold "語"'],
  ["for half a character", "a", "a", "\ud83d", "cannot hold"],
  ["in a binary", Buffer.of(0, 1, 2, 97), "a", "b", "cannot be changed as text"],
])("old_text %s is refused", async (_, before, oldText, newText, message) => {
  files.put("file", before);
  expect(await edit("file", oldText, newText)).toMatchObject({ isError: true, text: expect.stringContaining(message) });
  expect(files.bytes("file").equals(Buffer.from(before))).toBe(true);
});

test("edits apply in order, all or none, and a dry run only shows them", async () => {
  files.put("file", numbered(9));
  const edits = [
    { old_text: "line 2\n", new_text: "two\nand a half\n" },
    { old_text: "a half", new_text: "a bit" },
    { old_text: "line 8\n", new_text: "" },
  ];
  expect(await files.error("edit_file", { path: "file", edits: [...edits, edits[2]] })).toContain(
    "file is unchanged. Edit 4 of 4:",
  );
  const preview = await files.text("edit_file", { path: "file", edits, dry_run: true });
  expect(files.read("file")).toBe(numbered(9));
  expect(preview).toMatchInlineSnapshot(`
    "Would edit file: 3 replacements.
    @@ -1,3 +1,4 @@
     line 1
    -line 2
    +two
    +and a bit
     line 3
    @@ -7,3 +8,2 @@
     line 7
    -line 8
     line 9"
  `);
  expect(await files.text("edit_file", { path: "file", edits })).toBe("Edited file: 3 replacements, at lines 2, 9.");
  expect(files.read("file")).toBe(numbered(9).replace("line 2", "two\nand a bit").replace("line 8\n", ""));
});

test("the diff shows a change to the last newline", async () => {
  files.put("file", "a\n");
  expect(await preview("a\n", "a")).toContain("\n-a\n+a\n\\ No newline at end of file");
});

test("the diff stays short for many replacements, and for a minified file", async () => {
  files.put("file", numbered(50_000));
  const diff = await preview("line", "row", { replace_all: true });
  await edit("file", "line", "row", { replace_all: true });
  expect(diff).toMatch(/^Would edit file: 50,000 replacements\..{1000,32000}\[the rest of the diff is left out.*\]$/s);
  expect(files.read("file")).toBe(numbered(50_000).replaceAll("line", "row"));
  files.put("file", `${"a;".repeat(1e5)}old();${"b;".repeat(1e5)}`);
  expect(await preview("old", "young")).toMatch(/\n-….{60}old.{177}…\n\+….{60}young.{175}…$/);
});

test("edits far apart in a large file all land, and an error still names its lines", async () => {
  files.put("file", numbered(200_000));
  const edits = [190_000, 5, 100_000].map((line) => ({
    old_text: `line ${line}\nline ${line + 1}\n`,
    new_text: "gone\n",
  }));
  expect(
    await files.error("edit_file", {
      path: "file",
      edits: [{ old_text: "line 15000\n", new_text: "line 190000\nline 190001\n" }, ...edits],
    }),
  ).toContain("at lines 15000, 190001.");
  expect(await files.text("edit_file", { path: "file", edits })).toContain("at lines 5, 99999, 189998.");
  expect(
    files.read("file") === edits.reduce((text, edit) => text.replace(edit.old_text, edit.new_text), numbered(200_000)),
  ).toBe(true);
});

test("mode, owner, hard links and symlinks are kept", async () => {
  for (const name of ["script", "linked"]) {
    files.put(name, "one two three");
    if (process.getuid() === 0) chownSync(files.at(name), 1234, 5678);
    chmodSync(files.at(name), 0o2755);
  }
  linkSync(files.at("linked"), files.at("twin"));
  symlinkSync("script", files.at("alias"));
  const { mode, uid, gid } = statSync(files.at("script"));
  await edit("alias", "two", "2");
  await edit("linked", "two", "twenty-two");
  await edit("twin", "one ", "");
  expect(["script", "linked", "twin"].map(files.read)).toEqual(["one 2 three", "twenty-two three", "twenty-two three"]);
  expect(statSync(files.at("script"))).toMatchObject({ mode, uid, gid });
  expect(statSync(files.at("linked"))).toMatchObject({ mode, uid, gid, nlink: 2 });
  expect(lstatSync(files.at("alias")).isSymbolicLink()).toBe(true);
});

test("an edit changes only its span", async () => {
  const kinds = [
    {
      encode: (text) => Buffer.from(`ééééééééééééé${text}`),
      junk: ["語", "😀", "\ufeff"],
      tail: Buffer.of(0xff, 0xc3),
    },
    { encode: (text) => latin1(`\xe9 ${text}`), junk: ["\x81 ", "\xff"], tail: Buffer.of(), encoding: "latin1" },
    { encode: utf16, junk: ["\ud800", "\u0a0d", "😀"], tail: Buffer.of(7) },
    { encode: (text) => utf16(text).swap16(), junk: ["\udc00", "\u0d0a"], tail: Buffer.of() },
  ];
  const text = (...pieces) => fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((chosen) => chosen.join(""));
  const cases = fc.constantFrom(...kinds).chain((kind) => {
    const [around, within] = [text("a", " ", "\t", "\n", "\r\n", "\r", ...kind.junk), text("b", "é", " ", "\n", "$&")];
    return fc.tuple(fc.constant(kind), fc.constantFrom("\n", "\r\n"), around, within, within, around);
  });
  await fc.assert(
    fc.asyncProperty(cases, async ([{ encode, tail, encoding }, eol, before, old, now, after]) => {
      const fileWith = (span) =>
        Buffer.concat([encode(`${before}<${span.replaceAll("\n", eol)}>${eol}${after}`), tail]);
      files.put("file", fileWith(old));
      const edits = [{ old_text: `<${old}>`, new_text: `<${now}>` }];
      expect(await files.call("edit_file", { path: "file", edits, encoding })).toMatchObject({ isError: false });
      expect(files.bytes("file")).toEqual(fileWith(now));
    }),
    { seed: 3, numRuns: 150 },
  );
});

test("a run of edits gives what replacing one by one gives, and its diff leads there too", async () => {
  const text = (minLength) =>
    fc.array(fc.constantFrom("a", "b", "c", "\n"), { minLength, maxLength: 3 }).map((chosen) => chosen.join(""));
  await fc.assert(
    fc.asyncProperty(
      fc.array(text(1), { maxLength: 15 }),
      fc.array(fc.tuple(text(1), text(0)), { maxLength: 8 }),
      async (pieces, pairs) => {
        const before = `${pieces.join("")}.\n`;
        let after = before;
        const edits = [{ old_text: ".", new_text: "!" }];
        after = after.replace(".", "!");
        for (const [old_text, new_text] of pairs) {
          if (!after.includes(old_text) || !after.replaceAll(old_text, new_text).endsWith("\n")) continue;
          after = after.replaceAll(old_text, new_text);
          edits.push({ old_text, new_text, replace_all: true });
        }
        files.put("file", before);
        const diff = await files.text("edit_file", { path: "file", edits, dry_run: true });
        await files.text("edit_file", { path: "file", edits });
        expect(files.read("file")).toBe(after);
        const lines = before.split("\n");
        for (const hunk of diff.split("\n@@ ").slice(1)) {
          const [header, ...rows] = hunk.split("\n");
          const side = (mark) => rows.filter((row) => row[0] !== mark).map((row) => row.slice(1));
          expect(lines.splice(Number(/\+(\d+)/.exec(header)[1]) - 1, side("+").length, ...side("-"))).toEqual(
            side("+"),
          );
        }
        expect(lines.join("\n")).toBe(after);
      },
    ),
    { seed: 3, numRuns: 150 },
  );
});
