// Faults to plant in a project, for each runner: an assertion, an exception, an import or compile error, a hang, and
// 40 failures with one cause. `found` is what a digest must hold. The benchmark plants the same ones in real projects.
import { fileURLToPath } from "node:url";

export const repository = fileURLToPath(new URL("../../..", import.meta.url));
export const tool = (name) => `${repository}.tools/${name}/node_modules/.bin/${name}`;
const own = (name) => `${repository}node_modules/.bin/${name}`;

const forty = (line) => Array.from({ length: 40 }, (_, index) => line(index)).join("\n");

const PYTHON = {
  "planted.py": "def total(order):\n    return sum(order['lines'])\n\ndef ratio(a, b):\n    return a / b\n",
  "tests/__init__.py": "",
  "tests/test_planted_import.py": "import no_such_module\n",
  "tests/test_planted.py": `import unittest
import planted

class Planted(unittest.TestCase):
    def test_assertion(self):
        self.assertEqual(planted.ratio(6, 3), 3)

    def test_exception(self):
        planted.ratio(1, 0)

${forty((n) => `    def test_order_${n}(self):\n        planted.total({'id': ${n}})\n`)}`,
};
const PYTHON_FOUND = [
  /test_assertion\n.*2\.0 != 3\n {2}tests\/test_planted.py:6 \| self.assertEqual\(planted.ratio\(6, 3\), 3\)/,
  /ZeroDivisionError.*\n {2}planted.py:5 \| return a \/ b\n {2}tests\/test_planted.py:9 \| planted.ratio\(1, 0\)/,
  /No module named 'no_such_module'\n {2}tests\/test_planted_import.py:1 \| import no_such_module/,
  /and 39 more like it\n {2}KeyError: 'lines'\n {2}planted.py:2 \| return sum/,
];
const PYTHON_HANG = {
  files: {
    "tests/test_zz_hang.py": `import pathlib, time, unittest

class Hang(unittest.TestCase):
    def test_hang(self):
        pathlib.Path("hanging").touch(); time.sleep(3600)
`,
  },
  found: /tests\/test_zz_hang.py:5 \| .*time.sleep\(3600\)/,
};

const javascript = (ending, opening, equal, hang) => ({
  "planted.cjs": "exports.total = (order) => order.lines.length;\nexports.parse = (text) => JSON.parse(text);\n",
  [`tests/planted-import.test.${ending}`]:
    ending === "mjs" ? 'import "./no-such-module.js";\n' : 'require("./no-such-module.js");\n',
  [`tests/planted.test.${ending}`]: `${opening}
test("assertion", () => {
  ${equal('planted.parse("[1, 2]")', "[1, 3]")};
});
test("exception", () => {
  planted.parse("{");
});
${hang}
${forty((n) => `test("order ${n}", () => {\n  planted.total({ id: ${n} });\n});`)}
`,
});
const expectEqual = (actual, expected) => `expect(${actual}).toEqual(${expected})`;
const JAVASCRIPT_FOUND = [
  /assertion\n(.*\n)* {2}[-+] +3,?\n(.*\n)* {2}tests\/planted.test.\w+:3 \| .*planted.parse\("\[1, 2\]"\)/,
  /exception\n {2}SyntaxError.*\n {2}planted.cjs:2 \| .*JSON.parse.*\n {2}tests\/planted.test.\w+:6 \| planted.parse\("\{"\)/,
  /Cannot find module '.*no-such-module.js'.*\n {2}tests\/planted-import.test.\w+:1 \| /,
  /hang\n.*(timed out|timeout).*\n {2}tests\/planted.test.\w+:8 \| test\("hang"/,
  /order 0 and 39 more like it\n {2}TypeError: .*'length'\)\n {2}planted.cjs:1 \| exports.total/,
];
const NEVER = 'test("hang", () => new Promise(() => {}), 100);';

const nodeTest = (reporter) => ({
  argv: ["node", "--test", `--test-reporter=${reporter}`, "tests/planted.test.cjs", "tests/planted-import.test.cjs"],
  files: javascript(
    "cjs",
    'const { test } = require("node:test"), assert = require("node:assert"), planted = require("../planted.cjs");',
    (actual, expected) => `assert.deepStrictEqual(${actual}, ${expected})`,
    'test("hang", { timeout: 100 }, () => new Promise((resolve) => setTimeout(resolve, 1000)));',
  ),
  found: JAVASCRIPT_FOUND,
});

export const FAULTS = {
  pytest: {
    argv: ["python3", "-m", "pytest", "--continue-on-collection-errors"],
    files: PYTHON,
    found: PYTHON_FOUND,
    hang: PYTHON_HANG,
  },
  unittest: { argv: ["python3", "-m", "unittest"], files: PYTHON, found: PYTHON_FOUND, hang: PYTHON_HANG },
  vitest: {
    argv: [own("vitest"), "run", "--globals", "--maxWorkers=1"],
    files: javascript("mjs", 'import planted from "../planted.cjs";', expectEqual, NEVER),
    found: JAVASCRIPT_FOUND,
  },
  jest: {
    argv: [tool("jest"), "--runInBand"],
    files: {
      "package.json": "{}",
      ...javascript("js", 'const planted = require("../planted.cjs");', expectEqual, NEVER),
    },
    found: JAVASCRIPT_FOUND,
  },
  "node --test, TAP": nodeTest("tap"),
  "node --test, spec": nodeTest("spec"),
  "cargo test": {
    argv: ["cargo", "test", "--offline", "--no-fail-fast"],
    files: {
      "Cargo.toml": '[package]\nname = "planted"\nversion = "0.1.0"\nedition = "2021"\n',
      "tests/planted.rs": `fn first(lines: &[u32]) -> u32 {
    *lines.first().expect("an order has lines")
}
#[test]
fn assertion() {
    assert_eq!(first(&[2]), 3);
}
#[test]
fn exception() {
    "x".parse::<u32>().unwrap();
}
${forty((n) => `#[test]\nfn order_${n}() {\n    first(&[]);\n}`)}
`,
    },
    found: [
      /assertion\n.*left == right.*\n +left: 2\n +right: 3\n {2}tests\/planted.rs:6 \| assert_eq!/,
      /exception\n.*InvalidDigit.*\n {2}tests\/planted.rs:10 \| "x".parse/,
      /and 39 more like it\n {2}an order has lines\n {2}tests\/planted.rs:2 \| \*lines.first/,
    ],
    hang: {
      args: ["--", "--test-threads=1"],
      files: {
        "tests/zz.rs":
          '#[test]\nfn hang() {\n    std::fs::write("hanging", "").unwrap();\n    loop { std::thread::park() }\n}\n',
      },
      found: /\nhang\n {2}did not end/,
    },
  },
  rustc: {
    argv: ["cargo", "test", "--offline"],
    files: {
      "Cargo.toml": '[package]\nname = "planted"\nversion = "0.1.0"\nedition = "2021"\n',
      "tests/planted.rs": `pub struct Order { pub id: u32 }
pub fn name() -> u32 { "x" }
${forty((n) => `pub fn total_${n}(order: Order) -> u32 { order.lines }`)}
`,
    },
    found: [
      /E0308: mismatched types\n(.*\n)*.*expected `u32`, found `&str`\n(.*\n)* {2}tests\/planted.rs:2 \| pub fn name/,
      /E0609: no field `lines`.* \(40 times\)\n(.*\n)* {2}tests\/planted.rs:3 \| .*\n {2}also tests\/planted.rs:4-42\n/,
    ],
  },
  tsc: {
    argv: [own("tsc"), "--noEmit"],
    files: {
      "tsconfig.json": '{ "compilerOptions": { "strict": true, "types": [] } }',
      "src/planted.ts": `import { gone } from "./no-such-module";
export const count: number = gone + [].join().length > 0;
interface Order { id: number }
${forty((n) => `export const total${n} = (order: Order) => order.lines;`)}
`,
    },
    found: [
      /TS2307: .*no-such-module.*\n {2}src\/planted.ts:1 \| import/,
      /TS2322: .*\n {2}src\/planted.ts:2 \| export const count/,
      /TS2339: Property 'lines'.* \(40 times\)\n {2}src\/planted.ts:4 \| .*\n {2}also src\/planted.ts:5-43\n/,
    ],
  },
  ESLint: {
    argv: [tool("eslint"), "--config", "planted.config.mjs", "lib"],
    files: {
      "planted.config.mjs":
        'export default [{ rules: { "no-undef": "error", "no-debugger": "error" }, languageOptions: { globals: { process: true, console: true, require: true, exports: true, Buffer: true } } }];',
      "lib/planted-syntax.js": "const = 1;\n",
      "lib/planted.js": `debugger;\n${forty((n) => `export const total${n} = () => orders[${n}];`)}\n`,
    },
    found: [
      /Parsing error.*\n {2}lib\/planted-syntax.js:1 \| const = 1;/,
      /\(no-debugger\)\n {2}lib\/planted.js:1 \| debugger;/,
      /'orders' is not defined \(no-undef\) \(40 times\)\n {2}lib\/planted.js:2 \| .*\n {2}also lib\/planted.js:3-41\n/,
    ],
  },
  gcc: {
    argv: ["gcc", "-fsyntax-only", "planted.c", "planted-include.c"],
    files: {
      "planted-include.c": '#include "no-such-header.h"\n',
      "planted.c": `struct order { int id; };
int count(void) { return missing; }
${forty((n) => `int total${n}(struct order *order) { return order->lines; }`)}
`,
    },
    found: [
      /no-such-header.h: No such file or directory\n {2}planted-include.c:1 \| #include/,
      /missing. undeclared.*\n(.*\n)* {2}planted.c:2 \| int count/,
      /no member named .lines. \(40 times\)\n {2}planted.c:3 \| .*\n {2}also planted.c:4-42\n/,
    ],
  },
};
