import { beforeAll, describe, expect, test } from "vitest";
import { type Served, serve, source } from "./serve.ts";

const files = {
  "mux.go": source(
    "package chi",
    "",
    "// Mux routes.",
    "type Mux struct {",
    "\troutes []string",
    "}",
    "",
    "var a, b = 1, 2 // trailing",
    "// Mount attaches",
    "// a handler.",
    "func (m *Mux) Mount(",
    "\tpattern string, // where",
    "\thandler Handler,",
    ") error {",
    '\treturn fail("Mount") // Mount',
    "}",
    "",
    "type Router interface {",
    "\tMount(pattern string)",
    "}",
    "",
    "func (g Group) Mount() { g.mux.Mount(); g.mux.Mount() }",
    "",
    "var hook = (*Mux).Mount",
  ),
  "a.ts": source(
    "/** Parses. */",
    "export function parse(a: string): A;",
    "export function parse(a: unknown) {",
    "  const inner = () => `parse $" + "{parse(a)}`;",
    "}",
    "export class Store<T> extends Base {",
    "  /** Saves. */",
    "  @logged",
    "  async save(",
    "    item: T,",
    "  ): Promise<void> {}",
    "  onClick = (event: Event) => {};",
    "}",
    "export const load = async ({ id }: Query) => {",
    "};",
    "type Id = string;",
  ),
  "a.py": source(
    "LIMIT = 3",
    "",
    "class Cart(Base):",
    "    # Cached.",
    "    @property",
    "    def total(self,",
    "              tax: float = 0.2) -> int:",
    '        """The sum."""',
    "        return 1",
  ),
  "a.rs": source(
    "/// A point.",
    "#[derive(Debug)]",
    "pub struct Point { x: i32 }",
    "impl<T> Add<T> for Point {",
    "    fn add(self, other: T) -> Self",
    "    where T: Copy { self }",
    "}",
    "cfg_net! { pub struct Socket; }",
  ),
  "A.java": source(
    "class A {",
    "  static final int MAX = 1;",
    "  /** Runs. */",
    "  @Override",
    "  public <T> void run(T a)",
    "      throws E {}",
    "  void run() {}",
    "}",
  ),
  "a.c": source(
    "#define TWICE(a) (2 * (a))",
    "typedef struct { int x; } point;",
    "/* Copies. */",
    "static char *",
    "copy(const char *from)",
    "{",
    "}",
  ),
  "a.h": "char *copy(const char *from);\n",
};

let server: Served;
beforeAll(async () => {
  server = await serve(files);
});

describe("outline_code", () => {
  test.each([
    [
      "mux.go",
      [
        " 4-6 type Mux struct",
        " 8 var a, b = 1, 2",
        " 11-16 func (m *Mux) Mount(pattern string, handler Handler) error",
        " 18-20 type Router interface",
        "  19 Mount(pattern string)",
        " 22 func (g Group) Mount()",
        " 24 var hook = (*Mux).Mount",
      ],
    ],
    [
      "a.ts",
      [
        " 2 export function parse(a: string): A",
        " 3-5 export function parse(a: unknown)",
        " 6-13 export class Store<T> extends Base",
        "  9-11 async save(item: T): Promise<void>",
        "  12 onClick = (event: Event) =>",
        " 14-15 export const load = async ({ id }: Query) =>",
        " 16 type Id = string",
      ],
    ],
    ["a.py", [" 1 LIMIT = 3", " 3-9 class Cart(Base)", "  5-9 @property def total(self, tax: float = 0.2) -> int"]],
    [
      "a.rs",
      [
        " 3 pub struct Point",
        " 4-7 impl<T> Add<T> for Point",
        "  5-6 fn add(self, other: T) -> Self where T: Copy",
        " 8 cfg_net! { pub struct Socket; }",
      ],
    ],
    [
      "A.java",
      [
        " 1-8 class A",
        "  2 static final int MAX = 1",
        "  4-6 @Override public <T> void run(T a) throws E",
        "  7 void run()",
      ],
    ],
    [
      "a.c",
      [
        " 1 #define TWICE(a) (2 * (a))",
        " 2 typedef struct { int x; } point",
        " 4-7 static char * copy(const char *from)",
      ],
    ],
  ])("gives the line ranges and whole signatures of %s", async (path, expected) => {
    expect((await server.text("outline_code", { path })).split("\n").slice(1)).toEqual(expected);
  });

  test("a folder that fits is outlined whole, and a larger one by its most referenced names", async () => {
    expect((await server.text("outline_code")).match(/^\S+/gm)).toEqual(Object.keys(files).sort());
    const many = Array.from({ length: 200 }, (_, at) => [
      `m${at}.go`,
      `package p\nfunc Rare${at}() { Popular(); ${at < 50 ? "Liked()" : ""} }\n`,
    ]);
    const large = await serve(
      { ...Object.fromEntries(many), "z.go": "package p\nfunc Liked() {}\nfunc Popular() {}\n" },
      "--max-output",
      "1000",
    );
    const outline = await large.text("outline_code");
    expect(outline).toMatch(/^Files by folder: \. 201\n.*\nz\.go: Liked Popular\n/s);
    expect(outline).toMatch(/\n\[the \d+ most referenced of 202 definitions in 201 files; .*\]$/);
  });
});

describe("read_symbol", () => {
  test.each([
    ["Mux.Mount", "mux.go", 9, 16],
    ["(*Mux).Mount", "mux.go", 9, 16],
    ["chi.Mux", "mux.go", 3, 6],
    ["parse", "a.ts", 1, 5],
    ["Store.save()", "a.ts", 7, 11],
    ["inner", "a.ts", 4, 4],
    ["total", "a.py", 4, 9],
    ["Point", "a.rs", 1, 3],
    ["Point::add", "a.rs", 5, 6],
    ["A#run", "A.java", 3, 7],
  ])("reads %s with its doc comment", async (name, path, first, last) => {
    const [header, ...lines] = (await server.text("read_symbol", { name })).split("\n");
    expect(header).toMatch(new RegExp(`^${path}:${first}-(.*-)?${last}$`));
    expect(lines).toEqual(files[path].split("\n").slice(first - 1, last));
  });

  test("prefers a body to its prototype, and says so", async () => {
    expect(await server.text("read_symbol", { name: "copy" })).toMatch(
      /^a\.c:3-7\nAlso so named: copy \(a\.h:1\)\n\/\* Copies/,
    );
  });

  test("gives short namesakes whole, and lists long ones", async () => {
    expect(await server.text("read_symbol", { name: "Mount" })).toMatch(
      /^Mount has 3 definitions:\nmux.go:9-16 Mux.Mount\n.*return fail.*\nmux.go:22-22 Group.Mount\nfunc .*\nmux.go:19-19 Router.Mount\n\tMount\(pattern string\)$/s,
    );
    const long = `def load():\n${"    step()\n".repeat(25)}`;
    const own = await serve({ "a.py": long, "b.py": long });
    expect(await own.text("read_symbol", { name: "load" })).toMatch(
      /^load has 2 definitions. Ask again with a fuller name.*\na.py:1 load: def load\(\).*\nb.py:1 load: def load\(\).*$/,
    );
  });

  test("suggests a name for a slip", async () => {
    expect(await server.error("read_symbol", { name: "Mux.Mont" })).toContain("Did you mean Mux.Mount");
    expect(await server.error("read_symbol", { name: "Cart.save" })).toContain("Did you mean Store.save?");
  });
});

describe("find_references", () => {
  test("leaves out comments and strings, groups by symbol, and sets apart what has no known type", async () => {
    expect((await server.text("find_references", { name: "Mux.Mount" })).split("\n")).toEqual([
      "Mux.Mount: 2 lines in 1 file, by type",
      "mux.go",
      " Mux.Mount",
      "  11 (definition): func (m *Mux) Mount(",
      " hook",
      "  24: var hook = (*Mux).Mount",
      "Type unknown, so perhaps: 1 line in 1 file",
      "mux.go",
      " Group.Mount",
      "  22: func (g Group) Mount() { g.mux.Mount(); g.mux.Mount() }",
    ]);
  });

  test("finds code inside a template string, and no part of a longer name", async () => {
    expect(await server.text("find_references", { name: "parse", path: "a.ts" })).toContain(
      " parse.inner\n  4: const inner",
    );
    expect(await server.text("find_references", { name: "Moun" })).toMatch(/^No lines/);
  });
});

test("a file with no grammar is named wherever it may belong in the answer", async () => {
  const project = await serve({
    "cart.ts": "export function total() {}\n",
    "App.vue": '<script>import { total } from "./cart"; function pay() { total() }</script>',
    "Other.vue": "<p />",
  });
  const named = /(^|\n)Skipped: App\.vue \(no grammar\)(\n|$| )/;
  expect(await project.text("find_references", { name: "total" })).toMatch(named);
  expect(await project.text("find_pattern", { pattern: "total()" })).toMatch(named);
  expect(await project.text("trace_imports", { path: "cart.ts" })).toMatch(named);
  expect(await project.error("read_symbol", { name: "pay" })).toMatch(named);
});

test("the outline of a very large folder leaves out generated files, and names them", async () => {
  const made = `// Code generated by x. DO NOT EDIT.\npackage p\n${"// padding\n".repeat(330_000)}`;
  const project = await serve({ "a.go": "package p\nfunc A() {}\n", "x.go": made, "y.go": made, "z.go": made });
  expect(await project.text("outline_code")).toBe(
    "Skipped: x.go (generated), y.go (generated), z.go (generated)\na.go (2 lines)\n 2 func A()",
  );
});

test("an export that is unpacked is a definition, and a field is not taken for a misspelling", async () => {
  const line = "export const { auth, handlers: { GET: get = other }, ...rest } = setUp();";
  const project = await serve({ "a.ts": source(line, "class Store { count = 0 }") });
  for (const name of ["auth", "get", "rest"])
    expect(await project.text("read_symbol", { name })).toBe(`a.ts:1-1\n${line}`);
  for (const name of ["GET", "other", "Store.count"])
    expect(await project.error("read_symbol", { name })).toContain("It may be a field");
});
