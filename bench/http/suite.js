import { fork } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { exportJWK, generateKeyPair, SignJWT } from "jose";
import { Pool } from "undici";
import { interleave, timed } from "../harness/index.js";

const CONCURRENCY = 16;
const [NEW, OLD] = ["2026-07-28", "2025-11-25"];
const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const hello = here("../../examples/hello/dist/bin.cjs");

async function launch(file, args = []) {
  const execArgv = ["--expose-gc", "--require", here("heap-probe.cjs")];
  const child = fork(file, args, { execArgv, stdio: ["ignore", "ignore", "pipe", "ipc"] });
  const url = /is serving (\S+)/.exec((await once(child.stderr, "data"))[0])[1];
  const pool = new Pool(new URL(url).origin, { connections: CONCURRENCY });
  return {
    url,
    pool,
    async memory() {
      child.send("measure");
      return (await once(child, "message"))[0];
    },
    async close() {
      await pool.close();
      child.kill();
    },
  };
}

/** Sends what the SDK's client sends. That client would itself be the bottleneck. Checks every sum. */
async function callMany({ pool }, count, { revision, token = "bench" }) {
  const isNew = revision === NEW;
  const headers = {
    authorization: `Bearer ${token}`,
    accept: "application/json, text/event-stream",
    "content-type": "application/json",
    "mcp-protocol-version": revision,
    ...(isNew && { "mcp-method": "tools/call", "mcp-name": "add" }),
  };
  const envelope = {
    "io.modelcontextprotocol/protocolVersion": revision,
    "io.modelcontextprotocol/clientInfo": { name: "toolroll-bench", version: "0" },
    "io.modelcontextprotocol/clientCapabilities": {},
  };
  let next = 0;
  async function worker() {
    while (next < count) {
      const id = next++;
      const params = { name: "add", arguments: { a: id, b: 7 }, _meta: isNew ? envelope : undefined };
      const body = JSON.stringify({ jsonrpc: "2.0", id, method: "tools/call", params });
      const text = await (await pool.request({ path: "/mcp", method: "POST", headers, body })).body.text();
      if (!text.includes(`"text":"${id + 7}"`)) throw new Error(`Wrong reply: ${text}`);
    }
  }
  await Promise.all(Array.from({ length: CONCURRENCY }, worker));
}

async function startIssuer() {
  const { privateKey, publicKey } = await generateKeyPair("RS256");
  const keys = [await exportJWK(publicKey)];
  const host = createServer((_, response) => response.end(JSON.stringify({ issuer, jwks_uri: issuer, keys })));
  await once(host.listen(0, "127.0.0.1").unref(), "listening");
  const issuer = `http://127.0.0.1:${host.address().port}`;
  const tokenFor = (aud) =>
    new SignJWT({ iss: issuer, aud, sub: "bench", scope: "toolroll:read" })
      .setProtectedHeader({ alg: "RS256" })
      .setExpirationTime("1h")
      .sign(privateKey);
  return { issuer, tokenFor };
}

export default async function (report) {
  const { issuer, tokenFor } = await startIssuer();
  const flags = ["--http", "0", "--token", "bench"];
  const servers = {
    ours: await launch(hello, [...flags, "--oauth-issuer", issuer]),
    peer: await launch(here("peer.js")),
  };
  const ROUND = 2000;
  for (const [measure, how, target] of [
    [`Calls a second, revision ${NEW}`, { revision: NEW }, 2],
    [`Calls a second, revision ${OLD}`, { revision: OLD }],
    [`Calls a second, revision ${NEW}, with OAuth`, { revision: NEW, token: await tokenFor(servers.ours.url) }],
  ]) {
    const sample = async (server) => (ROUND * 1000) / (await timed(() => callMany(server, ROUND, how)));
    const rates = await interleave(servers, { rounds: 7, warmUp: 2, sample });
    report.compare(measure, { ...rates, unit: "/s", higherIsBetter: true, target });
  }
  for (const server of Object.values(servers)) await server.close();

  const server = await launch(hello, flags);
  const memoryAfter = async (count) => {
    for (const revision of [NEW, OLD]) await callMany(server, count / 2, { revision });
    return server.memory();
  };
  const [before, after] = [await memoryAfter(20_000), await memoryAfter(100_000)];
  await server.close();
  const growth = (kind) => (after[kind] - before[kind]) / 1e6;
  report.value("Heap growth over 100,000 calls", growth("heapUsed"), { unit: "MB", atMost: 1 });
  report.value("Resident memory growth over 100,000 calls", growth("rss"), { unit: "MB", atMost: 10 });
  report.value("Resident memory after them", after.rss / 1e6, { unit: "MB" });
}
