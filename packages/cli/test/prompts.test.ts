import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "@toolroll/core/testing";
import { expect, onTestFinished, test } from "vitest";
import { bin, environmentAt } from "./run.ts";

const [DOWN, ENTER, CTRL_C] = ["\x1b[B", "\r", "\x03"];
const servers = Object.keys(JSON.parse(readFileSync(new URL("../src/servers/catalog.json", import.meta.url), "utf8")));

/** Runs the command on a real terminal, and types each answer once its question is there. */
async function converse(command, { home, cwd }, dialogue) {
  const line = `stty cols 200 rows 50; exec "${process.execPath}" "${bin}" ${command}`;
  const child = spawn("script", ["-qec", line, "/dev/null"], { cwd, env: { ...environmentAt(home), TERM: "xterm" } });
  onTestFinished(() => void child.kill());
  const closed = once(child, "close");
  let screen = "";
  child.stdout.on("data", (chunk) => {
    screen += chunk;
  });
  for (const [question, keys] of dialogue) {
    await expect.poll(() => screen, { timeout: 60_000 }).toContain(question);
    child.stdin.write(keys);
  }
  return { code: (await closed)[0], screen };
}

test("add and remove ask when given no arguments", async () => {
  const place = { home: tempFolder({ ".cursor/mcp.json": "{}" }), cwd: tempFolder() };
  const entries = () => JSON.parse(readFileSync(join(place.home, ".cursor/mcp.json"), "utf8")).mcpServers;
  const choose = servers.map((name) => (["files", "postgres"].includes(name) ? " " : "")).join(DOWN);
  const { screen } = await converse("add", place, [
    ["Which servers?", choose + ENTER],
    ["Which client?", ENTER],
    ["Which folder", ENTER],
    ["files: Offer the tools that write?", "y"],
    ["postgres: Database", `postgres://u:s3cret@127.0.0.1:1/a${ENTER}`],
    ["postgres: Offer the tools that write?", ENTER],
  ]);
  expect(screen).not.toContain("s3cret");
  expect(entries()["toolroll-files"].args.slice(1)).toEqual(["--root", place.cwd, "--allow-write"]);
  expect(entries()["toolroll-postgres"]).toMatchObject({
    args: [expect.any(String)],
    env: { TOOLROLL_POSTGRES_DATABASE: "postgres://u:s3cret@127.0.0.1:1/a" },
  });

  await converse("remove", place, [
    ["Which client?", ENTER],
    ["Which servers?", ` ${ENTER}`],
  ]);
  expect(Object.keys(entries())).toEqual(["toolroll-postgres"]);
});

test("Ctrl-C changes nothing", async () => {
  const place = { home: tempFolder(), cwd: tempFolder() };
  const { code, screen } = await converse("add files", place, [["Which client?", CTRL_C]]);
  expect({ code, screen }).toEqual({ code: 1, screen: expect.stringContaining("Nothing was changed") });
  expect(readdirSync(place.home)).toEqual([]);
});
