import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { connect, tempFolder } from "@toolroll/core/testing";
import fc from "fast-check";
import { expect, test } from "vitest";
import { bin, project } from "./project.ts";

const outer = tempFolder({
  "app/a.txt": "hello\n",
  "app/.env": "KEY=1",
  "app/.env.example": "KEY=",
  "app/.ssh/config": "",
  "app/com.acme.keystore/Store.java": "class",
  "app-private/b.txt": "private",
});
const root = join(outer, "app");
symlinkSync("../app-private", join(root, "out"));
symlinkSync(".env", join(root, "harmless"));
symlinkSync("loop", join(root, "loop"));
const app = await connect(bin, [root, "--allow-write"]);

test.each([
  ["../app-private/b.txt", "outside the roots"],
  [`${root}-private/b.txt`, "outside the roots"],
  ["out/b.txt", "outside the roots"],
  ["out/missing.txt", "outside the roots"],
  ["loop", "loop of symlinks"],
  [".env", "--allow-secret '.env'"],
  ["harmless", "--allow-secret"],
  [".ssh/config", "--allow-secret"],
  ["a\0b", "NUL"],
])("%s is refused", async (path, reason) => {
  expect(await app.error("read_file", { path })).toContain(reason);
  expect(await app.error("list_files", { path })).toContain(reason);
  expect(await app.error("write_file", { path, content: "", overwrite: true })).toContain(reason);
  expect(await app.error("move_file", { source: path, destination: "copy", copy: true })).toContain(reason);
});

test("templates and packages are no secrets, and the flags allow and deny", async () => {
  expect(await app.text("read_file", { path: ".env.example" })).toBe("KEY=");
  expect(await app.text("list_files", { path: "com.acme.keystore" })).toBe("com.acme.keystore/Store.java");
  expect(await app.text("list_files", { all: true })).toMatchInlineSnapshot(`
    "com.acme.keystore/
    .env.example
    a.txt
    harmless@
    loop@
    out@
    com.acme.keystore/Store.java
    [2 secret or denied paths left out]"
  `);
  const server = await connect(bin, [root, "--allow-secret", ".env", "--deny", "*.txt"]);
  expect(await server.text("read_file", { path: ".env" })).toBe("KEY=1");
  expect(await server.error("read_file", { path: "a.txt" })).toContain("--deny");
});

test("the working directory is the root, unless it is too broad or secret", async () => {
  expect(await (await connect(bin, [], { cwd: root })).text("read_file", { path: "a.txt" })).toBe("hello\n");
  expect(await (await connect(bin, [], { cwd: "/" })).error("read_file", { path: "a.txt" })).toContain("--root");
  const inSecret = await connect(bin, [], { cwd: join(root, ".ssh") });
  expect(await inSecret.error("read_file", { path: "config" })).toContain("--allow-secret '.ssh/config'");
  expect(await inSecret.error("list_files")).toContain("--allow-secret '.ssh'");
});

test("no secret or denied file is laundered or lost, even inside a folder", async () => {
  const files = { "a/deep/.env": "", "b/.docker/config.json": "", "c/private/x": "", "d/config.json": "" };
  const { error, names } = await project(files, ["--deny", "c/private"]);
  const before = names();
  for (const source of ["a", "a/deep/.env", "b/.docker", "c"]) {
    for (const copy of [false, true]) {
      const destination = source === "a" && !copy ? "testdata" : "open";
      expect(await error("move_file", { source, destination, copy })).toMatch(/--allow-secret|--deny/);
    }
    expect(await error("delete_file", { path: source, recursive: true })).toMatch(/--allow-secret|--deny/);
  }
  expect(await error("move_file", { source: "d", destination: ".docker" })).toContain("--allow-secret");
  expect(names()).toEqual(before);
});

test("a folder moves with its secrets where they stay hidden", async () => {
  const { text, error, read } = await project({ "api/.env": "KEY=1", "chart/secrets.yaml": "" });
  for (const destination of ["node_modules/api", "__pycache__", "vendor/api"]) {
    expect(await error("move_file", { source: "api", destination })).toContain("--allow-secret");
  }
  expect(await error("move_file", { source: "chart", destination: "templates" })).toContain("--allow-secret");
  await text("move_file", { source: "api", destination: "services/api" });
  expect(read("services/api/.env")).toBe("KEY=1");
  expect(await error("read_file", { path: "services/api/.env" })).toContain("--allow-secret");
});

test("installed packages can be deleted, unless they hold a clone, a denied path or a config in use", async () => {
  const shipped = { "node_modules/a/test/key.pem": "", "node_modules/a/.vscode/settings.json": "" };
  const { text, error, names, at } = await project(
    {
      ...shipped,
      ".venv/lib/site-packages/b/.env": "",
      "clone/node_modules/c/.git/HEAD": "",
      "denied/node_modules/private": "",
      "linked/node_modules/d/mcp.json": "",
    },
    ["--deny", "private"],
  );
  symlinkSync("linked/node_modules/d/mcp.json", at(".mcp.json"));
  for (const path of ["node_modules", ".venv"]) await text("delete_file", { path, recursive: true });
  expect(names().join()).not.toMatch(/key\.pem|venv/);
  for (const path of ["clone", "denied", "linked"]) {
    expect(await error("delete_file", { path, recursive: true })).toMatch(/protected|--deny/);
  }
});

test("git's settings, which may hold a token, are secret", async () => {
  const paths = [".git/config", ".git/modules/libs/a/config", ".git/worktrees/b/config.worktree"];
  const { error } = await project(Object.fromEntries(paths.map((path) => [path, "url = https://TOKEN@host"])));
  for (const path of paths) {
    expect(await error("read_file", { path })).toContain(`--allow-secret '${path}'`);
    expect(await error("move_file", { source: path, destination: "copy", copy: true })).toContain("--allow-secret");
    expect(await error("write_file", { path, content: "", overwrite: true })).toContain("protected");
  }
});

test("git's files and clients' configs can be read, and changed in no way", async () => {
  const { text, error, names, at } = await project({
    ".git/HEAD": "x",
    "shared/servers.json": "x",
    "sub/.cursor/mcp.json": "x",
    "draft/settings.json": "x",
  });
  symlinkSync("shared/servers.json", at(".mcp.json"));
  symlinkSync(".git", at("git"));
  symlinkSync("draft", at("pointer"));
  const before = names();
  for (const path of [".git/HEAD", "git/HEAD", ".mcp.json", "shared/servers.json", "sub/.cursor/mcp.json"]) {
    expect(await error("write_file", { path, content: "y", overwrite: true })).toContain("protected");
    expect(await error("write_file", { path, content: "y", append: true })).toContain("protected");
    expect(await error("edit_file", { path, edits: [{ old_text: "x", new_text: "y" }] })).toContain("protected");
    expect(await error("move_file", { source: "draft/settings.json", destination: path, overwrite: true })).toContain(
      "protected",
    );
    expect(await error("move_file", { source: path, destination: "away" })).toContain("protected");
    expect(await error("delete_file", { path })).toContain("protected");
    expect(await text("read_file", { path })).toBe("x");
  }
  for (const source of ["draft", "pointer"]) {
    for (const copy of [false, true]) {
      expect(await error("move_file", { source, destination: ".claude", copy })).toContain("protected");
    }
  }
  expect(await error("write_file", { path: "new/.git/hooks/pre-commit", content: "" })).toContain("protected");
  expect(await error("delete_file", { path: "sub", recursive: true })).toContain("protected");
  expect(names()).toEqual(before);
});

test("no path or layout of symlinks leads out of the roots", async () => {
  const top = tempFolder({
    "root/x": "",
    "root-2/f": "OUTSIDE",
    "root-2/d/f": "OUTSIDE",
    "root-2/unseen": "",
    f: "OUTSIDE",
  });
  const inside = join(top, "root");
  const server = await connect(bin, [inside, "--allow-write"]);
  const outside = () => [
    readdirSync(top),
    readdirSync(join(top, "root-2"), { recursive: true }).sort(),
    ["f", "root-2/f", "root-2/d/f"].map((path) => readFileSync(join(top, path), "utf8")),
  ];
  const untouched = outside();

  const name = fc.constantFrom("..", "..", ".", "d", "f", "l", "m", "new", "root", "root-2");
  const relative = fc.array(name, { minLength: 1, maxLength: 4 }).map((names) => names.join("/"));
  const path = fc.oneof(
    relative,
    fc.constantFrom("l", "m", "d", "l/f", "m/f", "d/l/f", "l/new"),
    relative.map((rest) => `${inside}/${rest}`),
  );
  const target = fc.oneof(
    relative,
    fc.constantFrom("..", "../root-2", "../f", "../new", "../../root-2", join(top, "root-2")),
  );
  const call = fc
    .tuple(path, path, fc.boolean())
    .chain(([path, destination, flag]) =>
      fc.constantFrom(
        ["read_file", { path }],
        ["list_files", { path, all: true, glob: flag ? "**" : "../**" }],
        ["write_file", { path, content: "new", overwrite: true, append: flag }],
        ["edit_file", { path, edits: [{ old_text: "SIDE", new_text: "side" }] }],
        ["move_file", { source: path, destination, copy: flag, overwrite: true }],
        ["delete_file", { path, recursive: true }],
      ),
    );
  const outcomes = { done: 0, outside: 0 };
  await fc.assert(
    fc.asyncProperty(fc.tuple(target, target, target), fc.array(call, { minLength: 8 }), async (targets, calls) => {
      for (const entry of readdirSync(inside)) rmSync(join(inside, entry), { recursive: true });
      mkdirSync(join(inside, "d"));
      for (const file of ["f", "d/f"]) writeFileSync(join(inside, file), "INSIDE");
      for (const [at, link] of ["l", "m", "d/l"].entries()) symlinkSync(targets[at], join(inside, link));
      for (const { text, isError } of await Promise.all(calls.map((args) => server.call(...args)))) {
        expect(text).not.toMatch(/OUT|unseen/);
        outcomes.done += Number(!isError);
        outcomes.outside += Number(text.includes("outside the roots"));
      }
      expect(outside()).toEqual(untouched);
      expect(existsSync(inside)).toBe(true);
    }),
    { seed: 3, numRuns: 150 },
  );
  expect(Math.min(outcomes.done, outcomes.outside)).toBeGreaterThan(100);
});
