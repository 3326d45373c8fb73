import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { getDefaultEnvironment } from "@modelcontextprotocol/client/stdio";
import { argumentsOf, toolOf, workloads } from "../../release/test/strain/workloads.js";
import { chosenServers, connect, median, ourBin, start, state, timed, toolroll } from "../harness/index.js";
import { figure } from "../harness/report.js";

const SCALES = [1, 10, 100];

async function overHttp(args, env) {
  const child = spawn(process.execPath, [...args, "--http", "0", "--token", "bench"], {
    env,
    stdio: ["ignore", "ignore", "pipe"],
  });
  const url = new URL(/is serving (\S+)/.exec((await once(child.stderr, "data"))[0])[1]);
  const requestInit = { headers: { authorization: "Bearer bench" } };
  const { call, close } = await connect(new StreamableHTTPClientTransport(url, { requestInit }));
  return { call, close: () => close().then(() => child.kill() && once(child, "exit")) };
}

function fromShell([bin, ...own], env, cwd) {
  // Only a composed server has `run_steps`, and `call` has to start one.
  const flags =
    bin === toolroll ? ["--command", [process.execPath, bin, ...own].map((word) => `'${word}'`).join(" ")] : own;
  function call(tool, args) {
    const running = promisify(execFile)(process.execPath, [toolroll, "call", tool, "-", ...flags], { env, cwd });
    running.child.stdin.end(JSON.stringify(args));
    return running;
  }
  return { call, close() {} };
}

const INTERFACES = { stdio: (args, env) => start(args, { env }), HTTP: overHttp, shell: fromShell };

/** The median of the calls after a first one: eleven, or as many as fit in half a second. */
async function timeTool(server, workload, form, { warmUp }) {
  async function sample() {
    const args = await argumentsOf(workload, form, server.call);
    return timed(() => server.call(toolOf(form), args));
  }
  if (warmUp) await sample();
  const samples = [];
  const until = performance.now() + 500;
  do samples.push(await sample());
  while (samples.length < 11 && performance.now() < until);
  return median(samples);
}

/** A search and a read in one call. */
function composed(folder, scale) {
  const { flags, calls } = workloads.search(folder, scale);
  const steps = [{ search_code: calls.search_code }, { read_file: { path: "list/list.go" } }];
  return { flags, calls: { run_steps: { steps } } };
}

async function timeServer(name, report) {
  const [fill, command] =
    name === "composed" ? [composed, [toolroll, "serve", "files", "search"]] : [workloads[name], [ourBin(name)]];
  const times = {};
  for (const scale of SCALES) {
    const folder = mkdtempSync(join(tmpdir(), "toolroll-bench-"));
    const workload = await fill(folder, scale);
    const env = { ...getDefaultEnvironment(), ...state, ...workload.env };
    for (const [way, open] of Object.entries(INTERFACES)) {
      const server = await open([...command, ...workload.flags, "--timeout", "600"], env, folder);
      for (const form of Object.keys(workload.calls)) {
        times[form] ??= { stdio: [], HTTP: [], shell: [] };
        // A job does not outlive the command that started it.
        if (way === "shell" && form.startsWith("wait_")) continue;
        times[form][way].push(await timeTool(server, workload, form, { warmUp: way !== "shell" }));
      }
      await server.close();
    }
    await workload.close?.();
    rmSync(folder, { recursive: true });
  }
  for (const [form, ways] of Object.entries(times)) {
    report.row(form.replace(/\w+/, "`$&`"), ...Object.values(ways).map((sizes) => sizes.map(figure).join(" / ")));
  }
}

export const columns = ["Tool", "stdio, ms", "HTTP, ms", "`toolroll call`, ms"];

export default async function (report) {
  for (const name of chosenServers("composed")) await timeServer(name, report);
}
