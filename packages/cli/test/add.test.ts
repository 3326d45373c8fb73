import { chmodSync, lstatSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { tempFolder } from "@toolroll/core/testing";
import { describe, expect, test } from "vitest";
import { inRepository, launchEntry, toolroll } from "./run.ts";

const textOf = (...path) => readFileSync(join(...path), "utf8");

const CURSOR = ".cursor/mcp.json";
const DATABASE = "postgres://app:s3cret@127.0.0.1:1/shop";

async function printed(args, options) {
  const { stdout, stderr } = await toolroll(["add", ...args, "--print"], options);
  expect(stderr).toBe("");
  return JSON.parse(stdout).mcpServers;
}

describe("entries", () => {
  test("each server gets the flags that it takes, and secrets go in env", async () => {
    const [home, cwd] = [tempFolder(), tempFolder()];
    const flags = ["--allow-write=files", "--database", DATABASE, "--allow-host", "example.com", "--timeout", "9"];
    const entries = await printed(["files", "postgres", "fetch", ".", ...flags], { home, cwd });
    expect(Object.values(entries).map(({ args, env }) => [args.slice(1), env])).toEqual([
      [["--root", cwd, "--allow-write", "--timeout", "9"], undefined],
      [["--timeout", "9"], { TOOLROLL_POSTGRES_DATABASE: DATABASE }],
      [["--allow-host", "example.com", "--timeout", "9"], undefined],
    ]);
    for (const { command, args } of Object.values(entries)) expect([command, args[0]].every(isAbsolute)).toBe(true);
    expect(readdirSync(home)).toEqual([]);
  });

  test.each([
    [["files", "postgres", "--allow-write"], {}, "--allow-write=files or --allow-write=postgres"],
    [["files", "postgres"], { TOOLROLL_ALLOW_WRITE: "1" }, "TOOLROLL_FILES_ALLOW_WRITE"],
    [["fetch", "duckdb", "--allow-host", "example.com"], {}, "--allow-host fetch=PATTERN"],
    [["files", "serch"], {}, "Did you mean search"],
    [["files", "./nowhere"], {}, "./nowhere is not a folder"],
    [["filez"], {}, "Did you mean files?"],
    [["files", "--timeout", "soon"], {}, "--timeout: expected a number"],
    [["files", "--database", "x"], {}, "Unknown flag --database"],
    [[], {}, "Name the servers"],
  ])("add %j is refused", async (args, env, message) => {
    const home = tempFolder();
    const { code, stderr } = await toolroll(["add", ...args, "--client", "cursor"], { home, env });
    expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining(message) });
    expect(readdirSync(home)).toEqual([]);
  });

  test("a permission may name its owner when no other server takes it", async () => {
    const entries = await printed(["files", "fetch", "--allow-host", "fetch=example.com"]);
    expect(entries["toolroll-fetch"].args.slice(1)).toEqual(["--allow-host", "example.com"]);
  });

  test("the home folder never becomes a root unless it is named", async () => {
    const home = tempFolder();
    expect((await toolroll(["add", "files", "--print"], { home, cwd: home })).stderr).toContain("too broad");
    expect((await printed(["files", "~"], { home }))["toolroll-files"].args.slice(1)).toEqual(["--root", home]);
  });

  test("the shell's database goes in the user's config, and never in a project's", async () => {
    const env = { DATABASE_URL: DATABASE, GITHUB_TOKEN: "unrelated" };
    const entries = await printed(["postgres", "files"], { env });
    expect(Object.values(entries).map(({ env }) => env)).toEqual([{ DATABASE_URL: DATABASE }, undefined]);
    expect((await printed(["postgres", "--project"], { env }))["toolroll-postgres"].env).toBeUndefined();
    expect(JSON.stringify(await printed(["postgres", "--database", "postgres:///b"], { env }))).not.toContain("s3cret");
  });

  test("go finds its toolchain under a desktop client's PATH", async () => {
    const PATH = [join(tempFolder(), "node_modules/.bin"), ".", process.env.PATH].join(delimiter);
    const entries = await printed(["go", inRepository("examples/go-module"), "--timeout", "170"], { env: { PATH } });
    expect(entries["toolroll-go"].env.PATH).not.toMatch(/node_modules|^\./);
    expect(await (await launchEntry(entries["toolroll-go"])).call("run_go", { args: ["version"] })).toContain(
      "go version",
    );
  });

  test("adding again replaces our settings, and keeps the user's", async () => {
    const old = {
      command: "x",
      args: ["--allow-write"],
      disabled: true,
      env: { TZ: "UTC", TOOLROLL_ALLOW_WRITE: "1" },
    };
    const home = tempFolder({ [CURSOR]: JSON.stringify({ mcpServers: { "toolroll-files": old } }) });
    const cwd = tempFolder();
    for (const _ of [1, 2]) await toolroll(["add", "files", "--client", "Cursor"], { home, cwd });
    expect(JSON.parse(textOf(home, CURSOR)).mcpServers["toolroll-files"]).toEqual({
      command: expect.any(String),
      args: [expect.any(String), "--root", cwd],
      disabled: true,
      env: { TZ: "UTC" },
    });
    // The second run changed nothing, so it needed no backup.
    expect(readdirSync(join(home, ".cursor"))).toHaveLength(2);
  });
});

describe("replacing an entry", () => {
  async function over(old, ...args) {
    const home = tempFolder({ [CURSOR]: JSON.stringify({ mcpServers: { [`toolroll-${args[0]}`]: old } }) });
    const { stdout } = await toolroll(["add", ...args, "--client", "cursor"], { home });
    return { stdout, entry: Object.values(JSON.parse(textOf(home, CURSOR)).mcpServers)[0] };
  }

  test("a new database gets nothing of the old one's connection", async () => {
    const env = { PGPASSWORD: "s3cret", PGHOSTADDR: "10.0.0.1", DATABASE_URL: DATABASE, TZ: "UTC" };
    const { stdout, entry } = await over({ command: "x", env }, "postgres", "--database", "postgres://other/b");
    expect(entry.env).toEqual({ TZ: "UTC", TOOLROLL_POSTGRES_DATABASE: "postgres://other/b" });
    expect(stdout).toContain("It no longer has PGPASSWORD, PGHOSTADDR, DATABASE_URL.");
    expect((await over({ command: "x", env }, "postgres", "--allow-write")).entry.env).toEqual(env);
  });

  test("a remote entry becomes a local one", async () => {
    const remote = { type: "http", url: "http://127.0.0.1:1/mcp", headers: { a: "b" }, disabled: false };
    expect(Object.keys((await over(remote, "hello")).entry)).toEqual(["disabled", "command", "args"]);
  });

  test("a lost flag is named, and so is one that the server needs", async () => {
    const { stdout } = await over({ command: "x", args: ["--root", "/a", "--deny=private/**"] }, "command");
    expect(stdout).toMatch(/It no longer has --deny\.\n.*--allow-command/);
    expect((await over({}, "fetch", "--allow-host", "example.com")).stdout).not.toMatch(/no longer|again/);
  });
});

describe("files", () => {
  test.each([
    [CURSOR, '{\n  "mcpServers": {\n    "a": { "command": "x" }\n    "b": {}\n  }\n}', "line 4: comma expected"],
    [".codex/config.toml", 'model = "x"\n[mcp_servers.a\n', "is malformed at line 2"],
    [CURSOR, Buffer.from("\uFEFF{}", "utf16le"), "is not UTF-8"],
  ])("a malformed %s stops every edit", async (file, content, message) => {
    const home = tempFolder({ [file]: content });
    const clients = ["zed", "cursor", "codex"].flatMap((client) => ["--client", client]);
    const { code, stderr } = await toolroll(["add", "hello", ...clients], { home });
    expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining(message) });
    expect(readFileSync(join(home, file))).toEqual(Buffer.from(content));
    expect(readdirSync(home, { recursive: true })).toHaveLength(2);
  });

  test("an entry that is there twice is not half removed", async () => {
    const home = tempFolder({ [CURSOR]: '{"mcpServers":{"toolroll-go":{},"toolroll-go":{}}}' });
    expect((await toolroll(["remove", "go", "--client", "cursor"], { home })).stderr).toContain("named twice");
    expect((await toolroll(["remove", "code", "--client", "cursor"], { home })).stderr).toContain("It has go.");
  });

  test("a link, a byte order mark and the file's mode all stay", async () => {
    const home = tempFolder({ "dotfiles/mcp.json": "\uFEFF{\r\n}\r\n" });
    const real = join(home, "dotfiles/mcp.json");
    chmodSync(real, 0o640);
    mkdirSync(join(home, ".cursor"));
    symlinkSync(real, join(home, CURSOR));
    await toolroll(["add", "hello", "--client", "cursor"], { home });
    expect(lstatSync(join(home, CURSOR)).isSymbolicLink()).toBe(true);
    expect(textOf(real)).toMatch(/^\uFEFF\{\r\n {2}"mcpServers": \{\r\n {4}"toolroll-hello"/);
    expect(statSync(real).mode & 0o777).toBe(0o640);
  });

  test("a file that gets a secret is for its owner alone, and a project gets no backup to commit", async () => {
    const [home, cwd] = [tempFolder(), tempFolder({ ".mcp.json": "{}" })];
    const args = ["add", "postgres", "--database", DATABASE, "--client", "claude-code", "--project"];
    const { stdout } = await toolroll(args, { home, cwd });
    expect(stdout).not.toContain("s3cret");
    expect(statSync(join(cwd, ".mcp.json")).mode & 0o777).toBe(0o600);
    expect(readdirSync(cwd)).toEqual([".mcp.json"]);
    expect(textOf(/as it was: (.*)/.exec(stdout)[1])).toBe("{}");
  });

  test("a project's other servers cannot read its secret, whichever was added first", async () => {
    const cwd = tempFolder();
    for (const words of [["files"], ["postgres", "--database", DATABASE], ["search"], ["search"]])
      await toolroll(["add", ...words, "--client", "cursor", "--project"], { cwd });
    const { "toolroll-files": files, "toolroll-search": search } = JSON.parse(textOf(cwd, CURSOR)).mcpServers;
    expect(search.args.slice(1)).toEqual(["--root", cwd, "--deny", "**/.cursor/mcp.json"]);
    const refusal = await (await launchEntry(files)).call("read_file", { path: CURSOR });
    expect(refusal).toContain("--deny");
    expect(refusal).not.toContain("s3cret");
    expect(await (await launchEntry(search)).call("search_code", { pattern: "app:", path: ".cursor" })).not.toContain(
      "s3cret",
    );
  });

  test("clients that share a file through a link, or only its name, are set up together", async () => {
    const cwd = tempFolder({ ".mcp.json": "{}", ".zed/settings.json": "// zed", ".gemini/settings.json": "// gemini" });
    mkdirSync(join(cwd, ".cursor"));
    symlinkSync("../.mcp.json", join(cwd, CURSOR));
    const clients = ["claude-code", "cursor", "zed", "gemini"].flatMap((client) => ["--client", client]);
    const { stdout, code } = await toolroll(["add", "hello", "--project", ...clients], { cwd });
    expect(code).toBe(0);
    expect(textOf(cwd, CURSOR)).toContain("toolroll-hello");
    expect(stdout.match(/(?<=as it was: ).*/g).map((path) => textOf(path))).toEqual(["{}", "// zed", "// gemini"]);
  });

  test("CODEX_HOME moves Codex's config", async () => {
    const CODEX_HOME = tempFolder();
    await toolroll(["add", "hello", "--client", "codex"], { env: { CODEX_HOME } });
    expect(statSync(join(CODEX_HOME, "config.toml")).mode & 0o777).toBe(0o600);
  });
});
