import { defineServer, defineTool, ToolError, z } from "@toolroll/core";

export const add = defineTool({
  name: "add",
  description: "Add two numbers.",
  effect: "read",
  input: { a: z.number(), b: z.number() },
  run({ a, b }) {
    if (!Number.isFinite(a + b)) throw new ToolError("The sum is too large for a number.", "Use smaller numbers.");
    return String(a + b);
  },
});

export const getCurrentTime = defineTool({
  name: "getCurrentTime",
  description: "Get the current time in UTC, in RFC 3339 form.",
  effect: "read",
  input: {},
  run: () => new Date().toISOString(),
});

export default defineServer({ name: "hello", tools: [add, getCurrentTime] });
