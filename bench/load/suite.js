// Every server in one process, as people run them: beside slow calls, under many calls, and at rest.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { startCluster } from "../../servers/postgres/test/cluster.js";
import { familyMemory, start, timed, toolroll } from "../harness/index.js";
import { deafClient, largeEdits, oneLongLine, readDuringOutline } from "./extremes.js";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const PARAGRAPH = "<p>This sentence is long enough to read as prose, and not as a label.</p>";
const SOAK_CALLS = 1500;

function project() {
  const root = mkdtempSync(join(tmpdir(), "toolroll-load-"));
  const run = (program, ...args) => execFileSync(program, args, { cwd: root, encoding: "utf8" }).trim();
  cpSync(join(run("go", "env", "GOROOT"), "src/container"), root, { recursive: true });
  mkdirSync(join(root, "web"));
  for (const [path, text] of Object.entries({
    "go.mod": "module example.com/container\n\ngo 1.24\n",
    "web/a.ts": "export const price = 1;\nconsole.log(price);\n",
    "web/a.py": "def cost():\n    pass\n\ncost()\n",
    "sales.csv": `n,town\n${times(5000, (n) => `${n},town ${n % 9}`).join("\n")}\n`,
  }))
    writeFileSync(join(root, path), text);
  run("git", "init", "-q");
  return root;
}

const callsOn = (site) => [
  ["read_file", { path: "list/list.go" }],
  ["list_files", {}],
  ["replace_text", { pattern: "town", replacement: "city", glob: "*.csv", dry_run: true }],
  ["search_code", { pattern: "Len" }],
  ["outline_code", {}],
  ["find_references", { name: "price", path: "web/a.ts" }],
  ["find_references", { name: "cost", path: "web/a.py" }],
  ["diff_git", { glob: "*.ts" }],
  ["find_go_symbol", { symbol: "List.Len" }],
  ["run_command", { argv: ["sleep", "0"] }],
  ["query_postgres", { sql: "select 1" }],
  ["query_file", { query: "select town, sum(n) from 'sales.csv' group by 1" }],
  ["fetch_url", { url: `${site}/1` }],
];

/** The time of a tiny call, made a second after some slow ones. */
async function beside(server, slowCalls, tiny) {
  const stop = new AbortController();
  const slow = slowCalls.map(([name, args]) =>
    server.client.callTool({ name, arguments: args }, { signal: stop.signal }).catch(() => {}),
  );
  await sleep(1000);
  const ms = await timed(() => server.call(...tiny));
  stop.abort();
  await Promise.all(slow);
  return ms;
}

export default async function (report) {
  const [root, cluster] = [project(), await startCluster()];
  const pages = createServer(({ url }, response) =>
    response.setHeader("content-type", "text/html").end(PARAGRAPH.repeat(Number.parseInt(url.slice(1), 10) || 1)),
  );
  await once(pages.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${pages.address().port}`;
  const flags = [
    "--allow-write=files",
    "--allow-command=sleep ...",
    `--allow-host=fetch=${host}`,
    `--database=${cluster.url}`,
  ];
  const server = await start([toolroll, "serve", ...readdirSync(here("../../servers")), root, ...flags]);
  const calls = callsOn(`http://${host}`);
  for (const call of calls) await server.call(...call);

  for (const [label, slow, tiny] of [
    [
      "query beside 6 heavy ones",
      times(6, () => ["query_file", { query: "select sum(hash(range)) from range(100000000000)" }]),
      ["query_file", { query: "select 1" }],
    ],
    [
      "page beside 4 of 5 MB",
      times(4, (n) => ["fetch_url", { url: `http://${host}/${70_000 + n}` }]),
      ["fetch_url", { url: `http://${host}/2` }],
    ],
    [
      "command beside 8 that sleep",
      times(8, () => ["run_command", { argv: ["sleep", "20"] }]),
      ["run_command", { argv: ["sleep", "0"] }],
    ],
  ])
    report.value(`A tiny ${label}`, await beside(server, slow, tiny), { unit: "ms" });

  let [made, failed] = [0, 0];
  async function caller() {
    while (made < SOAK_CALLS) await server.call(...calls[made++ % calls.length]).catch(() => failed++);
  }
  await Promise.all(times(8, caller));
  report.value(`Failures in ${SOAK_CALLS.toLocaleString("en")} calls by 8 callers`, failed, { atMost: 0 });
  report.value("Memory just after them, children included", familyMemory(server.pid), { unit: "MB" });
  await sleep(60_000);
  report.value("Memory after a minute idle", familyMemory(server.pid), { unit: "MB", atMost: 200 });

  await Promise.all([server.close(), cluster.close(), pages.close()]);
  rmSync(root, { recursive: true });

  for (const row of [readDuringOutline, oneLongLine, deafClient, largeEdits]) await row(report);
}
