import { expect, test, vi } from "vitest";
import { createToolbox, defineServer, defineTool, findTool, ToolError, z } from "../src/index.ts";

function toolOf(run, { input = {}, open, settings } = {}) {
  const tools = [defineTool({ name: "do_it", description: "", effect: "read", input, run })];
  const toolbox = createToolbox(defineServer({ name: "test", open, tools }), settings);
  const call = async (args = {}) => (await findTool(toolbox, "do_it").call(args)).content[0].text;
  return { toolbox, call };
}

test("open runs once, at the first call, and again after a failure; its resources are closed", async () => {
  const close = vi.fn();
  const open = vi
    .fn()
    .mockRejectedValueOnce(new ToolError("Down.", "Start it."))
    .mockResolvedValue({ pool: { close }, word: "up" });
  const { toolbox, call } = toolOf((_, { word }) => word, { open });
  expect(open).not.toHaveBeenCalled();
  expect(await call()).toBe("Down.\nStart it.");
  expect(await Promise.all([call(), call()])).toEqual(["up", "up"]);
  expect(open).toHaveBeenCalledTimes(2);
  await toolbox.close();
  expect(close).toHaveBeenCalledOnce();
});

test("a call ends at its deadline even if the tool ignores it", async () => {
  const { call } = toolOf(() => new Promise(() => {}), { settings: { timeout: 0.1 } });
  expect(await call()).toMatch(/^Stopped after 0.1 s\.\n.*--timeout/);
});

test("a stopped tool can hand in its output so far", async () => {
  const run = (_, { signal }) =>
    new Promise((_, reject) => signal.addEventListener("abort", () => reject(new ToolError("so far"))));
  expect(await toolOf(run, { settings: { timeout: 0.1 } }).call()).toBe("so far");
});

test("a long error fits 10,000 characters and keeps its hint", async () => {
  const text = await toolOf(() => Promise.reject(new ToolError("x".repeat(50_000), "Do this."))).call();
  expect(text.length).toBeLessThanOrEqual(10_000);
  expect(text).toMatch(/characters left out.*Do this\.$/s);
});

test("the parts of a result share one budget, and one notice", async () => {
  const { toolbox } = toolOf(() => Array(50).fill("x".repeat(300)), { settings: { maxOutput: 1000 } });
  const text = (await findTool(toolbox, "do_it").call({})).content.map((part) => part.text).join("");
  expect(text).toMatch(/^x{800}\n\[cut after 800 of 15,000 characters; [^\]]+\]$/);
});

test("half a surrogate pair never reaches a client", async () => {
  expect(await toolOf(() => "😀".slice(0, 1)).call()).toBe("\uFFFD");
  expect(await toolOf(() => Promise.reject(new Error("😀".slice(1)))).call()).toBe("\uFFFD");
});

test("a cancelled call sends no more progress, and one cancelled beforehand opens nothing", async () => {
  const [open, onProgress, cancel] = [vi.fn(), vi.fn(), new AbortController()];
  const run = (_, { progress }) => {
    cancel.abort();
    progress("Late");
    return "";
  };
  const tool = findTool(toolOf(run, { open }).toolbox, "do_it");
  expect(await tool.call({}, { signal: AbortSignal.abort() })).toMatchObject({ isError: true });
  expect(open).not.toHaveBeenCalled();
  await tool.call({}, { signal: cancel.signal, onProgress });
  expect(onProgress).not.toHaveBeenCalled();
});

test.each([
  [{ path: "a", limit: null }, "a undefined"],
  [{}, "path: missing; expected string\ndo_it takes path, limit."],
  [{ path: "a", limit: "2" }, "limit: Invalid input: expected number, received string\ndo_it takes path, limit."],
  [{ path: "a", limt: 2 }, 'Unknown argument "limt". Did you mean limit?\ndo_it takes path, limit.'],
])("arguments %j", async (args, text) => {
  const input = { path: z.string(), limit: z.int().optional() };
  expect(await toolOf(({ path, limit }) => `${path} ${limit}`, { input }).call(args)).toBe(text);
});
