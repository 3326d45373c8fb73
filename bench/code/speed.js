import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { dataFolder, interleave, median, ourBin, peakMemory, start, timed } from "../harness/index.js";
import { matchesIn, serve } from "./accuracy.js";
import { filesIn, goSource, installed, oracle, output } from "./corpora.js";
import { astGrepMatches } from "./oracles.js";

const RARE_PATTERN = "$A.SetDeadline($B)";

/** With the default budget, as users run it. */
const launch = (root) => start([ourBin("code"), root, "--timeout", "600"]);

async function cold(root, tool, args) {
  const server = await launch(root);
  await server.call(tool, args).finally(server.close);
}

/** lizard on two processes, and on just the files that we analyse: it would read generated ones too. */
async function lizardOn(root, server) {
  const report = await server.call("analyze_code", { checks: ["complexity"] });
  const skipped = new Set([...report.matchAll(/(\S+) \([^()]+\)(?=,|$)/gm)].map(([, file]) => file));
  const list = join(dataFolder("code"), "lizard-files.txt");
  const files = filesIn(root, /\.(go|c|h|js|py)$/).filter(
    (file) => !skipped.has(file) && !file.endsWith("not_a_file.go"),
  );
  assert.ok(Math.abs(files.length / Number(/^[\d,]+/.exec(report)[0].replace(",", "")) - 1) < 0.01);
  writeFileSync(list, files.join("\n"));
  return () => output(oracle("lizard"), ["-t", "2", "-w", "-f", list], { cwd: root });
}

async function warmTime(server, rounds) {
  const times = [];
  for (let round = 0; round < rounds; round++) times.push(await timed(() => server.call("analyze_code", {})));
  return median(times);
}

export async function speed(report, { typescript }) {
  const peerName = "lizard";
  const http = join(goSource, "net/http");
  const small = await serve(http);
  const lizard = await lizardOn(http, small);
  const pair = await interleave({ ours: () => cold(http, "analyze_code", {}), peer: lizard }, { rounds: 3, warmUp: 0 });
  report.compare("Every check on `net/http`, cold", { ...pair, peerName });
  report.compare("… warm", { ours: await warmTime(small, 21), peer: pair.peer, peerName, target: 20 });
  await small.close();

  const started = performance.now();
  const large = await serve(goSource);
  await large.call("analyze_code", {});
  const ours = performance.now() - started;
  const warm = await warmTime(large, 3);
  const peer = await timed(await lizardOn(goSource, large));
  report.compare("Every check on Go's `src`, cold", { ours, peer, peerName, target: 1 });
  report.compare("… warm", { ours: warm, peer, peerName, target: 20 });
  report.value("… peak memory", peakMemory(large.pid), { unit: "MB", atMost: 500 });
  await large.close();

  const searcher = await launch(goSource);
  const query = { pattern: RARE_PATTERN, language: "go" };
  const found = await searcher.call("find_pattern", query);
  const search = {
    ours: () => searcher.call("find_pattern", query),
    cold: () => cold(goSource, "find_pattern", query),
    peer: () => assert.equal(astGrepMatches(goSource, "go", RARE_PATTERN).length, matchesIn(found).length),
  };
  const times = await interleave(search, { rounds: 3, warmUp: 0 });
  report.compare(`\`${RARE_PATTERN}\` in Go's \`src\``, { ...times, peerName: "ast-grep", target: 4 });
  report.compare("… with the server's start", { ...times, ours: times.cold, peerName: "ast-grep" });
  await searcher.close();

  const root = typescript.released;
  const graph = {
    ours: () => cold(root, "trace_imports", {}),
    peer: () => output(installed(".bin/madge"), ["--extensions", "ts,tsx", "--json", "."], { cwd: root }),
  };
  const measure = `Import graph of ${filesIn(root, /\.tsx?$/).length} TypeScript files, with the server's start`;
  report.compare(measure, { ...(await interleave(graph, { rounds: 3, warmUp: 0 })), peerName: "madge", target: 5 });
}
