import { expect, test } from "vitest";
import { byCause } from "../src/causes.ts";
import { presentFailures } from "../src/present.ts";
import { readOutput } from "../src/reading.ts";

const read = (text) => readOutput(text.split("\n"), true);
const places = ({ failures }) => failures.map(({ folder, frames: [frame] }) => `${folder} ${frame.file}:${frame.line}`);

test("pnpm's interleaved scripts are read apart, each from its own folder", () => {
  const reading = read(
    [
      "packages/a build$ tsc",
      "packages/b build$ tsc",
      "packages/a build: src/x.ts(1,2): error TS1: first",
      "packages/b build: src/x.ts(3,4): error TS2: second",
      "packages/a build:   more of the first",
      "packages/a build: Failed",
    ].join("\n"),
  );
  expect(places(reading)).toEqual(["packages/a src/x.ts:1", "packages/b src/x.ts:3"]);
  expect(reading.failures[0].message).toEqual(["TS1: first", "  more of the first"]);
  expect(reading.rest).toEqual([]);
});

test.each([
  ["javac", "src/A.java:3: error: cannot find symbol\n    b();\n    ^\n  symbol: method b()\n1 error", "src/A.java:3"],
  ["Maven", "[ERROR] /p/src/A.java:[3,5] cannot find symbol\n[ERROR] -> [Help 1]\n".repeat(2), "/p/src/A.java:3"],
  ["mypy", 'a.py:7: error: Name "x" is not defined  [name-defined]', "a.py:7"],
  ["clang on Windows", "C:\\p\\a.c:2:1: error: expected ';'", "C:\\p\\a.c:2"],
  ["tsc --pretty", "a.ts:2:7 - error TS2322: no\n\n2 const a\n        ~\n\nFound 1 error in a.ts:2", "a.ts:2"],
])("%s is read", (_, text, place) => {
  const reading = read(text);
  expect([places(reading), reading.rest]).toEqual([[`. ${place}`], []]);
});

const failure = (name, message, line) => ({ name, message: [message], places: [{ file: "a.py", line }] });

test("a table's cases share a cause, and tests that only say the same do not", () => {
  const cases = [1, 2, 3, 4].map((value) => failure(`case ${value}`, `${value} != 0`, 1));
  const others = [failure("a", "assert False", 5), failure("b", "assert False", 6), failure("c", "KeyError", 1)];
  expect(byCause([...cases, ...others]).map((group) => group.length)).toEqual([4, 1, 1, 1]);
  expect(presentFailures(cases, 1000)).toBe("case 1 and 3 more like it\n  1 != 0\n  or 2 != 0\n  or 3 != 0\n  a.py:1");
});

test("a long diff keeps its changed lines", () => {
  const same = Array(50).fill("  same");
  const text = presentFailures(
    [{ name: "t", message: ["differs", ...same, "- old", "+ new", ...same], places: [] }],
    1000,
  );
  expect(text).toBe("t\n  differs\n    same\n  - old\n  + new\n    same\n  [… 98 lines]");
});

const checking = (source, message) => (value) => ({
  name: `t${value}`,
  message: [message(value)],
  places: [{ file: "a.py", line: value, source: source(value) }],
});

test.each([
  ["one check with other values", (n) => `assert wrap(${n}) == [${Array(n).fill("'a'").join(", ")}]`, [4]],
  ["checks of other functions", (n) => `assert f${n}(1) == 2`, [1, 1, 1, 1]],
  ["a line that any test may hold", (n) => `assert result == ${n}`, [1, 1, 1, 1]],
])("a test for each case: %s", (_, source, sizes) => {
  const failures = [1, 2, 3, 4].map(checking(source, (n) => `Lists differ: ['${"x".repeat(n)}[9 chars]`));
  expect(byCause(failures).map((group) => group.length)).toEqual(sizes);
});

test("failures that are given once can still be told apart", () => {
  const throughHelper = [1, 2, 3, 4].map((line) => {
    const { places, ...rest } = failure(`t${line}`, `${line} != 0`, 9);
    return { ...rest, places: [...places, { file: "b.py", line }] };
  });
  expect(presentFailures(throughHelper, 1000)).toMatch(/a.py:9\n {2}b.py:1\n {2}also b.py:2-4$/);
  const unplaced = ["a", "b", "c"].map((name) => ({ name, message: [], places: [] }));
  expect(presentFailures(unplaced, 1000)).toBe("a and 2 more like it\n  also b, c");
});

test.each([
  [
    " RUN  v4.1.0 /p\n FAIL  a.js > t\nError: expected 2 to be 3 // Object.is equality\n\n- Expected\n+ Received\n\n- 3\n+ 2",
    "Error: expected 2 to be 3",
  ],
  [
    " RUN  v4.1.0 /p\n FAIL  a.js > t\nError: expected 'a…' to be 'a…'\nExpected: \"ab\"\nReceived: \"ac\"",
    "Error: expected 'a…' to be 'a…'\nExpected: \"ab\"\nReceived: \"ac\"",
  ],
  [
    "ℹ tests 1\ntest at a.js:1:1\n✖ t\n  AssertionError: Expected values to be strictly equal:\n  \n  2 !== 3",
    "  AssertionError: 2 !== 3",
  ],
])("a message gives its values once: %j", (text, message) =>
  expect(read(text).failures[0].message.join("\n")).toBe(message),
);

test("pytest --tb=line gives each failure once, with its name and its place", () => {
  const reading = read(
    [
      "== ERRORS ==\n__ ERROR at setup of test_db __\nE   RuntimeError: no db",
      "== FAILURES ==\n[XPASS(strict)]\nE   KeyError: 'lines'\n/p/a.py:6: KeyError: 'lines'",
      "== short test summary info ==",
      "FAILED a.py::test_x - [XPASS(strict)]\nFAILED a.py::test_y[a - b] - KeyErr...\nERROR a.py::test_db",
      "2 failed, 1 error in 0.1s",
    ].join("\n"),
  );
  expect(reading.rest).toEqual([]);
  expect(reading.failures).toMatchObject([
    { name: "setup of test_db" },
    { name: "a.py::test_x", frames: [] },
    { name: "a.py::test_y[a - b]", message: ["KeyError: 'lines'"], frames: [{ file: "/p/a.py", line: 6 }] },
  ]);
});

test("Mocha's list goes, and what else is indented stays", () => {
  const list = [
    "  3:1 warning unused",
    "",
    "  Cart",
    "    total",
    "      ✔ adds",
    "{",
    "  a: 1",
    "}",
    "      1) checks",
    "",
  ];
  const report = [
    "  1) Cart",
    "       total",
    "         checks:",
    "     Error: Invalid",
    "  1) name is missing",
    "  2) so is age",
  ];
  const { failures, rest } = read([...list, "  1 passing (2ms)", "  1 failing", "", ...report].join("\n"));
  expect(rest).toEqual(["  3:1 warning unused", "{", "  a: 1", "}"]);
  expect(failures.map(({ message }) => message)).toEqual([
    ["Error: Invalid", "  1) name is missing", "  2) so is age"],
  ]);
});

test("text that only looks like tape's is left alone", () => {
  const lines = ["# Report", "# tests 3", "ok 1 thing", "body"];
  expect(read(lines.join("\n"))).toEqual({ failures: [], tallies: [], rest: lines });
});

test("after five causes a test gets a line, and after eleven it is counted, while a compiler's errors all stay", () => {
  const tests = [..."abcdefghijklmn"].map((name, at) => failure(name, `Error ${name}`, at + 1));
  const lines = presentFailures(tests, 10_000).split("\n");
  expect(lines.slice(-8)).toEqual([
    "  a.py:5",
    ...[..."fghijk"].map((name, at) => `${name}: Error ${name} (a.py:${at + 6})`),
    "[… 3 more failures in the log]",
  ]);
  expect(
    presentFailures(
      tests.map((each) => ({ ...each, name: undefined })),
      10_000,
    ),
  ).toContain("Error n\n  a.py:14");
});
