import { chmodSync, symlinkSync, utimesSync } from "node:fs";
import { basename } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { project } from "./project.ts";

const files = await project({
  ".gitignore": "dist/\n*.log\n",
  ".git/HEAD": "",
  "top.py": "12345",
  "a/b.py": "123",
  "a/deep/c.py": "1",
  "app/(shop)/[id]/page.tsx": "",
  "dist/out.py": "",
  "run.log": "",
});
symlinkSync("a", files.at("link"));
const list = (args) => files.text("list_files", args);
const HID_DIST = "[.gitignore hid 1 entry (dist/); all=true shows them]";

test("a tree comes breadth first, and says what .gitignore hid", async () => {
  expect(await list({ depth: 2 })).toMatchInlineSnapshot(`
    "a/
    app/
    .gitignore
    link@
    top.py
    a/deep/
    a/b.py
    app/(shop)/
    [.gitignore hid 2 entries (dist/, run.log); all=true shows them]"
  `);
});

test.each([
  [{ glob: "*.py" }, `top.py\na/b.py\na/deep/c.py\n${HID_DIST}`],
  [{ glob: "*.py", all: true }, "top.py\na/b.py\ndist/out.py\na/deep/c.py"],
  [{ glob: "./*.py" }, `top.py\n${HID_DIST}`],
  [{ glob: "a/**/*.{py,go}" }, "a/b.py\na/deep/c.py"],
  [{ glob: "deep/*", path: "a" }, "a/deep/c.py"],
  [{ glob: "a/*.py", path: "a" }, "a/b.py"],
  [{ glob: "!*.py", path: "a" }, "a/deep/"],
  [{ glob: "*/", path: "a" }, "a/deep/"],
  [{ glob: "app/(shop)/[id]/*", path: "app" }, "app/(shop)/[id]/page.tsx"],
  [{ glob: "*.go", path: "a" }, "Nothing in a/ matches *.go."],
  [{ glob: "!deep", path: "a" }, "a/b.py"],
  [{ glob: "!deep/", path: "a" }, "a/b.py"],
  [{ glob: "/a/*.{py}" }, "a/b.py"],
  [{ glob: "*.go, *.py", path: "a/deep" }, "a/deep/c.py"],
  [{ glob: `${files.root}/a/*.py` }, "a/b.py"],
  [{ glob: `**/${basename(files.root)}/**`, all: true }, `Nothing in ./ matches **/${basename(files.root)}/**.`],
  [{ path: "dist" }, "dist/out.py"],
  [{ path: "link", depth: 1 }, "a/deep/\na/b.py"],
])("%j", async (args, expected) => expect(await list(args)).toBe(expected));

test("details and sorting", async () => {
  for (const [path, time] of [
    ["a/b.py", 1e9],
    ["a/deep/c.py", 2e9],
  ]) {
    utimesSync(files.at(path), time, time);
    chmodSync(files.at(path), 0o755);
  }
  const [header, b, c] = [
    "path\tbytes\tmodified\tmode",
    "a/b.py\t3\t2001-09-09T01:46:40Z\t755",
    "a/deep/c.py\t1\t2033-05-18T03:33:20Z\t755",
  ];
  expect(await list({ path: "a/b.py" })).toBe(`${header}\n${b}`);
  expect(await list({ path: "a", glob: "b*", details: true })).toBe(`${header}\n${b}`);
  expect(await list({ path: "a", sort: "size" })).toBe(`${header}\n${b}\n${c.replace("755", '"')}`);
  expect(await list({ path: "a", sort: "modified" })).toBe(`${header}\n${c}\n${b.replace("755", '"')}`);
  utimesSync(files.at("a/deep/c.py"), 1e9, 1e9);
  chmodSync(files.at("a/deep/c.py"), 0o644);
  expect(await list({ path: "a", sort: "size" })).toBe(`${header}\n${b}\na/deep/c.py\t1\t"\t644`);
});

test("a bad path or offset is explained", async () => {
  expect(await files.error("list_files", { path: "a/dep" })).toContain("Did you mean a/deep?");
  expect(await files.error("list_files", { path: "a", offset: 9 })).toContain("there are 3 entries");
});

test("a crowded folder does not crowd its neighbours out of the overview", async () => {
  const crowd = Object.fromEntries(Array.from({ length: 3000 }, (_, at) => [`data/${1000 + at}.json`, ""]));
  const text = await (await project({ ...crowd, "src/lib/main.go": "" })).text("list_files");
  expect(text).toMatch(/^\.\/: data\/ src\/\ndata\/: 1000.json .* \(\+\d+ more\)\nsrc\/: lib\/\nsrc\/lib\/: main.go\n/);
  expect(text).toMatch(/\[entries 1-\d+ of 3,004; narrow with path or glob, or continue with offset=\d+\]$/);
  expect(text.length).toBeLessThanOrEqual(5000);
});

test("an overview stops walking a huge tree, and does not pass its count off as the total", async () => {
  const { text } = await project(
    Object.fromEntries(Array.from({ length: 3000 }, (_, at) => [`d${at % 60}/file-${at}`, ""])),
  );
  expect(await text("list_files")).toMatch(/ of at least 2,0\d\d; .* continue with offset=\d+\]$/);
  expect(await text("list_files", { offset: 2 })).toMatch(/ of 3,060; continue with offset=\d+\]$|file-2999/);
});

test("other roots are named", async () => {
  const { text } = await project({ x: "" }, [files.root]);
  expect(await text("list_files")).toBe(`x\n[other roots: ${files.root}]`);
  expect(await text("list_files", { path: files.at("a"), glob: "deep/*" })).toBe(files.at("a/deep/c.py"));
});

const unquoted = (word) =>
  word.startsWith('"') ? JSON.parse(word.slice(0, word.lastIndexOf('"') + 1)) + word.split('"').at(-1) : word;

function pathsIn(line) {
  if (!line.includes("/: ")) return [unquoted(line.split("\t")[0])];
  const [heading, ...names] = line
    .replace(/ \(\+\d+ more\)$/, "")
    .match(/"(?:\\.|[^"\\])*"\S*|\S+/g)
    .map(unquoted);
  return names.map((name) => heading.slice(0, -1) + name);
}

test("following the continuation lines yields every entry exactly once", async () => {
  const small = await project({}, ["--max-output", "1000"]);
  const folder = fc.array(fc.constantFrom("a", "b c", "long-folder-name", "é"), { maxLength: 3 });
  const batch = fc.tuple(
    folder,
    fc.constantFrom("f", "two words", "new\nline", '"q'),
    fc.integer({ min: 1, max: 150 }),
  );
  const query = fc.constantFrom({}, { depth: 9 }, { glob: "*" }, { details: true }, { sort: "size" });
  let run = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(batch, { minLength: 1, maxLength: 5 }), query, async (batches, query) => {
      const path = `run${run++}`;
      const expected = new Set();
      for (const [folders, stem, count] of batches) {
        for (const depth of query.sort ? [] : folders.keys())
          expected.add(`${[path, ...folders.slice(0, depth + 1)].join("/")}/`);
        for (let at = 0; at < count; at++) {
          const file = [path, ...folders, `${stem}${at}`].join("/");
          small.put(file, "x".repeat(at % 3));
          expected.add(file);
        }
      }
      const seen = [];
      for (let offset = 1; offset; ) {
        const text = await small.text("list_files", { path, ...query, offset });
        expect(text.length).toBeLessThanOrEqual(1000);
        seen.push(
          ...text
            .split("\n")
            .filter((line) => !/^(\[|path\t)/.test(line))
            .flatMap(pathsIn),
        );
        offset = Number(/continue with offset=(\d+)\]$/.exec(text)?.[1]);
      }
      expect(seen.sort()).toEqual([...expected].sort());
    }),
    { seed: 3, numRuns: 25 },
  );
});
