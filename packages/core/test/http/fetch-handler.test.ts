import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { expect, test } from "vitest";
import { createToolbox, mergeToolboxes } from "../../src/index.ts";
import { createFetchHandler } from "../../src/serve/web.ts";
import { connectOver } from "../../src/testing/connect.ts";
import remote from "../fixture/src/remote.ts";
import fixture from "../fixture/src/server.ts";
import { bearer, begin, call, NEW, OLD, ping } from "./requests.ts";

const ENDPOINT = "https://tools.example/api/mcp";

function handler() {
  const log = [];
  const toolbox = mergeToolboxes(
    [fixture, remote].map((server) => createToolbox(server, { timeout: 600 }, (record) => log.push(record))),
  );
  return { log, toolbox, handle: createFetchHandler(toolbox, { publicUrl: ENDPOINT, token: "one", maxBody: 0.01 }) };
}

const posted = (body, headers = bearer("one"), url = ENDPOINT) =>
  new Request(url, {
    method: "POST",
    headers: { "content-type": "application/json", accept: "text/event-stream", ...headers },
    body: JSON.stringify(body),
  });

test.each([OLD, NEW])("a real client lists, calls, sees progress and cancels, in revision %s", async (revision) => {
  const { log, handle } = handler();
  const transport = new StreamableHTTPClientTransport(new URL(ENDPOINT), {
    requestInit: { headers: bearer("one") },
    fetch: (url, init) => handle(new Request(url, init)),
  });
  const client = await connectOver(transport, revision);
  expect(await client.tools()).not.toHaveLength(0);
  expect(await client.text("name_caller")).toBe("token:1");
  const cancel = new AbortController();
  await begin(client, 500_000, { signal: cancel.signal });
  cancel.abort();
  await expect.poll(() => log.at(-1)).toMatchObject({ tool: "wait_ms", outcome: "cancelled" });
});

test("a host that only cancels the response's stream stops the call too", async () => {
  const { log, handle } = handler();
  const body = call("wait_ms", { ms: 500_000 });
  body.params._meta = { progressToken: 1 };
  await (await handle(posted(body))).body.cancel();
  await expect.poll(() => log).toMatchObject([{ outcome: "cancelled" }]);
});

test.each([
  [401, posted(ping, {})],
  [403, posted(ping, bearer("one"), "https://other.example/api/mcp")],
  [403, posted(ping, { ...bearer("one"), origin: "https://other.example" })],
  [413, posted(call("echo_text", { text: "x".repeat(20_000) }))],
  [202, posted({ jsonrpc: "2.0", method: "notifications/initialized" })],
  [200, new Request("https://tools.example/healthz")],
])("it has the same guards: %i", async (status, request) => {
  expect((await handler().handle(request)).status).toBe(status);
});

test("it is never open by accident", () => {
  const { toolbox } = handler();
  expect(() => createFetchHandler(toolbox, { publicUrl: ENDPOINT, token: undefined })).toThrow("needs a token");
  expect(() => createFetchHandler(toolbox, { publicUrl: ENDPOINT, token: "" })).toThrow("not empty");
  expect(() => createFetchHandler(toolbox, { publicUrl: ENDPOINT, noAuth: true })).toThrow("loopback only");
});
