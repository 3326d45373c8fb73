import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { connect, tempFolder } from "@toolroll/core/testing";
import { expect, test } from "vitest";
import { bin } from "./run.ts";

async function served(names, files, flags = []) {
  const root = tempFolder(files);
  const server = await connect(bin, ["serve", ...names, root, ...flags]);
  return {
    root,
    server,
    steps: (...steps) => server.text("run_steps", { steps }),
    error: (...steps) => server.error("run_steps", { steps }),
  };
}

const write = (path, content = "") => ({ write_file: { path, content } });
const read = (path) => ({ read_file: { path } });

test("an edit is committed only if the tests then pass", async () => {
  const flags = ["--allow-write=files,git", "--allow-command", "grep -q right a.txt"];
  const { root, steps } = await served(["files", "command", "git"], { "a.txt": "wrong\n" }, flags);
  const git = (...args) => execFileSync("git", args, { cwd: root, encoding: "utf8" });
  for (const line of ["init -q", "config user.name T", "config user.email t@example.com", "add .", "commit -qm Start"])
    git(...line.split(" "));
  const mend = (old_text, new_text) =>
    steps(
      { edit_file: { path: "a.txt", edits: [{ old_text, new_text }] } },
      { run_command: { argv: ["grep", "-q", "right", "a.txt"] } },
      { update_git: { action: "commit", paths: ["."], message: `Say ${new_text}` } },
      read("a.txt"),
    );
  expect(await mend("wrong", "worse")).toMatch(/^\[1\] Edited.*\n\[2 failed\] .*\n\[3 not run\]\n\[4\] worse\n?$/s);
  expect(await mend("worse", "right")).toContain("[3] Committed");
  expect(git("log", "--format=%s")).toBe("Say right\nStart\n");
});

test("nothing builds on a command that is still running, unless it is a server that is ready", async () => {
  const flags = ["--allow-write", "--allow-command", "sh ...", "--timeout", "command=3"];
  const { root, steps } = await served(["files", "command"], {}, flags);
  const argv = ["sh", "-c", "echo ready; sleep 60"];
  expect(await steps({ run_command: { argv } }, write("early"))).toMatch(/still running.*\n\[2 not run\]$/);
  await steps({ run_command: { argv, until: "ready" } }, write("late"));
  expect(["early", "late"].map((name) => existsSync(join(root, name)))).toEqual([false, true]);
});

test("nothing builds on type errors", async () => {
  const { steps } = await served(["files", "code"], { "a.ts": "export const a: number = '';\n" }, ["--allow-write"]);
  expect(await steps({ check_code: {} }, write("b"))).toMatch(/1 error.*\n\[2 not run\]$/s);
});

test("the steps share one deadline, and what was done by then is told", async () => {
  const flags = ["--allow-write", "--timeout", "3"];
  const { steps } = await served(["files", "duckdb"], {}, flags);
  const endless = { query_file: { query: "select sum(a.range * b.range) from range(10000000) a, range(10000000) b" } };
  expect(await steps(write("a"), endless, read("a"))).toMatch(
    /^\[1\] .*\n\[2 failed\] Stopped after .*\n\[3 not run: out of time\]$/s,
  );
});

test("the steps share one result, and each says how to go on", async () => {
  const long = "some words\n".repeat(1000);
  const { steps, error } = await served(["files", "search"], { a: long, b: long }, ["--max-output", "4000"]);
  const text = await steps(read("a"), read("b"));
  expect(text.length).toBeLessThanOrEqual(4000);
  expect(text.match(/continue with offset=/g)).toHaveLength(2);
  expect(await error(...Array(9).fill(read("a")))).toContain("8 steps at most");
});

test("a saved table is known to later steps by its name, and other text stays as it is", async () => {
  const { root, steps } = await served(["files", "duckdb"], { "a.csv": "n\n20\n22\n" }, ["--allow-write"]);
  const text = await steps(
    { query_file: { query: "from 'a.csv'", save_as: "mine" } },
    { query_file: { query: "select sum(n) as total from 'saved:mine'" } },
    write("note", "See 'saved:mine'"),
  );
  expect(text).toContain("[2] total\n42");
  expect(readFileSync(join(root, "note"), "utf8")).toBe("See 'saved:mine'");
});

test("each step keeps its guards, and a step that cannot be made out stops all", async () => {
  const { root, server, error } = await served(["files", "search"], { ".env": "A=1" });
  expect(await error(read(".env"))).toContain("--allow-secret");
  expect(await error(read("a"), write("a"))).toContain("--allow-write");
  expect(await error({ run_steps: { steps: [] } })).toContain('Unknown tool "run_steps"');
  expect(await error({ tool: "read_file", path: "a" })).toContain("one tool's name with its arguments");
  expect(existsSync(join(root, "a"))).toBe(false);
  expect((await server.tools()).at(-1).annotations.readOnlyHint).toBe(true);
});

test.each([
  ["an edit that breaks the syntax", { edit_file: { path: "a.json", edits: [{ old_text: "}", new_text: "" }] } }],
  ["a write that breaks it", { write_file: { path: "a.json", content: "{", overwrite: true } }],
  ["a replace that matches nothing", { replace_text: { pattern: "zebra", replacement: "" } }],
  ["a server that ends before it is ready", { run_command: { argv: ["true"], until: "READY" } }],
])("nothing builds on %s", async (_, step) => {
  const { root, server } = await served(["files", "command"], { "a.json": "{}" }, [
    "--allow-write",
    "--allow-command",
    "true",
  ]);
  expect((await server.call("run_steps", { steps: [step, write("b")] })).text).toMatch(/\[2 not run\]$/);
  expect(existsSync(join(root, "b"))).toBe(false);
});

test("a name is a table only where one is read, and a save that failed leaves none", async () => {
  const { root, steps } = await served(["files", "duckdb"], {}, ["--allow-write"]);
  const text = await steps(
    { query_file: { query: "select 1 n", save_as: "t" } },
    write("note", "saved:t"),
    { query_file: { query: "select 'saved:t' as word from 'saved:t'" } },
    { query_file: { query: "select nothing", save_as: "t" } },
    { query_file: { query: "from 'saved:t'" } },
  );
  expect(text).toMatch(/\[3\] word\nsaved:t\n\[4 failed\].*\[5 failed\]/s);
  expect(readFileSync(join(root, "note"), "utf8")).toBe("saved:t");
});
