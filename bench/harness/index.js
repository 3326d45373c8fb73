import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

export { countTokens } from "gpt-tokenizer/encoding/o200k_base";

const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const node24 = inRepository(".tools/node24/bin/node");
export const toolroll = inRepository("packages/cli/dist/bin.cjs");
export const ourBin = (server) => inRepository(`servers/${server}/dist/bin.cjs`);

/** Every server, or those in `SERVERS=files,go`. */
export const chosenServers = (...others) =>
  process.env.SERVERS?.split(",") ?? [...readdirSync(inRepository("servers")), ...others];

/** A lasting, ignored folder for a suite's generated inputs. */
export function dataFolder(suite) {
  const folder = inRepository(`bench/.data/${suite}`);
  mkdirSync(folder, { recursive: true });
  return folder;
}

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export const geometricMean = (values) =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

export async function timed(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** Samples each contender in turn, changing who goes first, and returns each one's median. */
export async function interleave(contenders, { rounds = 21, warmUp = 2, sample = timed } = {}) {
  const entries = Object.entries(contenders).map(([name, work]) => ({ name, work, samples: [] }));
  for (let round = -warmUp; round < rounds; round++) {
    for (const { work, samples } of round % 2 === 0 ? entries : entries.toReversed()) {
      const value = await sample(work);
      if (round >= 0) samples.push(value);
    }
  }
  return Object.fromEntries(entries.map(({ name, samples }) => [name, median(samples)]));
}

/** A process's peak resident memory in MB, on Linux. */
export const peakMemory = (pid) =>
  (Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]) * 1024) / 1e6;

/** Keeps the changes that suites make out of the user's own undo store. */
export const state = { XDG_STATE_HOME: inRepository("bench/.data/state") };

/** Starts a server, ours or a peer, behind a real client. */
export const start = (args, { command = process.execPath, env, cwd } = {}) =>
  connect(
    new StdioClientTransport({
      command,
      args,
      env: { ...state, ...env },
      cwd,
      stderr: "ignore",
      maxBufferSize: 2 ** 29,
    }),
  );

/** A real client. `call` throws on an error, so that none is timed as a success. */
export async function connect(transport) {
  const client = new Client({ name: "toolroll-bench", version: "0" });
  await client.connect(transport);
  return {
    client,
    pid: transport.pid,
    tools: async () => (await client.listTools()).tools,
    async call(name, args) {
      const { content, isError } = await client.callTool({ name, arguments: args }, { timeout: 600_000 });
      const text = content.map((part) => part.text ?? "").join("\n");
      if (isError) throw new Error(`${name} failed: ${text.slice(0, 1000)}`);
      return text;
    },
    close: () => client.close(),
  };
}

/** A process or a thread may end while it is looked at. */
function unlessGone(read, nothing) {
  try {
    return read();
  } catch (error) {
    if (["ENOENT", "ESRCH"].includes(error.code)) return nothing;
    throw error;
  }
}

const inProc = (pid, file) => unlessGone(() => readFileSync(`/proc/${pid}/${file}`, "utf8"), "");
export const namesInProc = (pid, folder) => unlessGone(() => readdirSync(`/proc/${pid}/${folder}`), []);
const childrenOf = (pid) =>
  namesInProc(pid, "task").flatMap((task) => inProc(pid, `task/${task}/children`).match(/\d+/g) ?? []);
export const familyOf = (pid) => [pid, ...childrenOf(pid).flatMap(familyOf)];

/** The resident memory of a process and all that it started, in MB. */
export const familyMemory = (pid) =>
  familyOf(pid).reduce((sum, member) => sum + Number(/VmRSS:\s+(\d+)/.exec(inProc(member, "status"))?.[1] ?? 0), 0) /
  977;
