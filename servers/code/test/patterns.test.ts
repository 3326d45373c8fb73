import { setTimeout } from "node:timers/promises";
import { beforeAll, expect, test } from "vitest";
import { type Served, serve, source } from "./serve.ts";

const files = {
  "a.go": source(
    "package p",
    "func f() error {",
    "\tfmt.Println(a)",
    "\tfmt.Println(a, b)",
    "\tfmt.Println(",
    "\t\tc, // why",
    "\t)",
    "\t// fmt.Println(d)",
    '\ts = append(s, "fmt.Println(e)")',
    "\ts = append(t, 1)",
    "\tif err != nil {",
    "\t\treturn err",
    "\t}",
    "}",
    "func g(c context.Context) {}",
  ),
  "a.ts": source(
    'import { a } from "a";',
    "f();",
    "f(1);",
    "f(1, 2, 3);",
    "x.y === x . y;",
    "x.y === x.z;",
    "function g(a) { one(); two(); }",
    "type F = (a: 1) => 2;",
    "const h = (a) => 2;",
    'price("$A", $el);',
    'mask(0x1F, größe, "a\\nb");',
    "try { a(); } catch (e) { b(); }",
  ),
  "b.tsx": "const a = <Row id={f(9)} />;\n",
  "a.py": source(
    "def f(a):",
    "    try:",
    "        g(a, key=1)",
    "    except Exception:",
    "        pass",
    "    print('a\\nb')",
    "    print('c\\nd')",
  ),
  "a.rs": source("fn f() -> Vec<u8> {", "    a.unwrap().b().unwrap();", '    println!("{}", a);', "}"),
  "A.java": source(
    "class A {",
    "  void f() {",
    "    if (a == null) { throw new E(); }",
    "    list.add(1);",
    "    try { a(); } catch (E e) { b(); }",
    "  }",
    "}",
  ),
  "a.c": source("void f() {", "  free(p);", "  if (p) { a(); free(p->next); }", "}"),
};

let server: Served;
beforeAll(async () => {
  server = await serve(files);
  // This leaves each file's words known, so that a pattern's own words decide which files are read.
  await setTimeout(60);
  await server.text("find_references", { name: "f" });
});

test.each([
  ["a.go", "fmt.Println($A)", [3, 5]],
  ["a.go", "fmt.Println($$$)", [3, 4, 5]],
  ["a.go", "$S = append($S, $$$)", [9]],
  ["a.go", "if err != nil { return $$$ }", [11]],
  ["a.go", "func $F() error { $$$BODY }", [2]],
  ["a.go", "context.Context", [15]],
  ["a.ts", "f($$$)", [2, 3, 4]],
  ["a.ts", "f($$$, $LAST)", [3, 4]],
  ["a.ts", "f($$$, 2, $$$)", [4]],
  ["a.ts", "$A === $A", [5]],
  ["a.ts", "$_ === $_", [5, 6]],
  ["a.ts", "function $F($$$) { $$$; two(); }", [7]],
  ["a.ts", "($$$) => $B", [9]],
  ["a.ts", "import { $$$ } from $M", [1]],
  ["a.ts", "price($A, $el)", [10]],
  ["a.ts", "mask(0x1F, größe, $$$)", [11]],
  ["a.ts", 'mask($$$, "$TEXT")', [11]],
  ["a.go", 'append($S, "$TEXT")', [9]],
  ["a.py", "print('$TEXT')", [6, 7]],
  ["a.ts", "f(/* any */ 1)", [3]],
  ["b.tsx", "<Row id={$A} />", [1]],
  ["a.py", "$F($$$, key=$V)", [3]],
  ["a.py", "except $E: pass", [4]],
  ["a.py", "def $F($$$):\n    $$$", [1]],
  ["a.py", "print('a\\nb')", [6]],
  ["a.rs", "$A.unwrap()", [2, 2]],
  ["a.rs", "println!($$$)", [3]],
  ["a.rs", "Vec<$T>", [1]],
  ["A.java", "if ($A == null) { $$$ }", [3]],
  ["A.java", "catch (E $E) { $$$ }", [5]],
  ["a.ts", "catch ($E) { $$$ }", [12]],
  ["A.java", "$L.add($A)", [4]],
  ["A.java", "class $C { $$$ }", [1]],
  ["a.c", "free($A)", [2, 3]],
  ["a.c", "if ($A) { $$$ }", [3]],
])("in %s, %j matches lines %j", async (path, pattern, lines) => {
  const found = await server.text("find_pattern", { pattern, path });
  expect(found.match(/^ \d+/gm)?.map(Number)).toEqual(lines);
});

test("matches are grouped by file, each on one line, and typescript covers TSX", async () => {
  expect(await server.text("find_pattern", { pattern: "f($A)", language: "typescript" })).toBe(
    "2 matches in 2 files\na.ts\n 3: f(1)\nb.tsx\n 1: f(9)",
  );
  expect(await server.text("find_pattern", { pattern: "if $C { $$$ }", language: "go" })).toBe(
    "1 match in 1 file\na.go\n 11-13: if err != nil { return err }",
  );
});

test.each([
  ["go", "fmt.Println($A"],
  ["go", "a := 1; b := 2"],
  ["typescript", "f($A))"],
  ["typescript", "if ($A) {"],
  ["typescript", "$A"],
  ["typescript", "a(); b();"],
  ["python", "def $F("],
  ["rust", "fn ("],
  ["java", "new ("],
  ["c", "free($A"],
  ["c", " "],
])("in %s, %j is an error, not an empty result", async (language, pattern) => {
  expect(await server.error("find_pattern", { pattern, language })).toContain("does not parse");
});

test("code after what the grammar does not know is searched, and mending makes no match", async () => {
  const project = await serve({
    "a.ts": source("interface F {", "  <T>(a: T): One<T>", "  <T, U>(a: T): Two<U>", "}", "throw new Error(a);"),
    "a.c": source("void f(void) {", "  each(a->b) {", "    g(a); // if", "  }", "}"),
  });
  expect(await project.text("find_pattern", { pattern: "throw $A", path: "a.ts" })).toBe(
    "1 match in 1 file\na.ts\n 5: throw new Error(a);",
  );
  expect(await project.text("find_pattern", { pattern: "each($A)", path: "a.c" })).toContain(" 2: each(a->b)");
  expect(await project.text("find_pattern", { pattern: "if ($A) { $$$ }", path: "a.c" })).toBe("No matches");
});

test("where the grammar needs mending, nothing that it misread is a match, and nothing respelled is lost", async () => {
  const project = await serve({
    "a.ts": source(
      "interface Bind {",
      "  <F extends Func<C>, C>(func: F, ctx: C): Bind1<F, C>",
      "  <F extends Func<C>, C, T extends Parameters<F>[0]>(func: F, ctx: C, a: T): Bind2<F, C, T>",
      "}",
      "function polyfill<C, F extends(...args: any) => any>(func: F): (...args: Parameters<F>) => ReturnType<F> {",
      "  return function (this: C) { return func(); };",
      "}",
      "export const bind: Bind = (a && b(a.bind)) ? a.call : polyfill;",
      "export type One<F, T> = F extends (a: T, ...args: infer A) => infer R ? (...args: A) => R : unknown;",
      "export type Two<F, T> = F extends (a: T, b: T, ...args: infer A) => infer R ? (...args: A) => R : unknown;",
    ),
    "a.go": source("package p", "var a = new(42)", "var b = new(int)"),
  });
  expect(await project.text("find_pattern", { pattern: "$A ? $B : $C", path: "a.ts" })).toBe(
    "1 match in 1 file\na.ts\n 8: (a && b(a.bind)) ? a.call : polyfill",
  );
  expect(await project.text("find_pattern", { pattern: "new($A)", path: "a.go" })).toBe(
    "2 matches in 1 file\na.go\n 2: new(42)\n 3: new(int)",
  );
});

test("the languages in which a pattern does not parse are named", async () => {
  expect(await server.text("find_pattern", { pattern: "$A === 7" })).toMatch(
    /^No matches; not searched, .*: java, c, go, python, rust$/,
  );
  expect(await server.error("find_pattern", { pattern: "f()", language: "javascript" })).toContain(
    "has no javascript code",
  );
});

test("a search that a lower-case metavariable leaves empty says so", async () => {
  expect(await server.text("find_pattern", { pattern: "f($arg)", path: "a.ts" })).toBe(
    "No matches\n$arg was taken literally: a metavariable is upper case.",
  );
  expect(await server.text("find_pattern", { pattern: "price($A, $el)", path: "a.ts" })).not.toContain("literally");
});
