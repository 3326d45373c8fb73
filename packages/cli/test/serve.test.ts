import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { connect, contract, pipeLines, tempFolder } from "@toolroll/core/testing";
import { expect, test } from "vitest";
import { bin, inRepository, toolroll } from "./run.ts";

const servers = readdirSync(inRepository("servers"));
const namesOf = async (server) => (await server.tools()).map(({ name }) => name);

contract({ bin, args: ["serve", "hello", "files", tempFolder()], tokens: 1000, quick: ["add", { a: 2, b: 3 }] });

test("all the servers in one process offer what each offers alone, and run_steps", async () => {
  const alone = [];
  for (const name of servers) alone.push(...(await (await connect(bin, [name])).tools()));
  const together = await (await connect(bin, ["serve", ...servers])).tools();
  expect(together).toEqual([...alone, expect.objectContaining({ name: "run_steps" })]);
  expect(new Set(alone.map(({ name }) => name)).size).toBe(alone.length);
});

test("composed servers find their own workers and engines", async () => {
  const root = tempFolder({ "a.py": "def alpha():\n    pass\n", "a.csv": "n\n20\n22\n" });
  const server = await connect(bin, ["serve", ...servers, root, "--timeout", "170"]);
  expect(await server.text("list_files")).toContain("a.csv");
  expect(await server.text("search_code", { pattern: "alpha" })).toContain("def alpha");
  expect(await server.text("outline_code", { path: "a.py" })).toContain("alpha");
  expect(await server.text("query_file", { query: "select sum(n) from 'a.csv'" })).toContain("42");
  expect(await server.text("run_go", { args: ["version"] })).toContain("go version");
});

test("without bubblewrap on PATH, a composed server has the sandbox that it has alone", async () => {
  const args = ["command", tempFolder(), "--allow-command", "true", "--sandbox", "none"];
  const said = [];
  for (const words of [args, ["serve", "hello", ...args]])
    said.push(await (await connect(bin, words, { env: { PATH: "/bin" } })).text("run_command", { argv: ["true"] }));
  expect(said[0]).toContain("[sandbox: ");
  expect(said[1].match(/\[sandbox.*/)[0]).toBe(said[0].match(/\[sandbox.*/)[0]);
});

test("a composed server's errors keep their hints", async () => {
  const server = await connect(bin, ["serve", "hello", "files", tempFolder()]);
  expect(await server.error("add", { a: 1e308, b: 1e308 })).toContain("Use smaller numbers.");
  expect(await server.error("read_file", { path: "../outside" })).toContain("--root DIR");
});

test("a permission reaches only the server that it names", async () => {
  const root = tempFolder();
  const server = await connect(bin, ["serve", "files", "duckdb", "postgres", root, "--allow-write=files"]);
  const names = await namesOf(server);
  expect(["write_file", "export_query", "execute_postgres"].filter((name) => names.includes(name))).toEqual([
    "write_file",
  ]);
  await server.text("write_file", { path: "a.txt", content: "alpha" });
  expect(readFileSync(join(root, "a.txt"), "utf8")).toBe("alpha");
});

test("--allow-write alone is refused when servers write different things", async () => {
  const args = ["serve", "files", "postgres", tempFolder(), "--allow-write"];
  const { replies, stderr, code } = await pipeLines(bin, args, [{ id: 1, method: "tools/list" }]);
  expect(stderr).toContain("--allow-write=files or --allow-write=postgres");
  expect(JSON.stringify(replies)).not.toMatch(/"(write_file|export_query)"/);
  expect(code).toBe(2);
  expect(await namesOf(await connect(bin, ["serve", "files", "duckdb", "--allow-write"]))).toContain("write_file");
});

test.each([
  [["serve"], "Name the servers"],
  [["serve", "fils"], "Did you mean files?"],
  [["serve", "files", "serch"], "Did you mean search"],
  [["serve", "--server", "."], "holds no built Toolroll server"],
  [["serve", "hello", "--server", inRepository("examples/hello")], "Two of these servers are named hello"],
  [["serch"], "Did you mean search"],
])("%j is refused", async (args, message) => {
  expect(await toolroll(args)).toEqual({ stdout: "", stderr: expect.stringContaining(message), code: 1 });
});

test("a hint's flag can be pasted into the composed server that printed it", async () => {
  const root = tempFolder({ ".env": "A=1", ".git/HEAD": "" });
  const args = ["serve", "files", "search", "go", "command", "fetch", "duckdb", root, "--allow-command", "touch ..."];
  const server = await connect(bin, args);
  const touch = ["run_command", { argv: ["touch", ".git/a"] }];
  expect(await server.error(...touch)).toContain("--allow-git-write=command");
  expect(await server.error("read_file", { path: ".env" })).toContain("--allow-secret files='.env'");
  expect(await server.error("read_file", { paths: [".env"] })).toContain("--allow-secret files='.env'");
  expect(await server.error("fetch_url", { url: "http://127.0.0.1:9/" })).toContain("--allow-host fetch=127.0.0.1:9");
  expect(await server.error("query_file", { query: "from 'http://127.0.0.1:9/a.csv'" })).toContain(
    "--allow-host duckdb=",
  );
  await expect(server.call("write_file")).rejects.toThrow("--allow-write=files");

  const mended = await connect(bin, [...args, "--allow-git-write=command", "--allow-secret", "files=.env"]);
  await mended.text(...touch);
  expect(await mended.text("read_file", { path: ".env" })).toBe("A=1");
});

test("all bad flags are reported at once", async () => {
  const { stderr } = await pipeLines(
    bin,
    ["serve", "go", "command", "--allow-network", "--timeout=soon", "--rot", "a"],
    [],
  );
  for (const problem of ["--allow-network=go", '"soon"', "Unknown flag --rot"]) expect(stderr).toContain(problem);
});

test("engines load after the server has met a FIFO", async () => {
  const root = tempFolder({ "a.txt": "alpha" });
  execFileSync("mkfifo", [join(root, "pipe")]);
  // A preloaded timer keeps making the stat that misleads Node's resolver.
  const meddler = tempFolder({
    "a.cjs": `setInterval(() => require("fs").statSync(${JSON.stringify(join(root, "pipe"))}), 1).unref()`,
  });
  const env = { NODE_OPTIONS: `--require ${join(meddler, "a.cjs")}`, PGHOST: root };
  const server = await connect(bin, ["serve", "search", "postgres", root], { env });
  expect(await server.text("search_code", { pattern: "alpha" })).toContain("1:alpha");
  expect(await server.error("query_postgres", { sql: "selec" })).toContain("syntax error");
});

test("a client gets instructions, titles and true hints", async () => {
  const server = await connect(bin, ["serve", "files", "command", "fetch", "duckdb", tempFolder()]);
  expect(server.client.getInstructions().split("\n")).toHaveLength(4);
  const tools = Object.fromEntries((await server.tools()).map((tool) => [tool.name, tool]));
  expect(tools.read_file).toMatchObject({ title: "Read file", annotations: { openWorldHint: false } });
  expect([tools.fetch_url, tools.query_file].map(({ annotations }) => annotations.openWorldHint)).toEqual([
    true,
    false,
  ]);
  expect([tools.run_command, tools.wait_command].map(({ annotations }) => annotations.readOnlyHint)).toEqual([
    false,
    true,
  ]);
});

test("inside an app that cannot be started as Node, an engine runs on the installed one", async () => {
  const app = tempFolder({ "app.cjs": 'process.execPath = "/bin/false";' });
  const server = await connect(bin, ["duckdb", tempFolder()], {
    env: { NODE_OPTIONS: `--require ${join(app, "app.cjs")}` },
  });
  expect(await server.text("query_file", { query: "select 6 * 7" })).toContain("42");
});
