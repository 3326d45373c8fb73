import { request as httpRequest } from "node:http";
import { text } from "node:stream/consumers";
import { serveHttp } from "../../src/testing/index.ts";
import { fixtureBin } from "../fixture/built.ts";

export const NEW = "2026-07-28";
export const OLD = "2025-11-25";

/** Two servers composed: `fixture` and `remote`. */
export const serveFixture = (args: string[] = [], env = {}) =>
  serveHttp(fixtureBin, args, { env: { FIXTURE_REMOTE: "1", ...env } });

export const call = (name, args = {}, id = 1) => ({
  jsonrpc: "2.0",
  id,
  method: "tools/call",
  params: { name, arguments: args },
});

export const ping = { jsonrpc: "2.0", id: 1, method: "ping" };

export const bearer = (token) => ({ authorization: `Bearer ${token}` });

/** Unlike `fetch`, it can set Host, and retries nothing. */
export function post(url, body, headers = {}, options = {}) {
  return new Promise((resolve, reject) => {
    httpRequest(url, { method: "POST", headers: { "content-type": "application/json", ...headers }, ...options })
      .on("error", reject)
      .on("response", (response) =>
        text(response).then(
          (text) => resolve({ status: response.statusCode, headers: response.headers, text }),
          reject,
        ),
      )
      .end(typeof body === "string" || Buffer.isBuffer(body) ? body : JSON.stringify(body));
  });
}

/** Starts a call, and resolves once its first progress shows that it is running. */
export function begin(client, ms, options = {}) {
  return new Promise((resolve, reject) => {
    const reply = client.call("wait_ms", { ms }, { onprogress: () => resolve({ reply }), ...options });
    reply.catch(reject);
  });
}

/** What `--verbose` has logged. */
export const records = (server) => (server.stderr().match(/^\{.*\}$/gm) ?? []).map((line) => JSON.parse(line));
