import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { realpathSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { rgPath } from "@vscode/ripgrep";
import { countTokens, interleave, ourBin, start } from "../harness/index.js";

const peerBin = fileURLToPath(new URL("node_modules/mcp-ripgrep/dist/index.js", import.meta.url));

const CASES = [
  { name: "A common word", pattern: "err", target: 3 },
  { name: "A rare word", pattern: "ErrBadPattern", target: 1, rounds: 101 },
  { name: "A word in between", pattern: "Mutex" },
  { name: "A regex, in `*.go`", pattern: "^type [A-Z][a-z]+er interface", glob: "*.go" },
];

export default async function (report) {
  const tree = realpathSync(join(execSync("go env GOROOT", { encoding: "utf8" }).trim(), "src"));
  const ours = await start([ourBin("search"), tree]);
  const peer = await start([peerBin], { cwd: tree, env: { PATH: dirname(rgPath) + delimiter + process.env.PATH } });

  for (const { name, pattern, glob, target, rounds = 31 } of CASES) {
    const pair = {
      ours: () => ours.call("search_code", { pattern, glob }),
      peer: () => peer.call("search", { pattern, path: ".", filePattern: glob }),
    };
    const [mine, theirs] = [await pair.ours(), await pair.peer()];
    const hits = /([\d,]+) matching lines/.exec(mine)[1];
    // The peer searches secrets, and we search hidden files.
    assert.ok(Math.abs(theirs.split("\n").length / hits.replaceAll(",", "") - 1) < 0.02, name);
    report.compare(`${name} (${hits} lines)`, { ...(await interleave(pair, { rounds })), target });
    if (target) report.compare(`${name}: size`, { ours: countTokens(mine), peer: countTokens(theirs), unit: "tokens" });
  }

  const [mine, theirs] = await Promise.all(
    [ours, peer].map(async ({ tools }) => countTokens(JSON.stringify(await tools()))),
  );
  report.compare("Tool definitions", { ours: mine, peer: theirs, unit: "tokens", target: theirs / 350 });
  await Promise.all([ours.close(), peer.close()]);
}
