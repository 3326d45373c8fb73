import { mkdirSync, readdirSync, rmSync } from "node:fs";
import { beforeEach, expect, test } from "vitest";
import { project } from "./project.ts";

const files = await project();
const { at, put, read, text, error, names } = files;
const furnish = (...paths) => paths.map((path) => put(path, path));
const moving = (...pairs) => ({ moves: pairs.map(([source, destination]) => ({ source, destination })) });

beforeEach(() => {
  for (const name of readdirSync(files.root)) rmSync(at(name), { recursive: true });
});

test("edits to several files are one change, and only a loose match gets a diff", async () => {
  put("a", "one\n");
  put("b", "\tif x:\n\t\ty\n");
  const edits = [
    { old_text: "one", new_text: "two" },
    { path: "b", old_text: "  if x:\n    y", new_text: "  if x:\n    z" },
    { path: "./a", old_text: "two", new_text: "three" },
  ];
  expect(await error("edit_file", { path: "a", edits: [...edits, { ...edits[0], path: "b" }] })).toContain(
    "No file was changed. b is unchanged. Edit 4 of 4:",
  );
  expect(await error("edit_file", { edits })).toContain("Edit 1 has no path");
  expect(await text("edit_file", { path: "a", edits })).toBe(
    "Edited 2 files: 3 replacements.\nEdited b: 1 replacement.\n@@ -1,2 +1,2 @@\n \tif x:\n-\t\ty\n+\t\tz",
  );
  expect(read("a")).toBe("three\n");
});

test("a wildcard sorts files into folders, and says what it guessed or left", async () => {
  furnish("in/2023_acme_1.txt", "in/2024_acme_2.txt", "in/2024_bolt_3_b.txt", "in/.x_y_z.txt", "in/notes.txt");
  expect((await text("move_file", { source: "in/*_*_*.txt", destination: "in/$2/$1/" })).split("\n")).toEqual([
    "Moved 3 paths into 3 folders, such as in/2023_acme_1.txt to in/acme/2023/2023_acme_1.txt.",
    expect.stringContaining("took the least: in/2024_bolt_3_b.txt to in/bolt/2024/"),
    expect.stringContaining("left 1 name with a leading dot"),
  ]);
  expect(read("in/acme/2024/2024_acme_2.txt")).toBe("in/2024_acme_2.txt");
});

test.each([
  ["**/*.js", "$1/$2.ts", "a.ts d d/b.ts s*r"],
  ["{a,d/b}.js", "e/", "d e e/a.js e/b.js s*r"],
  ["{a*,s*}", "d/", "d d/a.js d/b.js d/s*r"],
  ["*.{js,gif}", "d/", "d d/a.js d/b.js s*r"],
  ["*", "d/", "d d/a.js d/b.js d/s*r"],
  ["?/*.js", "$1-$2", "a.js d d-b s*r"],
  ["s*r", "star", "a.js d d/b.js star"],
])("%s moves to %s", async (source, destination, after) => {
  furnish("a.js", "d/b.js", "s*r");
  await text("move_file", { source, destination });
  expect(names().join(" ")).toBe(after);
});

test.each([
  [["b.js", "c[1].js"], "d d/b.js d/c[1].js e e/a.js"],
  [["d/*"], "d d/b.js d/c[1].js e e/a.js"],
  [["./d/*"], "d d/b.js d/c[1].js e e/a.js"],
  [["d/"], "d d/b.js d/c[1].js e e/a.js"],
  [["./a.js", at("d/b.js")], "a.js d d/b.js e e/c[1].js"],
  [["{a,b}.*"], "a.js d d/b.js e e/c[1].js"],
  [["*.js"], "a.js d d/b.js d/c[1].js"],
])("a move leaves %j", async (except, after) => {
  furnish("a.js", "d/b.js", "d/c[1].js");
  await text("move_file", { source: "**/*.js", destination: "e/", except });
  expect(names().join(" ")).toBe(after);
});

test("except spares a path however the move spells it", async () => {
  furnish("d/a.js", "d/b.js", "c.js");
  await text("move_file", { ...moving(["./d/a.js", "e/"], ["d/b.js", "e/"], ["c.js", "e/"]), except: ["d/*"] });
  expect(names().join(" ")).toBe("d d/a.js d/b.js e e/c.js");
});

test("a slip in except moves nothing", async () => {
  furnish("a.js", "b.js", "c.js");
  expect(await error("move_file", { source: "*.js", destination: "e/", except: ["{a,z}.js"] })).toContain("has z.js");
  expect(names()).toEqual(["a.js", "b.js", "c.js"]);
});

test("files can swap names, and take names that others leave", async () => {
  furnish("a", "b", "1", "2");
  await text("move_file", moving(["a", "b"], ["b", "a"], ["1", "2"], ["2", "3"]));
  expect(names().map((name) => `${name}=${read(name)}`)).toEqual(["2=1", "3=2", "a=b", "b=a"]);
});

test.each([
  [moving(["a", "x"], ["b", "x"]), "Two files would both become x"],
  [moving(["a", "x"], ["b", "x/y"]), "x/y collides with x"],
  [moving(["a", "x"], ["b", "d/c"]), "d/c already exists"],
  [moving(["a", "x"], ["a", "y"]), "a is named twice"],
  [moving(["d", "x"], ["d/c", "y"]), "one is in the other"],
  [moving(["a", "x"], ["d", "b/y"]), "is a file, not a folder"],
  [moving(["?", "x"]), "would both become x"],
  [moving(["*", "$2"]), "has 1 wildcard"],
  [moving(["*.md", "x/"]), "Nothing matches *.md"],
  [{ source: "a" }, "Give source and destination"],
])("a collision is found before anything moves: %j", async (args, message) => {
  furnish("a", "b", "d/c");
  expect(await error("move_file", args)).toContain(message);
  expect(names()).toEqual(["a", "b", "d", "d/c"]);
});

test("delete_file takes several paths, all or none", async () => {
  furnish("a", "b", "d/c");
  expect(await error("delete_file", { paths: ["a", "gone"] })).toContain("gone does not exist");
  expect(await text("delete_file", { paths: ["d/c", "a", "d", "a"], recursive: true })).toBe(
    "Deleted 2 paths and the 1 entry in them.",
  );
  expect(names()).toEqual(["b"]);
});

test("a folder with nothing to list says why", async () => {
  furnish("shut/.env");
  mkdirSync(at("void"));
  expect(await text("list_files", { path: "void" })).toBe("void/ is empty.");
  expect(await text("list_files", { path: "shut" })).toContain("shut/ has entries, but all are withheld.");
});

test("lines move to the end of a file, in its own encoding and line ends, as one change", async () => {
  put("a.py", Buffer.from("\ufeffone\ntwo\nthree\nfour\nfünf", "utf16le"));
  put("b.py", "zero\r\nhalf");
  expect(await text("move_file", moving(["a.py:5", "b.py"], ["a.py:1-2", "b.py"], ["./a.py:4", "new/c.py"]))).toBe(
    "Moved 4 lines.\nfünf\none … two\nfour",
  );
  expect(files.bytes("a.py").toString("utf16le")).toBe("\ufeffthree\n");
  expect([read("b.py"), read("new/c.py")]).toEqual(["zero\r\nhalf\r\nfünf\r\none\r\ntwo\r\n", "four\n"]);
  await text("undo_change");
  expect([names(), read("b.py")]).toEqual([["a.py", "b.py"], "zero\r\nhalf"]);
  await text("move_file", { source: "b.py:1", destination: "d", copy: true });
  expect([read("b.py"), read("d")]).toEqual(["zero\r\nhalf", "zero\r\n"]);
});

test.each([
  [moving(["a:9", "b"]), "has only 3 lines"],
  [moving(["a:1", "b"], ["a", "c"]), "whole files in another"],
  [moving(["a:2-3", "b"]), "hold a secret"],
  [moving(["a:1", "a"]), "the same file"],
  [moving(["a:1", "d/"]), "is a folder"],
  [moving(["a:1", ".mcp.json"]), "protected"],
  [moving(["a:1", "picture"]), "picture"],
  [moving(["picture:1", "b"]), "not plain text"],
  [moving([".env:1", "b"]), "--allow-secret"],
])("lines stay where they are: %j", async (args, message) => {
  const before = `one\ntoken = "ghp_${"aB3dE5gH7jK9".repeat(3)}"\nthree\n`;
  put("a", before);
  put(".env", "A=1\n");
  put("picture", Buffer.from("89504e470d0a1a0a0000000d49484452", "hex"));
  expect(await error("move_file", args)).toContain(message);
  expect([names(), read("a"), files.bytes("picture").length]).toEqual([[".env", "a", "picture"], before, 16]);
});

test("a secret cannot be bared by moving away the line that names it", async () => {
  put("pod.yaml", "apiVersion: v1\nkind: Secret\nstringData:\n  greeting: Zq81xTr4Lp0w\n");
  expect(await error("move_file", moving(["pod.yaml:1-2", "b"]))).toContain("mark a secret");
  expect(await text("read_file", { path: "pod.yaml" })).not.toContain("Zq81");
});
