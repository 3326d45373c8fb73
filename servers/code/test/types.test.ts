import { readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { placesIn, type Served, serve, source } from "./serve.ts";

const FILES = {
  "web/tsconfig.json":
    '{ "compilerOptions": { "strict": true, "noEmit": true, "module": "preserve" }, "include": ["src"] }',
  "web/src/u/f.ts": "/** The price of it. */\nexport const price = () => 1;\nexport default function tax() {}\n",
  "web/src/u/index.ts": 'export { price } from "./f";\n',
  "web/src/b.ts": source('import { price as cost } from "./u";', 'import levy from "./u/f";', "cost();", "levy();"),
  "web/src/c.ts": '\uFEFFimport { price } from "./u";\r\nexport const o = { s: "😀", price };\r\no.price();\r\n',
  "web/src/db.ts": source(
    "export class Source { rows = 0; query() { return this.rows; } }",
    "export class Runner { query() {} }",
    "new Source().query();",
    "new Runner().query();",
    "export const loose = (x: any) => x.query();",
    "export function first() { const total = 1; return () => { const sum = 2; return total + sum; }; }",
  ),
  "web/alias.js": 'import { Runner } from "known-to-a-bundler";\nnew Runner();\n',
  "web/src/bad.ts": 'export const n: number = "one";\n',
  "web/scripts/outside.ts": 'import { price } from "../src/u/f";\nprice();\n',
  "web/old/lib.js": "function helper() {}\nmodule.exports = { helper };\n",
  "web/old/use.js": 'const { helper } = require("./lib");\nconst lib = require("./lib");\nhelper();\nlib.helper();\n',
  "shop/__init__.py": 'from .cart import total\n\n__all__ = ["total"]\n',
  "shop/cart.py": source(
    "import threading",
    "def total():",
    '    """>>> total()"""',
    "class Base:",
    "    def __init__(self): self.size = 0",
    "    def run(self): pass",
    "    def add_item(self): pass",
    "class Child(Base):",
    "    def run(self): print(self.size)",
    "class Job(threading.Thread):",
    "    def run(self): pass",
  ),
  "main.py": source(
    "from shop import total as sum_up",
    "from shop.cart import Base, Child",
    "sum_up()",
    "Base().run()",
    "Child().run()",
    "def use(thing): thing.run(thing.add_item())",
    'wrong: int = "one"',
    'def probe(thing): return hasattr(thing, "add_item")',
  ),
  "go.mod": "module ex\n\ngo 1.22\n",
  "a/a.go": "package a\n\ntype Box[T any] struct{ Item T }\n",
  "b/b.go": 'package b\n\nimport "ex/a"\n\nvar X = a.Box[string]{Item: "x"}\nvar Y int = X.Item\n',
  "Main.java": "class Main { void only() { only(); } }\n",
};

let server: Served;
beforeAll(async () => {
  server = await serve(FILES, "--allow-write");
});

const read = (path) => readFileSync(join(server.root, path), "utf8");
const references = (name, path) => server.text("find_references", { name, path });
const rename = (name, new_name, more) => server.text("rename_symbol", { name, new_name, ...more });
const refusal = (name, new_name, more) => server.error("rename_symbol", { name, new_name, ...more });

describe("find_references", () => {
  test.each([
    ["price", "web/scripts/outside.ts:1,2 web/src/b.ts:1,3 web/src/c.ts:1,2 web/src/u/f.ts:2 web/src/u/index.ts:1"],
    ["tax", "web/src/b.ts:2,4 web/src/u/f.ts:3"],
    ["Source.rows", "web/src/db.ts:1"],
    ["helper", "web/old/lib.js:1,2 web/old/use.js:1,3,4"],
    ["cart.total", "main.py:1,3 shop/__init__.py:1,3 shop/cart.py:2"],
    ["Base.size", "shop/cart.py:5,9"],
    ["Box.Item", "a/a.go:3 b/b.go:5,6"],
  ])("finds %s under every name and in every file", async (name, places) => {
    const answer = await references(name);
    expect(answer).toContain("by type");
    expect(placesIn(answer)).toBe(places);
  });

  test("tells namesakes apart, and lists apart the uses of unknown type", async () => {
    const [typed, untyped] = (await references("Source.query")).split("Type unknown");
    expect([placesIn(typed), placesIn(untyped)]).toEqual(["web/src/db.ts:1,3", "web/src/db.ts:5"]);
    expect(await references("Base.run")).toMatch(/^Base.run: 2 lines .*as Child.run\n.*Type unknown.*thing.run/s);
    expect((await references("query")).match(/^\S+(?=: \d lines)/gm)).toEqual(["Source.query", "Runner.query"]);
  });

  test("says what path leaves out, and why it answers by name", async () => {
    expect(await references("tax", "web/src/u")).toContain("1 line in 1 file, by type; 2 more outside web/src/u");
    expect(await references("only")).toContain("matched by name (this language has no language server)");
  });

  test("sees a file that comes and goes", async () => {
    for (const [path, text, name] of [
      ["web/src/new.ts", 'import { Runner } from "./db";\nnew Runner().query();\n', "Runner.query"],
      ["new.py", "from shop.cart import Child\nChild().run()\n", "Child.run"],
    ]) {
      writeFileSync(join(server.root, path), text);
      expect(placesIn(await references(name))).toContain(`${path}:2`);
      rmSync(join(server.root, path));
      expect(await references(name)).not.toContain(path);
    }
  });
});

test("check_code gives each language's errors with their lines, and follows an edit", async () => {
  const report = await server.text("check_code");
  expect(report).toMatch(/^\d+ files: 3 errors, 0 warnings\nOnly syntax was checked in 1 file: Java/);
  expect(report.match(/^\S+ error/gm)).toEqual(["b/b.go:6 error", "main.py:7 error", "web/src/bad.ts:1 error"]);
  expect(report).toContain('[2322]\n  export const n: number = "one";');
  writeFileSync(join(server.root, "web/src/bad.ts"), "export const n: number = 1;\n");
  expect(await server.text("check_code", { path: "web" })).toMatch(/: 0 errors, 0 warnings$/);
});

describe("rename_symbol", () => {
  test.each([
    ["Source.query", "rows", { untyped: false }, "would break the code"],
    ["first.total", "sum", {}, "sum already means something else"],
    ["cart.total", "Base", {}, "would break the code"],
    ["price", "class", {}, "would break the code"],
    ["price", "a b", {}, "is not a name"],
    ["query", "ask", {}, "ambiguous:\nweb/src/db.ts:1 Source.query\nweb/src/db.ts:2 Runner.query"],
    ["Source.query", "ask", {}, "Send untyped=true"],
    ["Runner", "Doer", {}, "web/alias.js:2"],
    ["Job.run", "work", {}, "overrides a member of Thread"],
    ["only", "sole", {}, "no language server"],
  ])("refuses %s to %s", async (name, newName, more, reason) => {
    expect(await refusal(name, newName, more)).toContain(reason);
    for (const path of ["web/src/db.ts", "shop/cart.py", "web/src/u/f.ts"]) expect(read(path)).toBe(FILES[path]);
  });

  test("goes through re-exports, keeps aliases, keys and every other byte, and lists mentions", async () => {
    expect(await rename("price", "fee", { dry_run: true })).toContain("web/src/c.ts: 1 2");
    expect(read("web/src/c.ts")).toBe(FILES["web/src/c.ts"]);
    expect(await rename("price", "fee")).toMatch(
      /^Renamed price to fee: 7 places in 5 files \[change \d+\].*f.ts:1: .*The price/s,
    );
    expect(read("web/src/c.ts")).toBe(
      '\uFEFFimport { fee } from "./u";\r\nexport const o = { s: "😀", price: fee };\r\no.price();\r\n',
    );
    expect(read("web/src/u/index.ts")).toBe('export { fee } from "./f";\n');
    expect(read("web/src/b.ts")).toContain("{ fee as cost }");
    expect(read("web/scripts/outside.ts")).not.toContain("price");
  });

  test("follows CommonJS", async () => {
    await rename("helper", "aid");
    for (const path of ["web/old/lib.js", "web/old/use.js"])
      expect(read(path)).toBe(FILES[path].replaceAll("helper", "aid"));
  });

  test("takes __all__, doctests, overrides, and untyped uses of a name that nothing else has", async () => {
    await rename("cart.total", "amount", { mentions: true });
    await rename("Child.run", "go", { untyped: true });
    expect(await rename("add_item", "put")).toContain("These include 2 uses of unknown type");
    const renamed = (text) => text.replaceAll("total", "amount").replaceAll("add_item", "put").replaceAll("run", "go");
    for (const path of ["main.py", "shop/__init__.py"]) expect(read(path)).toBe(renamed(FILES[path]));
    expect(read("shop/cart.py")).toBe(renamed(FILES["shop/cart.py"]).replace(/go(?=\(self\): pass\n$)/, "run"));
  });

  test("moves a folder, and mends the imports", async () => {
    expect(await rename("web/src/u", "web/src/lib/money")).toContain("4 places in 3 files");
    expect(read("web/scripts/outside.ts")).toContain('"../src/lib/money/f"');
    expect(await server.text("check_code", { path: "web" })).toMatch(/: 0 errors, 0 warnings$/);
    await rename("a", "pkg/box");
    expect(read("b/b.go")).toContain('import "ex/pkg/box"');
  });
});

test("a Python module or a header moves with every kind of import", async () => {
  const changes = {
    "app/one.py": [
      "from .old import f\nfrom . import old, two\n",
      "from .sub.new import f\nfrom .sub import new as old\nfrom . import two\n",
    ],
    "app/sub/three.py": [
      "from ..old import f\nfrom app import old as o\n",
      "from .new import f\nfrom app.sub import new as o\n",
    ],
    "run.py": [
      "import os, app.old\napp.old.f()\npatch('app.old.f')\n",
      "import os, app.sub.new\napp.sub.new.f()\npatch('app.sub.new.f')\n",
    ],
    "c/main.c": ['#include "util.h"\n', '#include "lib/util.h"\n'],
  };
  const { root, text } = await serve(
    {
      ...Object.fromEntries(Object.entries(changes).map(([path, [before]]) => [path, before])),
      ...{ "app/__init__.py": "", "app/sub/__init__.py": "", "app/two.py": "", "c/util.h": "int f(void);\n" },
      "app/old.py": "from .two import x\ndef f(): pass\n",
    },
    "--allow-write",
  );
  expect(await text("rename_symbol", { name: "app/old.py", new_name: "app/sub/new.py", mentions: true })).toMatch(
    /^Imported "as old", so that its uses stay as they are, in app\/one.py$/m,
  );
  await text("rename_symbol", { path: "c/util.h", new_name: "c/lib/" });
  for (const [path, [, after]] of Object.entries(changes)) expect(readFileSync(join(root, path), "utf8")).toBe(after);
  expect(readFileSync(join(root, "app/sub/new.py"), "utf8")).toBe("from ..two import x\ndef f(): pass\n");
});

test("of many errors, those in the file changed last come first, and the rest on the next page", async () => {
  const old = Array.from({ length: 14 }, (_, at) => `export const a${at} = missing${at};`).join("\n");
  const own = await serve({ "a.ts": old, "z.ts": "export const z = absent;\n" });
  utimesSync(join(own.root, "a.ts"), 1e9, 1e9);
  expect(await own.text("check_code")).toMatch(
    /^2 files: 15 errors.*first\nz.ts:1 .*\[lines 1-10 of 15; continue with offset=11\]$/s,
  );
  expect(await own.text("check_code", { offset: 11 })).toMatch(/missing13;\n\[lines 11-15 of 15\]$/);
});
