import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { FAULTS, repository } from "../../servers/command/test/faults.js";
import { countTokens, dataFolder, ourBin, start } from "../harness/index.js";
import { cloneOf } from "../harness/sources.js";

export const columns = ["Runner", "Faults found", "Digest", "Default output", "Quiet mode"];

const data = dataFolder("digests");
/** Outside this repository, whose own configs the runners would find. */
const projects = mkdtempSync(join(tmpdir(), "toolroll-digests-"));
const PYTHON = ["more-itertools/more-itertools", "2fe1b2e"];
const UFO = ["unjs/ufo", "11308c0"];
const COMMANDER = ["tj/commander.js", "970ecae4"];
const STRSIM = ["rapidfuzz/strsim-rs", "43d4443"];
const NEW_COMMANDER = [COMMANDER[0], "ba6d13dd"];
const NODE_TEST = { project: NEW_COMMANDER, args: ["tests/options.bool.test.js", "tests/options.flags.test.js"] };
const dots = (argv) => argv.map((word) => word.replace(/(?<=reporter=).*/, "dot"));

/** `args` keep the project's own tests to a few seconds. `quiet` is what to add, or how to change the command. */
const RUNS = {
  pytest: { project: PYTHON, args: ["-k", "Planted or Take"], quiet: ["-q", "--tb=line", "-rN"] },
  unittest: { project: PYTHON, args: ["-k", "Planted", "-k", "Take"], quiet: ["-q"] },
  vitest: { project: UFO, args: ["planted", "join", "query"], quiet: ["--reporter=dot"] },
  jest: { project: COMMANDER, args: ["--config={}", "planted", "options.bool"], quiet: ["--silent", "--noStackTrace"] },
  "node --test, TAP": { ...NODE_TEST, quiet: dots },
  "node --test, spec": { ...NODE_TEST, quiet: dots },
  "cargo test": { project: STRSIM, args: ["--tests"], quiet: ["-q"] },
  rustc: { project: STRSIM, quiet: ["-q", "--message-format=short"] },
  tsc: { project: UFO, args: ["--moduleResolution", "bundler"], quiet: ["--pretty", "false"] },
  ESLint: { project: COMMANDER, quiet: ["--quiet"] },
  gcc: { project: ["DaveGamble/cJSON", "a29814f"], args: ["cJSON.c"], quiet: ["-fno-diagnostics-show-caret"] },
};

/** A clean copy of the project, with the faults' files beside its own. */
function plant([name, commit], files) {
  const root = mkdtempSync(join(projects, "p"));
  const checkout = [`--work-tree=${root}`, "checkout", "--no-overlay", commit, "--", "."];
  execFileSync("git", checkout, { cwd: cloneOf(name), stdio: "ignore" });
  for (const [path, text] of Object.entries(files).filter(([path]) => !existsSync(join(root, path)))) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  return root;
}

const env = { PATH: process.env.PATH, HOME: process.env.HOME };

function tokensOf(cwd, argv) {
  const { stdout } = spawnSync("sh", ["-c", '"$@" 2>&1', "sh", ...argv], { cwd, env: { ...env, NO_COLOR: "1" } });
  return countTokens(String(stdout));
}

export default async function (report) {
  for (const [runner, { project, args = [], quiet }] of Object.entries(RUNS)) {
    const { files, found } = FAULTS[runner];
    const root = plant(project, files);
    const argv = [...FAULTS[runner].argv, ...args];
    const readable = [repository, realpathSync(join(repository, ".tools"))].flatMap((path) => ["--allow-read", path]);
    const flags = ["--allow-command", `${argv[0]} ...`, "--cache-dir", join(data, "cache"), "--timeout", "300"];
    const server = await start([ourBin("command"), root, ...readable, ...flags], { env });
    const call = (argv) => server.client.callTool({ name: "run_command", arguments: { argv } }, { timeout: 600_000 });
    // The line about the sandbox comes once in a session.
    const digest = (await call(argv)).content[0].text.replace(/^\[sandbox.*\n/, "");
    await server.close();
    const ours = countTokens(digest);
    const against = (tokens, target) =>
      `${tokens.toLocaleString("en-US")} (${(tokens / ours).toFixed(1)}x${tokens > target * ours ? "" : ", **missed**"})`;
    report.row(
      runner,
      `${found.filter((fault) => fault.test(digest)).length} of ${found.length}`,
      `${ours} tokens`,
      against(tokensOf(root, argv), 5),
      against(tokensOf(root, Array.isArray(quiet) ? [...argv, ...quiet] : quiet(argv)), 1),
    );
    writeFileSync(join(data, `${runner}.txt`), digest);
  }
  rmSync(projects, { recursive: true });
}
