import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { connect, countTokens, tempFolder } from "@toolroll/core/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { finish, inRepository, start, toolroll } from "./run.ts";

const other = ["--command", `"${process.execPath}" "${inRepository("packages/cli/test/other-server.js")}" 'two words'`];
const failure = (text) => ({ code: 1, stderr: expect.stringContaining(text) });

describe("our servers", () => {
  test("call takes pairs, JSON or stdin", async () => {
    expect(await toolroll(["call", "add", "a=2", "b=3"])).toEqual({ stdout: "5\n", stderr: "", code: 0 });
    expect((await toolroll(["call", "add", '{"a":2,"b":4}'])).stdout).toBe("6\n");
    expect((await toolroll(["call", "add", "-"], { input: '{"a":2,"b":5}' })).stdout).toBe("7\n");
  });

  test("call finds the tool's server, and gives it the flags", async () => {
    const root = tempFolder({ "a.txt": "one\nTODO two\n" });
    const { stdout, code } = await toolroll(["call", "search_code", "pattern=TODO", "--root", root]);
    expect({ stdout, code }).toEqual({ stdout: expect.stringContaining("TODO two"), code: 0 });
  });

  test("a failed call prints its text, and exits non-zero", async () => {
    const { stdout, code } = await toolroll(["call", "read_file", "path=missing.txt"]);
    expect({ stdout, code }).toEqual({ stdout: expect.stringContaining("missing.txt"), code: 1 });
    expect(await toolroll(["call", "raed_file"])).toMatchObject(failure("Did you mean read_file"));
    expect(await toolroll(["call", "add", "--rot"])).toMatchObject(failure("Unknown flag --rot"));
  });

  test("a value without its name is not taken for a root, and a folder is", async () => {
    const cwd = tempFolder({ "src/a.txt": "one" });
    expect(await toolroll(["call", "read_file", "src/a.txt"], { cwd })).toMatchObject(failure("name=value"));
    expect(await toolroll(["call", "add", "2", "3"])).toMatchObject(failure("name=value"));
    expect((await toolroll(["call", "read_file", "src", "path=a.txt"], { cwd })).stdout).toBe("one\n");
  });

  test("call --help describes the tool, and calls nothing", async () => {
    const cwd = tempFolder();
    const { stdout } = await toolroll(["call", "write_file", "path=a", "content=b", "--allow-write", "-h"], { cwd });
    expect(stdout).toMatch(/^Usage: toolroll call write_file path content .*path=<string>.*toolroll files --help/s);
    expect(readdirSync(cwd)).toEqual([]);
    expect((await toolroll(["call", "--help"])).stdout).toContain("--command <line>");
  });

  test("a command outlasts a call's usual deadline, since nobody could wait for its job", async () => {
    const args = ["call", "run_command", "argv=sleep", "argv=31", "--allow-command", "sleep 31"];
    const { stdout, stderr } = await toolroll(args);
    expect(stdout).toContain("[exit code 0]");
    expect(stderr).toMatch(/\(\d+ s\)/);
  });

  test("call writes only with --allow-write", async () => {
    const cwd = tempFolder();
    const write = ["call", "write_file", "path=a.txt", "content=1"];
    expect(await toolroll(write, { cwd })).toMatchObject(failure("--allow-write"));
    expect(readdirSync(cwd)).toEqual([]);
    await toolroll([...write, "--allow-write"], { cwd });
    expect(readFileSync(join(cwd, "a.txt"), "utf8")).toBe("1");
  });

  test("a large result reaches a pipe whole", async () => {
    const cwd = tempFolder({ "a.txt": `${"0123456789\n".repeat(50_000)}the end\n` });
    expect((await toolroll(["call", "read_file", "path=a.txt", "--max-output", "5000000"], { cwd })).stdout).toContain(
      "the end",
    );
  });

  test("list shows the tokens of the definitions that a client gets", async () => {
    const tools = await (await connect(inRepository("examples/hello/dist/bin.cjs"))).tools();
    expect(JSON.parse((await toolroll(["list", "hello", "--json"])).stdout)).toEqual(tools);
    const listed = JSON.parse((await toolroll(["list", "hello", "--json"])).stdout);
    const [all, add, time] = await Promise.all([listed, ...listed].map((value) => countTokens(JSON.stringify(value))));
    expect((await toolroll(["list", "hello"])).stdout).toBe(
      `hello: 2 tools, ${all} tokens\n     ${add}  add a b\n     ${time}  getCurrentTime\n`,
    );
    expect((await toolroll(["list"])).stdout).toMatch(/--allow-write adds .*write_file.*In all: \d+ tools/s);
  });

  test("ping starts each server", async () => {
    const { stdout, code } = await toolroll(["ping", "hello", "files"]);
    expect(stdout).toMatch(/^toolroll-hello .*: connected in \d+ ms, answered in .* 2 tools.*\ntoolroll-files /);
    expect(code).toBe(0);
  });
});

describe("--command", () => {
  test("the server gets its words, the shell's environment and typed arguments", async () => {
    const { stdout } = await toolroll(["call", "echo", "word=1", ...other, "count=1"], { env: { FROM_SHELL: "yes" } });
    expect(JSON.parse(stdout)).toEqual({ args: { word: "1", count: 1 }, argv: ["two words"], shell: "yes" });
  });

  test("list reads every page, and ping names the server", async () => {
    expect((await toolroll(["list", ...other])).stdout).toMatch(
      /^other: 4 tools, \d+ tokens\n +\d+ {2}echo \[count\] word\n/,
    );
    expect((await toolroll(["ping", ...other])).stdout).toMatch(/^other 1\.2\.3: connected/);
  });

  test("an image is saved, and overwrites nothing", async () => {
    const cwd = tempFolder({ "draw.png": "mine" });
    expect((await toolroll(["call", "draw", ...other], { cwd })).stdout).toBe(
      `A chart\n[saved ${join(cwd, "draw-2.png")}]\n`,
    );
    expect(["draw.png", "draw-2.png"].map((name) => readFileSync(join(cwd, name), "utf8"))).toEqual(["mine", "pixels"]);
  });

  test("progress is shown, and Ctrl-C cancels", async () => {
    const child = start(["call", "wait", ...other]);
    expect(String((await once(child.stderr, "data"))[0])).toBe("1 of 4\n");
    const finished = finish(child);
    child.kill("SIGINT");
    expect(await finished).toMatchObject(failure("Cancelled"));
  });

  test("a server that dies or never starts is explained", async () => {
    expect(await toolroll(["call", "crash", ...other])).toMatchObject(failure("out of cheese"));
    expect(await toolroll(["ping", "--command", "no-such-program"])).toMatchObject(
      failure("no-such-program was not found"),
    );
    expect(await toolroll(["ping", "--command", `"${process.execPath}" missing.js`])).toMatchObject(
      failure("Cannot find module"),
    );
  });
});

test("--url reaches composed servers on one endpoint, with a token", async () => {
  const cwd = tempFolder({ "a.txt": "alpha" });
  const server = start(["serve", "hello", "files", "--http", "0", "--token", "a-token-for-this-test-only"], { cwd });
  onTestFinished(() => void server.kill());
  let said = "";
  server.stderr.on("data", (chunk) => {
    said += chunk;
  });
  await expect.poll(() => said).toMatch(/http:\S+\/mcp/);
  const url = ["--url", /http:\S+\/mcp/.exec(said)[0]];
  const token = ["--token", "a-token-for-this-test-only"];
  expect((await toolroll(["call", "add", "a=1", "b=2", ...url, ...token])).stdout).toBe("3\n");
  expect((await toolroll(["call", "read_file", ...url, ...token, "path=a.txt"])).stdout).toContain("alpha");
  expect((await toolroll(["list", ...url, "--header", `Authorization: Bearer ${token[1]}`])).stdout).toContain(
    "read_file",
  );
  expect((await toolroll(["ping", ...url, ...token])).stdout).toContain("toolroll-hello+files");
  expect(await toolroll(["ping", ...url], { env: { TOOLROLL_TOKEN: token[1] } })).toMatchObject(failure("--token"));
});
