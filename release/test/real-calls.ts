import { once } from "node:events";
import { createServer } from "node:http";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { tempFolder } from "@toolroll/core/testing";
import { afterAll, expect } from "vitest";
import { startCluster } from "../../servers/postgres/test/cluster.js";

/** Connects a real client to a command, does `work` and hangs up. */
export async function withServer(launch, work) {
  const transport = new StdioClientTransport({ cwd: tempFolder(), ...launch, stderr: "pipe" });
  let stderr = "";
  transport.stderr.on("data", (chunk) => {
    stderr += chunk;
  });
  const client = new Client({ name: "release-test", version: "0" });
  try {
    await client.connect(transport, { timeout: 900_000 }).catch((cause) => {
      throw new Error(`${launch.args.join(" ")} did not start: ${stderr}`, { cause });
    });
    return await work(client);
  } finally {
    await client.close();
  }
}

/** For each server, the settings and a call that cannot succeed without its engine, workers and assets. */
export async function realCalls() {
  const root = tempFolder({ "a.py": "def alpha():\n    pass\n", "a.csv": "n\n20\n22\n" });
  const cluster = await startCluster();
  const site = createServer((_, response) =>
    response.setHeader("content-type", "text/html").end("<h1>Alpha</h1><p>Beta</p>"),
  );
  await once(site.listen(0, "127.0.0.1"), "listening");
  afterAll(() => Promise.all([cluster.close(), site.close()]));
  const host = `127.0.0.1:${site.address().port}`;
  const calls = {
    files: [{ root }, "list_files", {}, "a.csv"],
    search: [{ root }, "search_code", { pattern: "alpha" }, "def alpha"],
    go: [{ root }, "run_go", { args: ["version"] }, "go version"],
    command: [{ root, "allow-command": "cat a.py" }, "run_command", { argv: ["cat", "a.py"] }, "def alpha"],
    postgres: [{ database: cluster.url }, "query_postgres", { sql: "select 6 * 7" }, "42"],
    duckdb: [{ root }, "query_file", { query: "select sum(n) from 'a.csv'" }, "42"],
    fetch: [{ "allow-host": host }, "fetch_url", { url: `http://${host}/` }, "# Alpha"],
    code: [{ root }, "outline_code", { path: "a.py" }, "alpha"],
  };
  const settingsOf = (server) => ({ ...calls[server]?.[0], timeout: "170" });
  return {
    root,
    settingsOf,
    flagsOf: (server) => Object.entries(settingsOf(server)).flatMap(([flag, value]) => [`--${flag}`, value]),
    /** Makes each server's call. One that has no row above must at least list its tools. */
    check: (launch, ...servers) =>
      withServer(launch, async (client) => {
        expect((await client.listTools()).tools).not.toHaveLength(0);
        for (const [, name, args, expected] of servers.flatMap((server) => (calls[server] ? [calls[server]] : []))) {
          const result = await client.callTool({ name, arguments: args }, { timeout: 180_000 });
          expect(result).toEqual({ content: [{ type: "text", text: expect.stringContaining(expected) }] });
        }
      }),
  };
}
