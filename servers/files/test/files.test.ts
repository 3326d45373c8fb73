import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { binOf, connect, contract, tempFolder } from "@toolroll/core/testing";
import { expect, test } from "vitest";

const bin = binOf(import.meta.url);
const outer = tempFolder({
  "app/a.txt": "hello\n",
  "app/big.txt": "line\n".repeat(5000),
  "app/.env": "KEY=1",
  "app/.env.example": "KEY=",
  "app/.ssh/config": "",
  "app-private/b.txt": "private",
});
const root = join(outer, "app");
symlinkSync("../app-private", join(root, "out"));
symlinkSync(".env", join(root, "harmless"));

contract({
  bin,
  args: [root],
  tokens: 900,
  quick: ["read_file", { path: "a.txt" }],
  large: ["read_file", { path: "big.txt" }],
});

test.each([
  ["../app-private/b.txt", "outside the roots"],
  [`${root}-private/b.txt`, "outside the roots"],
  ["out/b.txt", "outside the roots"],
  ["out/missing.txt", "outside the roots"],
  [".env", "--allow-secret"],
  ["harmless", "--allow-secret"],
  [".ssh/config", "--allow-secret"],
])("%s is refused", async (path, reason) => {
  expect(await (await connect(bin, [root])).error("read_file", { path })).toContain(reason);
});

test("a template is no secret, and the flags allow and deny", async () => {
  expect(await (await connect(bin, [root])).text("read_file", { path: ".env.example" })).toBe("KEY=");
  const server = await connect(bin, [root, "--allow-secret", ".env", "--deny", "*.txt"]);
  expect(await server.text("read_file", { path: ".env" })).toBe("KEY=1");
  expect(await server.error("read_file", { path: "a.txt" })).toContain("--deny");
});

test("the working directory is the root, unless it is too broad", async () => {
  expect(await (await connect(bin, [], { cwd: root })).text("read_file", { path: "a.txt" })).toBe("hello\n");
  expect(await (await connect(bin, [], { cwd: "/" })).error("read_file", { path: "a.txt" })).toContain("--root");
});
