import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { arbitraryArguments } from "../../release/test/strain/arbitrary.js";
import { argumentsOf, composedCalls, toolOf, workloads } from "../../release/test/strain/workloads.js";
import { chosenServers, familyMemory, familyOf, namesInProc, ourBin, start, toolroll } from "../harness/index.js";

const CONCURRENCY = 8;
/** For each server. The composed process gets four times as long. */
const SECONDS = Number(process.env.SOAK_SECONDS ?? 12);
/** These take ten times as long as their server's other tools, and so get a tenth of the turns. */
const SLOW = ["chart_query", "describe_file", "check_postgres", "wait_go"];

/** What the server and its children hold. */
function holdings(pid, scratch) {
  const family = familyOf(pid);
  const total = (measure) => family.reduce((sum, member) => sum + measure(member), 0);
  return {
    MB: Math.round(familyMemory(pid)),
    descriptors: total((member) => namesInProc(member, "fd").length),
    children: family.length - 1,
    // Node's own recursive listing would follow the sandbox's links to toolchains.
    "temporary files": execFileSync("find", [scratch, "-mindepth", "1", "-printf", "."]).length,
  };
}

/** A server's flags as `toolroll serve` takes them for that server alone. */
const ownedBy = (name, flags) =>
  flags.flatMap((word, at) => {
    if (word === "--allow-write") return `${word}=${name}`;
    if (word.startsWith("--")) return word;
    return at === 0 ? ["--root", `${name}=${word}`] : `${name}=${word}`;
  });

/** One server by its own command, or several composed. */
async function launch(names, folder, scratch) {
  const all = [];
  for (const name of names) {
    mkdirSync(join(folder, name));
    all.push({ name, ...(await workloads[name](join(folder, name), 1)) });
  }
  const merged = (part) => Object.assign({}, ...all.map((workload) => workload[part]));
  const isComposed = names.length > 1;
  const command = isComposed
    ? [toolroll, "serve", ...names, ...all.flatMap(({ name, flags }) => ownedBy(name, flags))]
    : [ourBin(names[0]), ...all[0].flags];
  const server = await start([...command, "--timeout", "300"], { env: { ...merged("env"), TMPDIR: scratch } });
  async function close() {
    await server.close();
    for (const workload of all) await workload.close?.();
  }
  return { server, calls: { ...merged("calls"), ...(isComposed && composedCalls) }, stems: merged("stems"), close };
}

async function soak(title, names, seconds, report) {
  const folder = mkdtempSync(join(tmpdir(), "toolroll-soak-"));
  const scratch = join(folder, "tmp");
  mkdirSync(scratch);
  const { server, ...workload } = await launch(names, folder, scratch);
  const prepare = (form) => argumentsOf(workload, form, server.call);
  const callWell = async (form) => server.call(toolOf(form), await prepare(form));
  const tools = await server.tools();
  const forms = Object.keys(workload.calls);
  const turns = [];
  for (const form of forms) {
    const { inputSchema, annotations } = tools.find(({ name }) => name === toolOf(form));
    // Arbitrary writes would spoil the good calls' inputs, so a tool that writes gets an unknown argument instead.
    const arbitrary = arbitraryArguments(inputSchema, await prepare(form), workload.stems);
    const bad =
      annotations?.readOnlyHint || "job" in inputSchema.properties
        ? fc.sample(arbitrary, { seed: 1, numRuns: 200 })
        : [{ odd: 1 }];
    turns.push(...Array(SLOW.includes(form) ? 1 : 10).fill({ form, bad }));
  }

  const failures = [];
  async function makeCall(number) {
    const { form, bad } = turns[(number * 7919) % turns.length];
    const send = (args, signal) =>
      server.client.callTool({ name: toolOf(form), arguments: args }, { signal, timeout: 600_000 });
    if (number % 101 === 0) await send(await prepare(form), AbortSignal.timeout(number % 13)).catch(() => {});
    else if (number % 7 === 0) await send(bad[number % bad.length]);
    else await callWell(form).catch((error) => failures.push(error.message));
  }
  let made = 0;
  async function holdingsAfter(ms) {
    const until = performance.now() + ms;
    const caller = async () => {
      while (performance.now() < until) await makeCall(made++);
    };
    await Promise.all(Array.from({ length: CONCURRENCY }, caller));
    // A cancel may just have ended a worker, which the next call would start again.
    for (const form of forms) await callWell(form);
    await sleep(500);
    return holdings(server.pid, scratch);
  }

  const [early, late] = [await holdingsAfter(seconds * 250), await holdingsAfter(seconds * 750)];
  await workload.close();
  const changes = Object.keys(early).map((what) => `${early[what]} → ${late[what]}`);
  report.row(title, made.toLocaleString("en-US"), failures.length, ...changes, readdirSync(scratch).length);
  for (const failure of [...new Set(failures)].slice(0, 5)) console.error(failure);
  rmSync(folder, { recursive: true });
}

export const columns = [
  ...["Server", "Calls", "Good calls that failed"],
  ...["Memory, MB", "Descriptors", "Children", "Temporary files", "Left at exit"],
];

export default async function (report) {
  const names = chosenServers().filter((name) => name !== "composed");
  for (const name of names) await soak(`\`${name}\``, [name], SECONDS, report);
  if (chosenServers("composed").includes("composed"))
    await soak("All, composed", Object.keys(workloads), 4 * SECONDS, report);
}
