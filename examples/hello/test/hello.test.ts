import { binOf, connect, contract } from "@toolroll/core/testing";
import { expect, test } from "vitest";

const bin = binOf(import.meta.url);

contract({ bin, tokens: 150, quick: ["add", { a: 2, b: 3 }] });

test("add adds", async () => {
  const server = await connect(bin);
  expect(await server.text("add", { a: 2, b: 3 })).toBe("5");
  expect(await server.error("add", { a: 1e308, b: 1e308 })).toContain("too large");
});

test("getCurrentTime tells the time", async () => {
  const server = await connect(bin);
  const before = Date.now();
  const time = await server.text("getCurrentTime");
  expect(time).toMatch(/^\d{4}-\d\d-\d\dT[\d:.]+Z$/);
  expect(Date.parse(time)).toBeGreaterThanOrEqual(before);
});
