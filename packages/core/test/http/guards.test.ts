import { request as httpRequest } from "node:http";
import { describe, expect, test } from "vitest";
import { bearer, call, NEW, ping, post, serveFixture } from "./requests.ts";

const server = await serveFixture(["--token", "one", "--token", "two", "--max-body", "0.5"]);
const proxied = await serveFixture(["--token", "one", "--public-url", "https://tools.example/team"]);
const { port } = new URL(server.url);

describe("bearer tokens", () => {
  test("one is generated, a new one each time, unless one is given", async () => {
    const [first, second] = [await serveFixture(), await serveFixture()];
    expect(first.token).toMatch(/^[\da-f]{64}$/);
    expect(await post(first.url, ping, bearer(first.token))).toMatchObject({ status: 200 });
    expect(await post(second.url, ping, bearer(first.token))).toMatchObject({ status: 401 });
    expect(await post(second.url, ping)).toMatchObject({ status: 401 });
    expect(server.token).toBeUndefined();
  });

  test.each([undefined, "", "Bearer", "Bearer on", "Bearer oneone", "Bearer ONE", "Basic one", "one"])(
    "Authorization: %s is challenged",
    async (authorization) => {
      expect(await post(server.url, ping, authorization === undefined ? {} : { authorization })).toMatchObject({
        status: 401,
        headers: { "www-authenticate": expect.stringMatching(/^Bearer realm="toolroll"(, error="invalid_token")?$/) },
      });
    },
  );

  test.each([undefined, NEW])("each is a caller of its own, in revision %s", async (revision) => {
    expect(await (await server.connect({ token: "one", revision })).text("name_caller")).toBe("token:1");
    expect(await (await server.connect({ token: "two", revision })).text("name_caller")).toBe("token:2");
  });
});

test.each([
  [{ host: `localhost:${port}`, origin: `http://localhost:${port}` }, 200, 200],
  [{ host: "[::1]:1" }, 200, 200],
  [{ host: "tools.example" }, 403, 200],
  [{ host: "Tools.Example:443", origin: "https://tools.example" }, 403, 200],
  [{ host: "rebound.example", origin: "http://rebound.example" }, 403, 403],
  [{ host: "127.0.0.1.rebound.example" }, 403, 403],
  [{ origin: "https://other.example" }, 403, 403],
  [{ origin: "http://localhost:1" }, 403, 403],
  [{ origin: "null" }, 403, 403],
])("%j gets %i, and %i with --public-url", async (headers, plain, named) => {
  expect(await post(server.url, ping, { ...bearer("one"), ...headers })).toMatchObject({ status: plain });
  expect(await post(proxied.url, ping, { ...bearer("one"), ...headers })).toMatchObject({ status: named });
});

test("the public URL is printed, and its path is served whether or not the proxy strips it", async () => {
  expect(proxied.stderr()).toContain("as https://tools.example/team/mcp\n");
  for (const path of ["/mcp", "/mcp/", "/team/mcp"])
    expect(await post(new URL(path, proxied.url), ping, bearer("one"))).toMatchObject({ status: 200 });
});

test("/healthz needs no token, under any name", async () => {
  const reply = await post(new URL("/healthz", server.url), "", { host: "pod.example" }, { method: "GET" });
  expect(reply).toMatchObject({ status: 200, text: '{"ok":true}' });
});

const large = call("echo_text", { text: "x".repeat(5e6) });

test.each([
  ["malformed JSON", "{oops", {}, {}, 400, "-32700"],
  ["text that is not UTF-8", Buffer.from(JSON.stringify(call("é")), "latin1"), {}, {}, 400, "UTF-8"],
  ["an empty body", "", {}, {}, 400, "-32700"],
  ["JSON that is no message", "null", {}, {}, 400, "-32600"],
  ["an unknown revision", ping, { "mcp-protocol-version": "1999-01-01" }, {}, 400, "1999-01-01"],
  ["a form", ping, { "content-type": "text/plain" }, {}, 415, "application/json"],
  ["GET", "", {}, { method: "GET" }, 405, "POST"],
  ["DELETE", "", {}, { method: "DELETE" }, 405, "POST"],
  ["another path", ping, {}, { path: "/sse" }, 404, "/mcp"],
  ["a large body", large, {}, {}, 413, "--max-body"],
  ["a large body of unstated length", large, { "transfer-encoding": "chunked" }, {}, 413, "--max-body"],
  ["too many values", call("echo_text", { text: Array(1e5).fill(0) }), {}, {}, 413, "100,000 values"],
  ["a long batch", Array(101).fill(ping), {}, {}, 413, "100 messages"],
])("%s is refused, and the server carries on", async (_, body, headers, options, status, words) => {
  const reply = await post(server.url, body, { ...bearer("one"), ...headers }, options);
  expect(reply).toMatchObject({ status, text: expect.stringContaining(words) });
  expect(await post(server.url, ping, bearer("one"))).toMatchObject({ status: 200 });
});

describe("in the new revision", () => {
  const named = { "mcp-protocol-version": NEW, "mcp-method": "tools/call", "mcp-name": "repeat_text" };
  function request(meta = {}, changes = {}) {
    const all = { protocolVersion: NEW, clientCapabilities: {}, ...meta };
    const _meta = Object.fromEntries(
      Object.entries(all).map(([key, value]) => [`io.modelcontextprotocol/${key}`, value]),
    );
    return { ...call("", {}, 7), params: { name: "repeat_text", _meta, ...changes } };
  }

  test.each([
    ["a call", request(), {}, 200, undefined],
    ["an encoded name", request(), { "mcp-name": `=?base64?${btoa("repeat_text")}?=` }, 200, undefined],
    ["a malformed encoded name", request(), { "mcp-name": "=?base64?a?=" }, 400, -32020],
    ["another tool than the header's", request({}, { name: "run_nothing" }), {}, 400, -32020],
    ["another method than the header's", request(), { "mcp-method": "tools/list" }, 400, -32020],
    ["an old revision's header", request(), { "mcp-protocol-version": "2025-11-25" }, 400, -32020],
    ["a later revision", request({ protocolVersion: "2099" }), { "mcp-protocol-version": "2099" }, 400, -32022],
    ["no _meta", request({}, { _meta: undefined }), {}, 400, -32602],
    ["no capabilities", request({ clientCapabilities: undefined }), {}, 400, -32602],
    ["malformed capabilities", request({ clientCapabilities: 1 }), {}, 400, -32602],
    ["an unknown tool", request({}, { name: "nope" }), { "mcp-name": "nope" }, 200, -32602],
    ["an unknown method", { ...request(), method: "nope" }, { "mcp-method": "nope" }, 404, -32601],
  ])("%s is answered under its id, before and after a good call", async (_, body, headers, status, code) => {
    for (const _ of [1, 2]) {
      const reply = await post(server.url, body, { ...bearer("one"), ...named, ...headers });
      const { id, error } = JSON.parse(reply.text);
      expect([reply.status, id, error?.code]).toEqual([status, 7, code]);
      await post(server.url, request(), { ...bearer("one"), ...named });
    }
  });

  test.each([named, {}])("a batch is refused, with the headers %j", async (headers) => {
    expect(await post(server.url, [request()], { ...bearer("one"), ...headers })).toMatchObject({ status: 400 });
  });
});

test("initialize in an unknown revision is told a known one, whatever its header says", async () => {
  const greeting = { ...ping, method: "initialize", params: { protocolVersion: "2025-01-01" } };
  const reply = await post(server.url, greeting, { ...bearer("one"), "mcp-protocol-version": "2025-01-01" });
  expect(JSON.parse(reply.text).result.protocolVersion).toBe("2025-11-25");
});

test("callers whose requests overlap, under one id, each get their own answers", async () => {
  const tokens = Array.from({ length: 200 }, (_, index) => (index % 3 === 0 ? "one" : "two"));
  const replies = await Promise.all(tokens.map((token) => post(server.url, call("name_caller"), bearer(token))));
  expect(replies.map(({ text }) => JSON.parse(text).result.content[0].text)).toEqual(
    tokens.map((token) => (token === "one" ? "token:1" : "token:2")),
  );
});

test("413 and 401 come before the body is sent", async () => {
  const statusOf = (headers) =>
    new Promise((resolve) => {
      const pending = httpRequest(server.url, {
        method: "POST",
        headers: { "content-type": "application/json", "content-length": 1e9, ...headers },
      });
      pending.on("response", ({ statusCode }) => {
        resolve(statusCode);
        pending.destroy();
      });
      pending.flushHeaders();
    });
  expect([await statusOf(bearer("one")), await statusOf({})]).toEqual([413, 401]);
});

test.each([
  ["--http 0.0.0.0:0 --no-auth", "--no-auth is accepted on loopback only"],
  ["--no-auth --public-url https://tools.example", "--no-auth is accepted on loopback only"],
  ["--no-auth --token one", "--no-auth contradicts"],
  ["--no-auth=", "--no-auth: expected true or false"],
  ["--token=", "--token must be"],
  ["--http eighty", "expected a port or HOST:PORT"],
  ["--http 70000", "expected a port or HOST:PORT"],
  ["--http", "--http needs a value"],
  [`--http ${port}`, "Choose another port"],
  ["--public-url tools.example", "--public-url: expected a URL"],
  ["--oauth-issuer http://login.example", "must be https"],
  ["--http 0.0.0.0:0 --oauth-issuer http://127.0.0.1:1", "needs --public-url"],
  ["--oauth-audience api", "needs --oauth-issuer"],
  ["--max-calls none", "--max-calls: expected a number"],
  ["--tokn one", "Did you mean --token?"],
])("%s does not start", async (flags, message) => {
  const error = await serveFixture(flags.split(" ")).catch((error) => error.message);
  expect(error).toMatch(/^Exited with 2: /);
  expect(error).toContain(message);
});
