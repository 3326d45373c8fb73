// Inputs far larger than the usual, each given to a new process.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { dataFolder, familyMemory, ourBin, peakMemory, start, timed, toolroll } from "../harness/index.js";

function manyFiles() {
  const root = dataFolder("load/many");
  if (existsSync(join(root, "note.txt"))) return root;
  for (let folder = 0; folder < 2000; folder++) {
    mkdirSync(join(root, `p${folder}`), { recursive: true });
    for (let n = 0; n < 100; n++) writeFileSync(join(root, `p${folder}/m${n}.ts`), `export function f${n}() {}\n`);
  }
  writeFileSync(join(root, "note.txt"), "A line to read\n");
  return root;
}

/** Repeats `sample` until `work` has ended, and returns the largest value. */
async function worstDuring(work, sample) {
  let [worst, isDone] = [0, false];
  const ended = work.finally(() => {
    isDone = true;
  });
  ended.catch(() => {});
  while (!isDone) {
    worst = Math.max(worst, await sample());
    await sleep(10);
  }
  await ended;
  return worst;
}

export async function readDuringOutline(report) {
  const server = await start([toolroll, "serve", "files", "code", manyFiles(), "--timeout", "300"]);
  const read = () => timed(() => server.call("read_file", { path: "note.txt" }));
  await read();
  const longest = await worstDuring(server.call("outline_code", {}), read);
  report.value("The slowest `read_file` during an outline of 200,000 files", longest, { unit: "ms", atMost: 250 });
  await server.close();
}

export async function oneLongLine(report) {
  const root = dataFolder("load/line");
  writeFileSync(join(root, "line.txt"), "needle hay 12345 ".repeat(16e6));
  const server = await start([ourBin("search"), root]);
  const search = server.call("search_code", { pattern: "needle" });
  const peak = await worstDuring(search, () => familyMemory(server.pid));
  assert.match(await search, /needle hay/);
  report.value("Peak memory in a search of one 270 MB line, ripgrep included", peak, { unit: "MB", atMost: 700 });
  await server.close();
  rmSync(root, { recursive: true });
}

export async function deafClient(report) {
  const root = dataFolder("load/page");
  writeFileSync(join(root, "page.txt"), "a line of the usual length, more or less\n".repeat(700));
  const child = spawn(process.execPath, [ourBin("files"), root]);
  const params = { name: "read_file", arguments: { path: "page.txt" } };
  const request = (_, id) => `${JSON.stringify({ jsonrpc: "2.0", id, method: "tools/call", params })}\n`;
  child.stdin.on("error", () => {}).write(Array.from({ length: 100_000 }, request).join(""));
  await sleep(5000);
  report.value("Peak memory when a client asks for 3 GB and reads none of it", peakMemory(child.pid), {
    unit: "MB",
    atMost: 400,
  });
  child.kill("SIGKILL");
}

export async function largeEdits(report) {
  const root = dataFolder("load/edits");
  writeFileSync(join(root, "big.txt"), `${"a line of the usual length, more or less\n".repeat(2e6)}step 0\n`);
  const server = await start([ourBin("files"), root, "--allow-write"]);
  for (let n = 0; n < 10; n++)
    await server.call("edit_file", { path: "big.txt", edits: [{ old_text: `step ${n}`, new_text: `step ${n + 1}` }] });
  report.value("Peak memory in 10 edits of an 80 MB file", peakMemory(server.pid), { unit: "MB" });
  await server.close();
  rmSync(root, { recursive: true });
}
