import { readFileSync, truncateSync } from "node:fs";
import { expect, test } from "vitest";
import { project } from "./project.ts";

const files = await project({ small: "a", huge: "a" });
truncateSync(files.at("huge"), 3e9);
const edit = { old_text: "a", new_text: "aa" };

test.each([
  ["huge is 3 GB, and the limit is 256 MB", "edit_file", { path: "huge", edits: [edit] }],
  ["at most 2000 edits", "edit_file", { path: "small", edits: Array(2001).fill(edit) }],
  ["at most 500 paths", "read_file", { paths: Array(501).fill("small") }],
  ["longer than 4096 characters", "read_file", { path: "a/".repeat(1e5) }],
  ["a name in it is too long", "write_file", { path: "a".repeat(300), content: "" }],
  ["1000", "list_files", { glob: "*".repeat(1001) }],
])("past a limit, the refusal says: %s", async (message, tool, args) => {
  expect(await files.error(tool, args)).toContain(message);
  expect(Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${files.pid}/status`, "utf8"))[1])).toBeLessThan(200_000);
});

const everyX = (new_text) => ({ edits: [{ old_text: "x", new_text, replace_all: true }] });

test.each([
  ["a long text", "x", "edit_file", everyX("y".repeat(1e5)), "would grow to 100 GB"],
  ["lines whose ends become CRLF", "x\r\n", "edit_file", everyX("\n".repeat(200)), "would grow to 402 MB"],
  ["a long text", "x", "replace_text", { pattern: "x", replacement: "y".repeat(1e5) }, "256 MB of new text"],
  ["wide characters", "x", "replace_text", { pattern: "x", replacement: "é".repeat(250) }, "256 MB of new text"],
  ["one match many times", "x", "replace_text", { pattern: "x+", replacement: "$&".repeat(1e4) }, "256 MB of new text"],
])("a change that expands hugely, by %s in %j, is refused by %s", async (_, unit, tool, args, message) => {
  const server = await project({ file: unit.repeat(1e6) });
  expect(await server.error(tool, { path: "file", ...args })).toContain(message);
  expect(server.read("file") === unit.repeat(1e6)).toBe(true);
  expect(await server.text("read_file", { path: "file", max_bytes: 1 })).toMatch(/^x/);
});
