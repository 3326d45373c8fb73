import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BACK_ENDS, descendantsOf, isRunning } from "@toolroll/core/testing";
import { describe, expect, test } from "vitest";
import { goMod, launch, source } from "./launch.ts";

const FILES = {
  "mux.go": `package router

// Handler serves.
type Handler interface{ Serve() }

type Mux struct{ depth int }

// Mount attaches a handler.
func (m *Mux) Mount(h Handler) {
	m.depth++
}

func (m *Mux) Serve() {}

func (m *Mux) MountAll() { m.Mount(m) }

type Disk[T any] struct{}

func (Disk[T]) Mount() {}
`,
  "app/app.go":
    '\uFEFFpackage app; import r "example.com/m"; func Run() { new(r.Mux).Mount(nil) }\r\n\r\nfunc Wide() { _ = "😀é"; new(r.Mux).Mount(nil) }\r\n',
};

async function start(backEnd, files = FILES, flags = ["--allow-write"]) {
  const server = await launch(backEnd, files, { flags });
  await server.go("version");
  return {
    ...server,
    find: (symbol, find) => server.text("find_go_symbol", { symbol, find }),
    read: (path) => readFileSync(join(server.root, path), "utf8"),
    write: (path, text) => writeFileSync(join(server.root, path), text),
  };
}

describe.each(BACK_ENDS)("under $name", (backEnd) => {
  test("symbols are found by name", async () => {
    const { find, error } = await start(backEnd);
    for (const name of ["Mux.Mount", "(*Mux).Mount", "router.Mux.Mount", "example.com/m.Mux.Mount"])
      expect(await find(name)).toBe(
        "mux.go:8-11\n// Mount attaches a handler.\nfunc (m *Mux) Mount(h Handler) {\n\tm.depth++\n}",
      );
    expect(await find("Handler")).toMatch(/^mux.go:4\ntype Handler interface.*\nHandler serves/s);
    expect(await find("Mux.Mount", "references")).toBe(
      "Mux.Mount (mux.go:9): 3 references\napp/app.go: Run 1, Wide 3\nmux.go: Mux.MountAll 15",
    );
    expect(await find("depth", "references")).toContain("mux.go: Mux.Mount 10");
    expect(await find("Handler", "implementations")).toBe("Handler (mux.go:4): 1 implementation\nmux.go: Mux 6");
    expect(await find("Disk[T].Mount", "references")).toContain("0 references");
    expect(await error("find_go_symbol", { symbol: "Mount", find: "references" })).toMatch(
      /ambiguous.*Disk.Mount.*Mux.Mount/s,
    );
    expect(await error("find_go_symbol", { symbol: "Mux.Muont" })).toMatch(/nearest.*Mux.Mount mux.go:9/s);
  });

  test("answers follow the disk, and outlive gopls", async () => {
    const { find, write, root, pid } = await start(backEnd);
    const count = async () => /(\d+) references?/.exec(await find("Mux.Mount", "references"))[1];
    expect(await count()).toBe("3");
    for (const [call, expected] of [
      ["Mount(nil)", "4"],
      ["Serve(   )", "3"],
      ["Mount(nil)", "4"],
    ]) {
      write("new.go", `package router\nfunc New(m *Mux) { m.${call} }\n`);
      expect(await count()).toBe(expected);
    }
    rmSync(join(root, "app"), { recursive: true });
    expect(await count()).toBe("2");
    const isGopls = (child) => readFileSync(`/proc/${child}/comm`, "utf8") === "gopls\n";
    process.kill(descendantsOf(pid).find(isGopls), "SIGKILL");
    await expect.poll(count, { timeout: 60_000 }).toBe("2");
  });

  test("a rename changes every use and no other byte", async () => {
    const { text, error, read, go, find } = await start(backEnd);
    const rename = { symbol: "Mux.Mount", new_name: "Attach" };
    expect(await text("rename_go_symbol", { ...rename, dry_run: true })).toBe(
      "Would rename Mux.Mount to Attach: 5 places in 2 files\napp/app.go: 1 3\nmux.go: 8 9 15",
    );
    expect(await error("rename_go_symbol", { ...rename, new_name: "Serve" })).toContain("conflict");
    expect(await error("rename_go_symbol", { ...rename, new_name: "a b" })).toContain("not a Go identifier");
    expect(read("mux.go")).toBe(FILES["mux.go"]);
    await text("rename_go_symbol", rename);
    expect(read("app/app.go")).toBe(FILES["app/app.go"].replaceAll("Mount", "Attach"));
    expect(read("mux.go")).toBe(FILES["mux.go"].replace(/Mount(?= attaches|\([hm])/g, "Attach"));
    expect(await find("Attach", "references")).toContain("3 references");
    expect(await go("build", "./...")).toBe("ok");
  });
});

const [backEnd] = BACK_ENDS;
const library = source("lib", "", "func Old() {}");
const user = source("app", "example.com/lib", "// Old is only a word here.\nfunc Run() { lib.Old() }");

test.each([
  [
    "replace",
    { "app/go.mod": `${goMod("example.com/app")}require example.com/lib v0.0.0\nreplace example.com/lib => ../lib\n` },
  ],
  ["go.work", { "app/go.mod": goMod("example.com/app"), "go.work": "go 1.24\nuse (\n\t./app\n\t./lib\n)\n" }],
])("modules joined by %s are searched and renamed together", async (_, files) => {
  const server = await start(backEnd, {
    ...files,
    "lib/go.mod": goMod("example.com/lib"),
    "lib/a.go": library,
    "app/a.go": user,
  });
  expect(await server.find("lib.Old", "references")).toBe("Old (lib/a.go:3): 1 reference\napp/a.go: Run 4");
  await server.text("rename_go_symbol", { symbol: "Old", new_name: "New" });
  expect([server.read("lib/a.go"), server.read("app/a.go")]).toEqual([
    library.replace("Old", "New"),
    user.replace(".Old", ".New"),
  ]);
});

test("a rename names the methods that no longer match", async () => {
  const types = ["Shape interface{ Area() int }", "Used struct{ N int }", "Loose struct{}"].map(
    (type) => `type ${type}`,
  );
  const methods = ["Used", "Loose"].map((type) => `func (${type}) Area() int { return 0 }`);
  const body = [...types, ...methods, "var _ Shape = Used{}"].join("\n");
  const { text } = await start(backEnd, { "a.go": source("lib", "", body) });
  const rename = (symbol) => text("rename_go_symbol", { symbol, new_name: "Size", dry_run: true });
  const note = "[these methods keep the old name, so type and interface no longer match: a.go";
  expect(await rename("Shape.Area")).toBe(`Would rename Shape.Area to Size: 2 places in 1 file\n${note}:7]\na.go: 3 6`);
  expect(await rename("Loose.Area")).toContain(`${note}:3]`);
  expect(await rename("Used.N")).toBe("Would rename Used.N to Size: 1 place in 1 file\na.go: 4");
});

test("a rename changes a name in its comment, and not the same word in a sentence", async () => {
  const comment = (name) => `// An ${name} holds the input text, as [${name}] says. ${name} is cheap, unlike other
// input readers.
// ${name}(x) converts.
type ${name} string

var _ ${name} // input`;
  const { text, read } = await start(backEnd, { "a.go": source("lib", "", comment("input")) });
  expect(await text("rename_go_symbol", { symbol: "input", new_name: "origin" })).toMatch(
    /: 6 places in 1 file .*\n\["input" may be a plain word in these comments, and stays: a.go:3, a.go:4\]\na.go$/,
  );
  expect(read("a.go")).toBe(source("lib", "", comment("origin")));
});

test("a rename changes cgo's export line, and no word after an article or an abbreviation", async () => {
  const code = (name) => `// The size in bytes, e.g. size on disk.
//
//export ${name}
func ${name}() {}`;
  const { text, read } = await start(backEnd, { "a.go": source("lib", "", code("size")) });
  await text("rename_go_symbol", { symbol: "size", new_name: "length" });
  expect(read("a.go")).toBe(source("lib", "", code("length")));
});

test("gopls is replaced before it grows large, and no call notices", async () => {
  const { find, pid } = await start(backEnd, { "a.go": library });
  const isGopls = (child) => readFileSync(`/proc/${child}/comm`, "utf8") === "gopls\n";
  await find("Old", "references");
  const first = descendantsOf(pid).find(isGopls);
  expect(isRunning(first)).toBe(true);
  for (let round = 0; round < 63; round++) {
    const answers = await Promise.all(Array.from({ length: 32 }, () => find("Old", "references")));
    expect(new Set(answers)).toEqual(new Set(["Old (a.go:3): 0 references"]));
  }
  await expect.poll(() => isRunning(first)).toBe(false);
});

test("a rename needs --allow-write, and writes nothing if one file is denied", async () => {
  const names = (await (await start(backEnd, FILES, [])).tools()).map(({ name }) => name);
  expect(names).toEqual(["run_go", "wait_go", "find_go_symbol"]);
  const flags = ["--allow-write", "--deny", "app"];
  const [confined, server] = await Promise.all(BACK_ENDS.map((backEnd) => start(backEnd, FILES, flags)));
  for (const { find } of [confined, server]) {
    expect(await find("Mux.Mount", "references")).toBe(
      "Mux.Mount (mux.go:9): 1 reference\n[--deny keeps 1 Go file out of this]\nmux.go: Mux.MountAll 15",
    );
  }
  expect(await server.error("rename_go_symbol", { symbol: "Mux.Mount", new_name: "Attach" })).toContain("--deny");
  expect(server.read("mux.go")).toBe(FILES["mux.go"]);
});

test("generics and other platforms are renamed whole, or not at all", async () => {
  const files = {
    "a/a.go": source(
      "a",
      "",
      "type Box[T any] struct{ Item T }\ntype Store[T any] interface{ Get() T }\nfunc Old() {}",
    ),
    "a/a_plan9.go": source("a", "", "func run() { Old() } // Old\nfunc twin() {}"),
    "a/a_other.go": `//go:build !plan9\n\n${source("a", "", "func twin() {}")}`,
    "b/b.go": source(
      "b",
      "example.com/m/a",
      "var X = a.Box[int]{Item: 1}.Item\ntype Mem struct{}\nfunc (Mem) Get() int { return X }\nvar _ a.Store[int] = Mem{}",
    ),
    "net/http/client.go": source("http", "", "func Get() {}"),
  };
  const { text, error, find, read } = await start(backEnd, files);
  expect(await find("Box.Item", "references")).toContain("2 references\nb/b.go");
  expect(await find("Old", "references")).toContain("outside this build: a/a_plan9.go");
  expect(await text("find_go_symbol", { symbol: "Get", path: "net" })).toMatch(/^net\/http\/client.go:3/);
  await text("rename_go_symbol", { symbol: "Box.Item", new_name: "Value" });
  await text("rename_go_symbol", { symbol: "Old", new_name: "New" });
  for (const [symbol, reason] of [
    ["Store.Get", "generic interface"],
    ["twin", "a/a_plan9.go:4"],
  ]) {
    expect(await error("rename_go_symbol", { symbol, new_name: "Other" })).toContain(reason);
  }
  expect(read("b/b.go")).toBe(files["b/b.go"].replaceAll("Item", "Value"));
  expect(read("a/a_plan9.go")).toBe(files["a/a_plan9.go"].replace("Old()", "New()"));
});
