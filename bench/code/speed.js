import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";
import { interleave, median, ourBin, peakMemory, start, timed } from "../harness/index.js";
import { matchesIn } from "./accuracy.js";
import { filesIn, goSource, installed, oracle, output } from "./corpora.js";
import { astGrepMatches } from "./oracles.js";

const RARE_PATTERN = "context.WithDeadline($A, $B)";

/** With the default budget, as users run it. */
const launch = (root) => start([ourBin("code"), root, "--timeout", "600"]);

async function cold(root, tool, args) {
  const server = await launch(root);
  await server.call(tool, args).finally(server.close);
}

/** lizard spends minutes on a few of Go's files. It is stopped on those, and that time is not held against it. */
const LIZARD = `
import signal, sys, time, lizard
class Stalled(BaseException): pass
def stall(*_): raise Stalled
signal.signal(signal.SIGVTALRM, stall)
lost = 0
for path in sys.stdin.read().split("\\n"):
    started = time.perf_counter()
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, 1)
        lizard.analyze_file(path)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    except Stalled:
        lost += time.perf_counter() - started
print(lost * 1000)
`;

/** Times lizard on just the files that we analyse: it would read generated ones too. */
async function lizardOn(root, server) {
  let report = "";
  for (let offset = 1; offset; offset = Number(/offset=(\d+)\]\n$/.exec(report)?.[1])) {
    report += `${await server.call("analyze_code", { checks: ["complexity"], min_complexity: 1000, offset })}\n`;
  }
  const skipped = new Set([...report.matchAll(/(\S+) \([^()]+\)(?=,|$)/gm)].map(([, file]) => file));
  const files = filesIn(root, /\.(go|c|h|js|py)$/).filter(
    (file) => !skipped.has(file) && statSync(join(root, file)).isFile(),
  );
  assert.ok(files.length <= Number(/^[\d,]+/.exec(report)[0].replace(",", "")));
  return () => {
    const started = performance.now();
    const lost = Number(output(oracle("python"), ["-c", LIZARD], { cwd: root, input: files.join("\n") }));
    return performance.now() - started - lost;
  };
}

async function warmTime(server, rounds, argsOf = () => ({})) {
  const times = [];
  for (let round = 0; round < rounds; round++)
    times.push(await timed(() => server.call("analyze_code", argsOf(round))));
  return median(times);
}

export async function smallTree(report) {
  const root = join(goSource, "net/http");
  const server = await launch(root);
  const contenders = { ours: () => timed(() => cold(root, "analyze_code", {})), peer: await lizardOn(root, server) };
  const { ours, peer } = await interleave(contenders, { rounds: 3, warmUp: 0, sample: (work) => work() });
  report.compare("Every check on `net/http`, cold", { ours, peer, peerName: "lizard", target: 1 });
  report.compare("… warm", { ours: await warmTime(server, 21), peer, peerName: "lizard", target: 20 });
  await server.close();
}

export async function largeTree(report) {
  const started = performance.now();
  const server = await launch(goSource);
  await server.call("analyze_code", {});
  const ours = performance.now() - started;
  const warm = await warmTime(server, 3);
  const rechecked = await warmTime(server, 3, (round) => ({ min_complexity: 12 + round }));
  await server.call("outline_code", {});
  report.value("Peak memory, to analyse and outline Go's `src`", peakMemory(server.pid), { unit: "MB", atMost: 500 });
  const lizard = await lizardOn(goSource, server);
  await server.close();
  const peer = lizard();
  report.compare("Every check on Go's `src`, cold", { ours, peer, peerName: "lizard", target: 1 });
  report.compare("… warm", { ours: warm, peer, peerName: "lizard", target: 20 });
  report.compare("… warm, with another `min_complexity`", { ours: rechecked, peer, peerName: "lizard" });
}

export async function rarePattern(report) {
  const server = await launch(goSource);
  const query = { pattern: RARE_PATTERN, language: "go" };
  const found = await server.call("find_pattern", query);
  const contenders = {
    ours: () => server.call("find_pattern", query),
    cold: () => cold(goSource, "find_pattern", query),
    peer: () => assert.equal(astGrepMatches(goSource, "go", RARE_PATTERN).length, matchesIn(found).length),
  };
  const times = await interleave(contenders, { rounds: 3, warmUp: 0 });
  report.compare(`\`${RARE_PATTERN}\` in Go's \`src\``, { ...times, peerName: "ast-grep", target: 4 });
  report.compare("… with the server's start", { ...times, ours: times.cold, peerName: "ast-grep" });
  await server.close();
}

export async function importGraph(report, root) {
  const contenders = {
    ours: () => cold(root, "trace_imports", {}),
    peer: () => output(installed(".bin/madge"), ["--extensions", "ts,tsx", "--json", "."], { cwd: root }),
  };
  const measure = `Import graph of ${filesIn(root, /\.tsx?$/).length} TypeScript files, with the server's start`;
  const times = await interleave(contenders, { rounds: 3, warmUp: 0 });
  report.compare(measure, { ...times, peerName: "madge", target: 5 });
}
