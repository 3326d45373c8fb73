import { existsSync, mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { fakeToken, tempFolder } from "@toolroll/core/testing";
import { expect, test } from "vitest";
import { FAULTS, repository, tool } from "./faults.js";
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

const SUM = "exports.sum = (a, b) => a + b;\nexports.first = (list) => list[0].name;\n";

test.each([
  [
    "tape",
    "t.js",
    (sum) => `const test = require("${join(tool("tape"), "../../tape")}");
const { sum } = require("./lib.js");
test("passes", (t) => t.end(t.ok(true)));
test("adds", (t) => t.end(t.deepEqual([sum(1, 1)], [${sum}])));`,
    /^FAIL: 1 pass, 1 fail\nadds: should be deeply equivalent\n {2}expected: \[ 3 \]\n {2}actual: +\[ 2 \]\n {2}t.js:4 \| test\("adds".*\n\[exit/m,
    "ok: 2 pass",
  ],
  [
    "mocha",
    "t.js",
    (sum) => `const { sum, first } = require("./lib.js");
describe("Cart", () => {
  it("adds", () => require("node:assert").strictEqual(sum(1, 1), ${sum}));
  it("names", () => first(${sum} === 2 ? [{}] : []));
  it("passes", () => {});
});`,
    /^FAIL: 1 passing, 2 failing\nCart > adds\n.*2 !== 3\n.*t.js:3 \| .*\nCart > names\n {2}TypeError.*\n {2}lib.js:2 \| .*\n {2}t.js:4 \| [^\n]*\n\[exit/ms,
    "ok: 3 passing",
  ],
  [
    "ava",
    "t.js",
    (sum) => `const test = require("${join(tool("ava"), "../../ava/entrypoints/main.cjs")}");
const { sum, first } = require("./lib.js");
test("adds", (t) => t.is(sum(1, 1), ${sum}));
test("names", (t) => t.falsy(first(${sum} === 2 ? [{}] : [])));`,
    /^FAIL: 2 tests failed\nadds\n.*- 2\n +\+ 3\n {2}t.js:3 \| .*\nnames\n.*TypeError.*lib.js:2 \| .*\n\[exit/ms,
    "ok: 2 tests passed",
  ],
])("%s: failures come with their source, and a pass is one line", async (name, file, tests, failed, passed) => {
  const digestOf = (sum) =>
    run(project({ "package.json": "{}", "lib.js": SUM, [file]: tests(sum) }), "sh", "-c", `${tool(name)} ${file}`);
  const digest = await digestOf(3);
  expect(digest).toMatch(failed);
  expect(digest).not.toContain("Other output");
  expect((await digestOf(2)).replace(/^\[sandbox.*\n/, "")).toBe(passed);
});

test("a doctest is told by its first failed example", async () => {
  const cwd = project({
    "half.py":
      '"""\n>>> half(None)\n0\n"""\ndef half(n):\n    """\n    >>> half(4)\n    2\n    >>> half(6)\n    3\n    """\n    return n / 2\n',
    "test_half.py": 'import doctest\ndef load_tests(*_):\n    return doctest.DocTestSuite("half")\n',
  });
  expect(await run(cwd, "sh", "-c", "python3 -m unittest")).toMatch(
    /failures=2\nhalf\n {2}TypeError.*\n {2}half.py:12 \| return n \/ 2\n {2}half.py:2 \| >>> half\(None\)\nhalf \(the first of 2 examples\)\n {2}Expected: 2\n {2}Got: 2.0\n {2}half.py:7 \| >>> half\(4\)\n\[exit/,
  );
});

test("an exception that unittest reports comes with its cause, and with the test's line", async () => {
  const cwd = project({
    "load.py":
      "def load(text):\n    try:\n        return int(text)\n    except ValueError:\n        raise OSError('bad file')\n",
    "test_load.py": "import unittest, load\nclass T(unittest.TestCase):\n    def test(self):\n        load.load('x')\n",
  });
  expect(await run(cwd, "sh", "-c", "python3 -m unittest")).toMatch(
    /OSError: bad file\n {2}caused by ValueError: invalid literal.*\n {2}load.py:3 .*\n {2}load.py:5 .*\n {2}test_load.py:4 /,
  );
});

test.each(["unittest", "pytest"])("%s gives the project's line of a cause that a library raised", async (runner) => {
  const cwd = project({
    "load.py":
      "import json\ndef load(text):\n    try:\n        return json.loads(text)\n    except ValueError:\n        raise OSError('bad file')\n",
    "test_load.py": "import unittest, load\nclass T(unittest.TestCase):\n    def test(self):\n        load.load('x')\n",
  });
  expect(await run(cwd, "sh", "-c", `python3 -m ${runner}`)).toMatch(
    /\n {2}load.py:4 .*\n {2}load.py:6 .*\n {2}test_load.py:4 /,
  );
});

test("unittest gives every line of a cause, and no cause to a message that only sounds like one", async () => {
  const cwd = project({
    "test_a.py": `import unittest
class T(unittest.TestCase):
    def test_chain(self): raise OSError('outer') from ValueError('2 errors:\\nno name')
    def test_plain(self): self.fail('it said:\\nDuring handling of the request it broke')
`,
  });
  const digest = await run(cwd, "sh", "-c", "python3 -m unittest");
  expect(digest).toContain("caused by ValueError: 2 errors:\n  no name\n");
  expect(digest.match(/caused by/g)).toHaveLength(1);
});

test("a tape test that never ends is named once, with none of tape's own lines", async () => {
  const cwd = project({
    "package.json": "{}",
    "t.js": `const test = require("${join(tool("tape"), "../../tape")}");\ntest("hangs", () => {});`,
  });
  const digest = await run(cwd, "sh", "-c", `${tool("tape")} t.js`);
  expect(digest).toMatch(/^test exited without ending: hangs$/m);
  expect(digest).not.toContain("node_modules");
});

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
