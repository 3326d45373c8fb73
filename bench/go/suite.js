import { execFile } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { countTokens, dataFolder, interleave, ourBin, peakMemory, start } from "../harness/index.js";
import { FAULTS, makeModule } from "./module.js";

const data = dataFolder("go");
const cache = join(data, "cache");
const env = { PATH: process.env.PATH, HOME: process.env.HOME, GOPROXY: "off", GOCACHE: join(cache, "go-build") };

/** The file that declares it, which `gopls mcp` needs, and a symbol. From 5 to over 100 references. */
const SYMBOLS = [
  ["rpc/client.go", "Client.Call"],
  ["rpc/server.go", "Request"],
  ["csv/reader.go", "NewReader"],
  ["parse/lex.go", "lexer.next"],
  ["parse/node.go", "Node"],
  ["parse/parse.go", "Tree"],
  ["scanner/scanner.go", "Scanner.Scan"],
];

const ours = (root) => start([ourBin("go"), root, "--cache-dir", cache, "--timeout", "500", "--allow-write"], { env });

const go = (cwd, args) =>
  new Promise((resolve) => execFile("go", args, { cwd, env }, (_, stdout, stderr) => resolve(stdout + stderr)));

async function digests(report) {
  const root = makeModule(join(data, "faulty"), Object.values(FAULTS));
  const server = await ours(root);
  const args = ["test", "-timeout", "5s", "./..."];
  await server.call("run_go", { args: ["version"] });
  const { content } = await server.client.callTool({ name: "run_go", arguments: { args } }, { timeout: 600_000 });
  const digest = content[0].text;
  const kept = Object.values(FAULTS).filter(({ signs }) => signs.every((sign) => digest.includes(sign)));
  report.value("Planted faults in the digest", kept.length, { atLeast: 5 });
  for (const [more, target] of [[[], 10], [["-v"]]]) {
    const peerName = `\`${["go test", ...more].join(" ")}\``;
    const peer = countTokens(await go(root, [...args, ...more]));
    report.compare("Five faults", { ours: countTokens(digest), peer, peerName, unit: "tokens", target });
  }
  report.value("Tool definitions", countTokens(JSON.stringify(await server.tools())), { unit: "tokens", atMost: 700 });
  await server.close();
}

async function cachedTests(report, root, server) {
  const args = ["test", "./csv", "./parse", "./rpc/..."];
  const run = () => server.call("run_go", { args });
  await run();
  report.value("Of 4 packages tested again, cached", Number(/(\d+) cached/.exec(await run())?.[1] ?? 0), {
    atLeast: 4,
  });
  for (const [name, words] of [
    ["`go version`", ["version"]],
    ["a cached `go test`", args],
  ]) {
    const times = await interleave({
      ours: () => server.call("run_go", { args: words }),
      direct: () => go(root, words),
    });
    report.value(`Added to ${name}`, times.ours - times.direct, { unit: "ms", atMost: 30 });
  }
}

async function references(report, root, server) {
  const gopls = await start(["mcp"], { command: "gopls", cwd: root, env });
  const askers = {
    ours: ([, symbol]) => server.call("find_go_symbol", { symbol, find: "references" }),
    peer: ([file, symbol]) => gopls.call("go_symbol_references", { file: join(root, file), symbol }),
  };
  const all = (ask) => async () => {
    const answers = [];
    for (const symbol of SYMBOLS) answers.push(await ask(symbol));
    return answers.join("\n");
  };
  const contenders = { ours: all(askers.ours), peer: all(askers.peer) };
  // gopls gives whole paths, whose length is the machine's and not its own doing.
  const tokens = async (work) => countTokens((await work()).replaceAll(root, "/home/me/std"));
  const peerName = "`gopls mcp`";
  const measure = `References to ${SYMBOLS.length} symbols`;
  report.compare(measure, {
    ...(await interleave(contenders, { rounds: 1, sample: tokens })),
    peerName,
    unit: "tokens",
    target: 4,
  });
  report.compare(measure, { ...(await interleave(contenders, { rounds: 11 })), peerName });
  await gopls.close();
}

const FLOOD = `package flood

import ("os"; "strings"; "testing")

func TestFlood(t *testing.T) {
	lines := []byte(strings.Repeat(strings.Repeat("x", 499)+"\\n", 200))
	for range 2000 { os.Stdout.Write(lines) }
}
`;

async function flood(report, root) {
  mkdirSync(join(root, "flood"));
  writeFileSync(join(root, "flood/flood_test.go"), FLOOD);
  const server = await ours(root);
  await server.call("run_go", { args: ["test", "-count=1", "./flood"] });
  report.value("200 MB of test output: peak memory", peakMemory(server.pid), { unit: "MB", atMost: 150 });
  await server.close();
}

export default async function (report) {
  await digests(report);
  const root = makeModule(join(data, "sound"));
  const server = await ours(root);
  await cachedTests(report, root, server);
  await references(report, root, server);
  await server.close();
  await flood(report, root);
}
