import { existsSync, mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { fakeToken, tempFolder } from "@toolroll/core/testing";
import { expect, test } from "vitest";
import { FAULTS, repository } from "./faults.js";
import { BUBBLEWRAP, launch } from "./launch.ts";

const programs = [...new Set([...Object.values(FAULTS).map(({ argv }) => argv[0]), "sh", "npm", "make", "cat"])];
// The real home folder, where version managers keep Python and Rust.
const server = await launch(BUBBLEWRAP, {
  home: homedir(),
  env: { PYTEST_DISABLE_PLUGIN_AUTOLOAD: "1", TOOLROLL_PASS_ENV: "PYTEST_DISABLE_PLUGIN_AUTOLOAD" },
  rules: programs.map((program) => `${program} ...`),
  flags: [
    "--allow-read",
    repository,
    "--allow-read",
    realpathSync(join(repository, ".tools")),
    "--cache-dir",
    tempFolder(),
  ],
});

let projects = 0;
function project(files) {
  const cwd = `p${++projects}`;
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(server.root, cwd, path)), { recursive: true });
    writeFileSync(join(server.root, cwd, path), text);
  }
  return cwd;
}

/** Paths are from the root, whatever the working folder. */
const run = async (cwd, ...argv) => (await server.call("run_command", { argv, cwd })).text.replaceAll(`${cwd}/`, "");

test.each(Object.entries(FAULTS))(
  "%s: each planted fault is there, with its source",
  async (_, { argv, files, found }) => {
    const digest = await run(project(files), ...argv);
    for (const fault of found) expect(digest).toMatch(fault);
    expect(digest).toMatch(/^FAIL: .*\n\[exit code [1-9]\d*; log: wait_command job=a\d+ offset=1\]$/ms);
    expect(digest).not.toContain("Other output");
    expect(digest.length).toBeLessThan(1500);
  },
);

test.each(Object.entries(FAULTS).filter(([, { hang }]) => hang))(
  "%s: stopping a hang shows where it is",
  async (_, { argv, files, hang }) => {
    const cwd = project({ "Cargo.toml": files["Cargo.toml"] ?? "", "tests/__init__.py": "", ...hang.files });
    const words = ["sh", "-c", 'echo started; exec "$@"', "sh", ...argv, ...(hang.args ?? [])];
    const [, job] = /job=(\w+)/.exec(await server.text("run_command", { argv: words, cwd, until: "started" }));
    await expect.poll(() => existsSync(join(server.root, cwd, "hanging")), { timeout: 120_000 }).toBe(true);
    const { text } = await server.call("wait_command", { job, stop: true });
    expect(text).toMatch(/^STOPPED/);
    expect(text).toMatch(hang.found);
  },
);

const CHECK = 'require("node:test")("adds", () => require("node:assert").equal(1 + 1, Number(process.env.SUM)));\n';

test("through npm and make, a pass is one line, and a later step's failure is not hidden", async () => {
  const cwd = project({
    "sub/a.test.js": CHECK,
    "package.json": '{"scripts": {"test": "SUM=2 node --test sub/a.test.js"}}',
    Makefile: "later:\n\t@npm -s test; echo licence check failed; exit 1\nbelow:\n\t@$(MAKE) -C sub\n",
    "sub/Makefile": "all:\n\t@echo 'a.test.js:1:5: error: bad'; echo something else; exit 1\n",
  });
  expect(await run(cwd, "npm", "test")).toMatch(/^ok: 1 passed$/m);
  const [, job] = /(a\d+) \[exit code 0\] npm.* test$/.exec(await server.text("wait_command"));
  expect(await server.text("wait_command", { job, offset: 1 })).toContain("pass 1");
  expect(await run(cwd, "make", "later")).toMatch(/# pass 1\n.*\nlicence check failed\n.*\[exit code 2\]$/s);
  const below = await run(cwd, "make", "below");
  expect(below).toMatch(/^bad\n {2}sub\/a.test.js:1 \| require.*\nOther output:\nsomething else\n/m);
  const log = await server.text("wait_command", { job: /job=(\w+)/.exec(below)[1], offset: 1 });
  expect(log).toContain("a.test.js:1:5: error: bad");
});

test("the exit code decides, and text that only looks like a runner's is passed on", async () => {
  const log = `a.c:1: error: bad\n${".".repeat(200)}\nRan 3 tests in 0.1s\n\nOK\n`;
  const cwd = project({ "a.test.js": CHECK, "saved.log": log });
  expect(await run(cwd, "cat", "saved.log")).toContain(`${log}[exit code 0]`);
  expect(await run(cwd, "sh", "-c", "head -1 saved.log")).toBe("a.c:1: error: bad\n[exit code 0]");
  expect(await run(cwd, "sh", "-c", "node --test --test-reporter=tap; true")).toMatch(
    /^not ok 1 - adds.*\[exit code 0\]$/ms,
  );
});

test("output cannot make the server quote a secret, or a file outside the roots", async () => {
  const [token, outside] = [fakeToken("digest"), tempFolder({ "a.c": "outside text" })];
  const cwd = project({ ".env.local": "A=dummy", "a.c": `char *key = "${token}";` });
  const digest = await run(
    cwd,
    "sh",
    "-c",
    `echo a.c:1: one; echo .env.local:1: two; echo ${outside}/a.c:1: three; exit 1`,
  );
  expect(digest).toMatch(/3 errors\none\n {2}a.c:1 \| char \*key/);
  for (const text of [token, "dummy", "outside text"]) expect(digest).not.toContain(text);
});
