import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Client as Client1 } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport as Transport1 } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { describe, expect, onTestFinished, test } from "vitest";
import { descendantsOf, isRunning, pipeLines, tempFolder } from "../../src/testing/index.ts";
import { fixtureBin } from "../fixture/built.ts";
import { bearer, begin, call, NEW, OLD, ping, post, records, serveFixture } from "./requests.ts";

const outcomes = (server) => records(server).map(({ outcome }) => outcome);

test("composed servers are served on loopback, in every revision and to the 1.x client", async () => {
  const server = await serveFixture(["--http", "0", "--allow-write"], { TOOLROLL_HTTP: "" });
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/mcp$/);
  for (const revision of ["2024-11-05", "2025-03-26", "2025-06-18", OLD, NEW]) {
    const client = await server.connect({ revision });
    expect(client.client.getNegotiatedProtocolVersion()).toBe(revision);
    expect((await client.tools()).map(({ name }) => name)).toContain("repeat_text");
    expect(await client.text("write_nothing")).toBe("written");
    expect(await client.text("echo_text", { text: "é😀\n".repeat(5000) })).toBe("é😀\n".repeat(5000));
    expect(await client.error("echo_text", { txt: "" })).toContain("Did you mean text?");
    await expect(client.call("nope")).rejects.toMatchObject({ code: -32602 });
  }
  const client = new Client1({ name: "toolroll-test", version: "0" });
  onTestFinished(() => client.close());
  await client.connect(new Transport1(new URL(server.url), { requestInit: { headers: bearer(server.token) } }));
  expect(await client.callTool({ name: "repeat_text" })).toEqual({ content: [{ type: "text", text: "x" }] });
});

test("requests written by hand need no handshake and no Accept header", async () => {
  const { url } = await serveFixture(["--no-auth"]);
  const answer = async (body) => JSON.parse((await post(url, body)).text);
  expect(await answer({ ...ping, method: "initialize", params: {} })).toHaveProperty("result.serverInfo");
  expect(await answer([call("repeat_text", {}, 2), ping])).toMatchObject([{ id: 2 }, { id: 1, result: {} }]);
  const progressive = call("wait_ms", { ms: 10 });
  progressive.params._meta = { progressToken: 1 };
  expect(await answer(progressive)).toHaveProperty("result.content.0.text", "waited");
  expect(await post(url, { jsonrpc: "2.0", method: "notifications/initialized" })).toMatchObject({ status: 202 });
});

describe.each([OLD, NEW])("in revision %s", (revision) => {
  test("progress arrives while the call runs, and a cancel stops that call alone", async () => {
    const server = await serveFixture(["--verbose", "--timeout", "600"]);
    // They share a token and, having done the same things, a request id.
    const [one, other] = [await server.connect({ revision }), await server.connect({ revision })];
    const cancel = new AbortController();
    await begin(one, 500_000, { signal: cancel.signal });
    const { reply } = await begin(other, 2000);
    cancel.abort();
    expect(await reply).toMatchObject({ text: "waited" });
    await expect.poll(() => outcomes(server).sort()).toEqual(["cancelled", "ok"]);
  });

  test("when the client goes, its call's processes are killed and its place is free", async () => {
    const server = await serveFixture(["--timeout", "600", "--max-calls", "1"]);
    const client = await server.connect({ revision });
    client.call("spawn_tree").catch(() => {});
    await expect.poll(() => descendantsOf(server.pid).length).toBeGreaterThanOrEqual(3);
    await client.close();
    await expect.poll(() => descendantsOf(server.pid).length).toBeLessThan(3);
    const next = await server.connect({ revision });
    await expect.poll(() => next.text("repeat_text")).toBe("x");
  });

  test("past --max-calls a call gets 429, while lists and health checks are answered", async () => {
    const server = await serveFixture(["--max-calls", "2", "--timeout", "600"]);
    const client = await server.connect({ revision });
    const cancel = new AbortController();
    for (const _ of [1, 2]) await begin(client, 500_000, { signal: cancel.signal });
    expect(await post(server.url, call("repeat_text"), bearer(server.token))).toMatchObject({
      status: 429,
      headers: { "retry-after": "1" },
      text: expect.stringContaining("--max-calls 2"),
    });
    expect(await client.tools()).not.toHaveLength(0);
    expect((await fetch(new URL("/healthz", server.url))).status).toBe(200);
    cancel.abort();
    const both = [call("repeat_text", {}, 1), call("repeat_text", {}, 2)];
    await expect.poll(() => post(server.url, both, bearer(server.token))).toMatchObject({ status: 200 });
    expect(await post(server.url, [...both, both[0]], bearer(server.token))).toMatchObject({ status: 429 });
  });
});

describe("SIGTERM", () => {
  test("lets the calls in flight finish, and takes no new connection", async () => {
    const server = await serveFixture();
    const { reply } = await begin(await server.connect(), 3000);
    const stopped = server.stop();
    const attempt = () => post(server.url, ping, {}, { agent: false }).catch(({ code }) => code);
    await expect.poll(attempt).toBe("ECONNREFUSED");
    expect(await reply).toMatchObject({ text: "waited" });
    expect(await stopped).toBe(0);
  });

  test("sent twice, stops them", async () => {
    const server = await serveFixture(["--timeout", "600", "--verbose"]);
    (await server.connect()).call("spawn_tree").catch(() => {});
    await expect.poll(() => descendantsOf(server.pid).length).toBeGreaterThanOrEqual(3);
    const tree = descendantsOf(server.pid);
    server.stop();
    await expect.poll(server.stderr).toContain("A second signal");
    expect(await server.stop()).toBe(0);
    expect(outcomes(server)).toEqual(["cancelled"]);
    await expect.poll(() => tree.filter(isRunning)).toEqual([]);
  });
});

test("--verbose logs who, what, how long and how it ended, and no secret", async () => {
  const server = await serveFixture(["--verbose"], { TOOLROLL_TOKEN: "secret-1\nsecret-2" });
  const client = await server.connect({ token: "secret-2" });
  await client.text("echo_text", { text: "secret-argument" });
  await client.error("test_error_handling");
  await post(`${server.url}?key=secret-query`, ping, bearer("secret-3"));
  const time = expect.stringMatching(/^\d{4}-/);
  await expect
    .poll(() => records(server))
    .toEqual([
      { time, caller: "token:2", tool: "echo_text", ms: expect.any(Number), outcome: "ok" },
      { time, caller: "token:2", tool: "test_error_handling", ms: expect.any(Number), outcome: "error" },
      { time, status: 401, outcome: "refused", reason: "The token is wrong." },
    ]);
  expect(server.stderr()).not.toContain("secret");
});

test("stdio loads none of the HTTP code, and ignores its variables", async () => {
  const dist = dirname(fixtureBin);
  const marks = ["oauth-protected-resource", "differs from the body", "ERR_JWT_EXPIRED"];
  const holders = readdirSync(dist).filter((file) =>
    marks.some((mark) => readFileSync(join(dist, file), "utf8").includes(mark)),
  );
  expect(holders).toEqual([expect.stringMatching(/^listener-/)]);
  const probe = tempFolder({ "probe.cjs": 'process.on("exit", () => console.error(Object.keys(require.cache)));' });
  const env = { NODE_OPTIONS: `--require ${probe}/probe.cjs`, TOOLROLL_TOKEN: "unused" };
  const { replies, stderr } = await pipeLines(fixtureBin, [], [call("repeat_text")], { env });
  expect(replies).toMatchObject([{ result: { content: [{ text: "x" }] } }]);
  expect(stderr).toContain("bin.cjs");
  expect(stderr).not.toContain(holders[0]);
});
