import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { expect, onTestFinished, test } from "vitest";
import { connectOver } from "../../src/testing/connect.ts";
import { tempFolder } from "../../src/testing/index.ts";
import { bearer, NEW, OLD, records, serveFixture } from "./requests.ts";

const shipped = readFileSync(new URL("../../../../deploy/nginx.conf", import.meta.url), "utf8");

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

async function startNginx(site, url, replicas) {
  const ports = [url, ...replicas.map(({ url }) => url)].map((url) => new URL(url).port);
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`);
  // As root it looks up the group "nobody", which Debian lacks.
  const user = process.getuid() === 0 ? "user root;" : "";
  const folder = tempFolder({
    "site.conf": site.replace(/:808(\d)/g, (_, index) => `:${ports[index]}`),
    "nginx.conf": `${user} daemon off; master_process off; pid pid; events {}
      http { access_log off; ${temporary.join(" ")} include site.conf; }`,
  });
  const nginx = spawn("nginx", ["-p", folder, "-c", "nginx.conf", "-e", "error.log"], { stdio: "inherit" });
  onTestFinished(() => void nginx.kill());
  await expect.poll(() => fetch(new URL("/healthz", url))).toMatchObject({ status: 200 });
}

test.each([
  ["as deploy/nginx.conf has it", shipped],
  ["with a connection for each request", shipped.replace('Connection ""', "Connection close")],
])("behind nginx %s, a replica is stopped under load and no call fails", async (_, site) => {
  const url = `http://127.0.0.1:${await freePort()}/mcp`;
  const flags = ["--token", "shared", "--public-url", url, "--verbose"];
  const [leaving, staying] = [await serveFixture(flags), await serveFixture(flags)];
  await startNginx(site, url, [leaving, staying]);

  let running = true;
  let answered = 0;
  const load = Array.from({ length: 16 }, async (_, worker) => {
    const transport = new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers: bearer("shared") } });
    const client = await connectOver(transport, worker % 2 === 0 ? OLD : NEW);
    // Some calls are instant; others are long, and stream their progress.
    const [ms, options] = worker < 12 ? [0, {}] : [400, { onprogress() {} }];
    for (; running; answered++) expect(await client.call("wait_ms", { ms }, options)).toMatchObject({ text: "waited" });
  });
  const script = async () => {
    await expect.poll(() => Math.min(records(leaving).length, records(staying).length)).toBeGreaterThan(200);
    expect(await leaving.stop()).toBe(0);
    const before = answered;
    await expect.poll(() => answered).toBeGreaterThan(before + 200);
  };
  await Promise.all([
    ...load,
    script().finally(() => {
      running = false;
    }),
  ]);
  // No call ran twice, either.
  await expect.poll(() => records(leaving).length + records(staying).length).toBe(answered);
});
