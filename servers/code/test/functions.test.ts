import { beforeAll, expect, test } from "vitest";
import { rowsOf, type Served, serve, source } from "./serve.ts";

let server: Served;
beforeAll(async () => {
  server = await serve({});
});

const rows = async (language, code, check) =>
  rowsOf(await server.text("analyze_code", { language, code, checks: [check], min_complexity: 1 }));

test.each([
  ["go", "package p\nfunc (m *M[T]) f() { if a && b || c {} else if d {}; for {} }", { "M.f": 6 }],
  ["go", "package p\nfunc f() { switch { case a, b: case c: default: }; select { case <-c: default: } }", { f: 4 }],
  [
    "go",
    'package p\nfunc f() { go func() { if a {} }(); _ = "if && for" }\nvar v = func() { if a {} }',
    { f: 2, "(anonymous in v)": 2 },
  ],
  ["typescript", "function f(a = 1, { b = 2 }) { a?.b?.(); a ?? b; a ||= b; return a ? 1 : 2; }", { f: 8 }],
  ["javascript", "function f(a = 1, { b = 2 }) { a?.b?.(); a ?? b; a ||= b; return a ? 1 : 2; }", { f: 8 }],
  [
    "typescript",
    "class A { m() { try {} catch {} do {} while (a); return () => a && b; } p = () => 1 }",
    { "A.m": 3, "(anonymous in A.m)": 2, "A.p": 1 },
  ],
  ["typescript", "const f = (a?: string) => { switch (a) { case 1: case 2: default: } for (b of a); }", { f: 4 }],
  [
    "python",
    "def f():\n  x = [a for a in b if a or c]\n  def g(): return 1 if a else 2\n  try: pass\n  except A: pass\n",
    { f: 5, "f.g": 2 },
  ],
  ["rust", "impl<T> A<T> { fn f() { match a { 1 => b()?, 2 if c => {}, _ => {} } let g = || a || b; } }", { "A.f": 6 }],
  [
    "java",
    "class A { A() { switch (a) { case 1: case 2: default: } try {} catch (E e) {} f(x -> x ? 1 : 2); } }",
    { "A.A": 5 },
  ],
  ["c", "static char *f(void) { while (a && b) switch (c) { case 1: default: ; } return a ? b : c; }", { f: 5 }],
])("complexity in %s: %s", async (language, code, expected) => {
  const found = (await rows(language, code, "complexity")).map((row) =>
    /complexity (.+) has complexity (\d+)/.exec(row),
  );
  expect(Object.fromEntries(found.map(([, name, value]) => [name, Number(value)]))).toEqual(expected);
});

test("by default, complexity is reported from 11, and is high from 21", async () => {
  const code = [10, 11, 21].map((value) => `export const f${value} = () => a${" && a".repeat(value - 1)};`).join("\n");
  expect(rowsOf(await server.text("analyze_code", { language: "typescript", code }))).toEqual([
    "code:3 high complexity f21 has complexity 21",
    "code:2 medium complexity f11 has complexity 11",
  ]);
});

test("length counts only code, nesting no else-if, and parameters no self", async () => {
  const python = source(
    "def long():",
    ...Array(80).fill("  a()"),
    "def commented(self, a, b, c, *, d, e):",
    ...Array(80).fill("  # why\n"),
    "  a()",
    "def deep():",
    ...[1, 2, 3, 4, 5].map((depth) => `${" ".repeat(depth)}if a:`),
    "      a()",
    "def wide(a, b, c, d, e, *f): pass",
  );
  expect((await rows("python", python, "refactoring")).map((row) => row.replace(/^\S+ /, ""))).toEqual([
    "low deep-nesting deep has 5 levels of nesting (over 4)",
    "low many-parameters wide has 6 parameters (over 5)",
    "low long-function long has 81 lines of code (over 80)",
  ]);
  const chain = `function f() { if (a) {}${"\nelse\n            if (a) {}".repeat(8)} }`;
  expect(await rows("typescript", chain, "refactoring")).toEqual([]);
});

test("duplicates are found across files despite names, layout and comments, but not despite other calls or values", async () => {
  const total = (name, item, sum, call = "round", rate = "0.2") =>
    source(
      `export function ${name}(${item}s) {`,
      `  let ${sum} = 0; // ${name}`,
      `  for (const ${item} of ${item}s) {`,
      `    if (${item}.free || ${item}.price < 0) continue;`,
      `    ${sum} += ${item}.price * ${item}.count + ${item}.shipping;`,
      "  }",
      `  return ${call}(${sum} + ${sum} * ${rate}, "euro");`,
      "}",
    );
  const project = await serve({
    "a.ts": total("cart", "item", "sum"),
    "b.ts":
      total("order", "line", "all").replaceAll("  ", "\t") +
      total("other", "item", "sum", "floor") +
      total("taxed", "item", "sum", "round", "0.3"),
  });
  expect(await project.findings("refactoring")).toEqual([
    "a.ts:1 low duplicate-function cart has the same 8 lines, variable names aside, as order (b.ts:1)",
  ]);
});

test("a short function is a duplicate only if its name is the same too", async () => {
  const checker = (name) =>
    source(
      `function ${name}(type) {`,
      "  return function check(request) { return Boolean(typeis(request, type)); };",
      "}",
    );
  const project = await serve({ "a.js": checker("checker"), "b.js": checker("checker"), "c.js": checker("other") });
  expect(await project.findings("refactoring")).toEqual([
    "a.js:1 low duplicate-function checker has the same 3 lines, variable names aside, as checker (b.js:1)",
  ]);
});
