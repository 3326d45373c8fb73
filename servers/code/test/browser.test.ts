import { readFileSync } from "node:fs";
import { createToolbox, defineServer, findTool } from "@toolroll/core";
import { binOf, connect } from "@toolroll/core/testing";
import { expect, test } from "vitest";
import { analyzeCode, sourceAnalyzer } from "../src/browser.ts";

const inDist = (file) => new URL(`../dist/${file}`, import.meta.url);

function inPage(located = []) {
  const analyzer = sourceAnalyzer((file) => (located.push(file) ? inDist(file) : ""));
  const server = defineServer({ name: "page", open: () => ({ analyzer }), tools: [analyzeCode] });
  return findTool(createToolbox(server), "analyze_code");
}

test("the browser's analyzer loads one grammar, on demand, and finds what the server finds", async () => {
  const located = [];
  const tool = inPage(located);
  expect(located).toEqual([]);
  const args = { language: "python", code: "import os\n\ndef f():\n    return 1\n    print(2)\n" };
  const expected = await (await connect(binOf(import.meta.url))).text("analyze_code", args);
  expect(expected).toContain("2 findings");
  expect(await tool.call(args)).toEqual({ content: [{ type: "text", text: expected }] });
  expect(located).toEqual(["web-tree-sitter.wasm", "tree-sitter-python.wasm"]);
});

test("without files, a path is refused", async () => {
  const { isError, content } = await inPage().call({ path: "." });
  expect([isError, content[0].text]).toEqual([true, "There are no files here.\nSend code and its language."]);
});

test("the built browser export imports nothing of Node's", () => {
  const reached = new Set(["./browser.js"]);
  for (const name of reached) {
    if (!name.startsWith("./")) continue;
    const imports = readFileSync(inDist(name), "utf8").matchAll(/^import [^"\n]*"(.+)";$|import\("(\.\/.+?)"\)/gm);
    for (const [, statically, dynamically] of imports) reached.add(statically ?? dynamically);
  }
  expect(reached.size).toBeGreaterThan(3);
  expect([...reached].filter((name) => !name.startsWith("./"))).toEqual(["@toolroll/core"]);
});
