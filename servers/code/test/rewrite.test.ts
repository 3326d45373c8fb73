import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { type Served, serve } from "./serve.ts";

let server: Served;
beforeAll(async () => {
  server = await serve({ "keep.ts": "" }, "--allow-write");
});

async function rewrite(path, before, pattern, replacement, more = {}, ask = server.text) {
  writeFileSync(join(server.root, path), before);
  const answer = await ask("rewrite_pattern", { pattern, replacement, path, ...more });
  return { answer, after: readFileSync(join(server.root, path), "latin1") };
}

test.each([
  ["a.ts", "f(1, 2); f(); f(f(3));", "f($$$A)", "g(0, $$$A)", "g(0, 1, 2); g(0); g(0, g(0, 3));"],
  ["a.ts", "twice(a + b); twice(c).x;", "twice($A)", "$A * 2", "(a + b) * 2; (c * 2).x;"],
  ["a.ts", "x = a * b + c;", "$A + $B", "$A.add($B)", "x = (a * b).add(c);"],
  ["a.ts", "3 - x * 2; y < x * 2;", "$A * 2", "$A + $A", "3 - (x + x); y < x + x;"],
  ["a.ts", "a + b == null && c;", "$A == null", "!$A", "!(a + b) && c;"],
  ["a.ts", "a + b == null ? c : d;", "$A == null", "$A === null", "a + b === null ? c : d;"],
  ["a.ts", "x = a - b - c;", "$A - c", "c - $A", "x = c - (a - b);"],
  ["a.py", "x = a + b == None and c\n", "$A == None", "$A is None", "x = a + b is None and c\n"],
  ["a.py", "x = a != b and c\n", "$A != $B", "$A < $B or $A > $B", "x = (a < b or a > b) and c\n"],
  ["a.ts", "function f() { return a; }", "return $A", "return [$A]", "function f() { return [a]; }"],
  ["a.py", "if x:\r\n    old(1)\r\n", "old($A)", "a($A)\nb($A)", "if x:\r\n    a(1)\r\n    b(1)\r\n"],
  ["a.py", "C(null=1)\nC(1, null=1, n=2)\n", "C($$$A, null=1, $$$B)", "C($$$A, $$$B)", "C()\nC(1, n=2)\n"],
  ["a.py", "# coding: latin-1\nf('\xe9')\n", "f($A)", "g($A)", "# coding: latin-1\ng('\xe9')\n"],
  ["a.go", "package p\nvar a = len(s) == 0\n", "len($S) == 0", "empty($S)", "package p\nvar a = empty(s)\n"],
])("in %s, %j is rewritten", async (path, before, pattern, replacement, expected) => {
  const { answer, after } = await rewrite(path, Buffer.from(before, "latin1"), pattern, replacement);
  expect(after).toBe(expected);
  expect(answer).toMatch(/^Rewrote \d+ match(es)? in 1 file \[change \d+\]/);
});

test("a match that holds more than the pattern is left, and named", async () => {
  const before = "async function a() {}\nfunction b() {}\nfunction c(/* why */) {}\n";
  const { answer, after } = await rewrite("a.ts", before, "function $F() {}", "const $F = () => {};");
  expect(after).toBe(before.replace("function b() {}", "const b = () => {};"));
  expect(answer).toMatch(/Left.*\n a.ts:1: async.*\n a.ts:3: /);
});

test("a dry run shows the new code, and a bad replacement changes nothing", async () => {
  expect(await rewrite("a.ts", "f(1);", "f($A)", "g($A)", { dry_run: true })).toEqual({
    answer: "Would rewrite 1 match in 1 file\na.ts\n 1: g(1)",
    after: "f(1);",
  });
  for (const [replacement, reason] of [
    ["g($A", "a.ts:1 would not parse"],
    ["g($B)", "gives $B no value"],
  ]) {
    const { answer, after } = await rewrite("a.ts", "f(1);", "f($A)", replacement, {}, server.error);
    expect([answer, after]).toEqual([expect.stringContaining(reason), "f(1);"]);
  }
});

test("a rewrite that doubles the code at each level of nesting is refused", async () => {
  const before = `${"f(".repeat(40)}1${")".repeat(40)};\n`;
  const { answer, after } = await rewrite("nested.js", before, "f($A)", "g($A, $A)", {}, server.call);
  expect(answer.text).toContain("expands past 32 MB");
  expect(after).toBe(before);
});
