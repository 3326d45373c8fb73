import { readdirSync } from "node:fs";
import { tempFolder } from "@toolroll/core/testing";
import { expect, test } from "vitest";
import { toolroll } from "./run.ts";

// The packages that it makes are installed, tested and called in release/test.
test.each([
  ["Notes", "cannot name a server"],
  ["../up", "cannot name a server"],
  ["a-name-that-is-far-too-long", "cannot name a server"],
  ["files", "is taken"],
  ["list", "is taken"],
  ["core", "is taken"],
  ["mine", "already exists"],
])("new %s is refused", async (name, message) => {
  const cwd = tempFolder({ "mine/a.txt": "" });
  expect(await toolroll(["new", name], { cwd })).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
  expect(readdirSync(cwd, { recursive: true })).toHaveLength(2);
});
