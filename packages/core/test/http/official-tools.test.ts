import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { tempFolder } from "../../src/testing/index.ts";
import { fixtureBin } from "../fixture/built.ts";
import expectedFailures from "./expected-failures.json" with { type: "json" };
import { inProgram, newNode } from "./programs.ts";
import { NEW, OLD, serveFixture } from "./requests.ts";

const run = promisify(execFile);

/** Each names a scenario, or one check in it. */
const excuses = Object.values(expectedFailures)
  .flat()
  .map((name) => new RegExp(`^${name.replace("*", ".*")}(:|$)`));

const BOTH = ["tools-list", "dns-rebinding-protection", "server-sse-multiple-streams"].concat(
  ["simple-text", "image", "error", "with-progress"].map((kind) => `tools-call-${kind}`),
);

test.each([
  [OLD, [...BOTH, "server-initialize", "ping", "server-session-lifecycle"]],
  [NEW, [...BOTH, "server-stateless", "caching", "http-header-validation"]],
])("the conformance suite passes what applies to a tools server, in revision %s", async (revision, applicable) => {
  const { url } = await serveFixture(["--no-auth"]);
  const results = tempFolder();
  const args = ["server", "--url", url, "--requirements", revision, "--output-dir", results];
  // It exits with 1 for the expected failures too, so its results are read instead.
  await run(newNode, [inProgram("conformance", ".bin/conformance"), ...args]).catch((error) => {
    if (!error.stdout?.includes("SUMMARY")) throw error;
  });
  const checks = readdirSync(results).flatMap((folder) => {
    const scenario = /^server-(.*)-\d{4}-\d\d-\d\dT/.exec(folder)[1];
    return JSON.parse(readFileSync(join(results, folder, "checks.json"), "utf8")).map((check) => ({
      scenario,
      ...check,
    }));
  });
  const faults = checks.filter(({ status }) => status === "FAILURE" || status === "WARNING");
  expect(faults.filter(({ scenario, id }) => !excuses.some((excuse) => excuse.test(`${scenario}:${id}`)))).toEqual([]);
  const passed = checks.filter(({ status }) => status === "SUCCESS").map(({ scenario }) => scenario);
  expect(passed).toEqual(expect.arrayContaining(applicable));
});

test.each([
  ["stdio", "legacy"],
  ["stdio", "modern"],
  ["http", "legacy"],
  ["http", "modern"],
])("the Inspector lists and calls over %s, in the %s era", async (transport, era) => {
  const server = transport === "http" && (await serveFixture());
  const target = server
    ? [server.url, "--header", `Authorization: Bearer ${server.token}`]
    : [process.execPath, fixtureBin];
  const env = { ...process.env, HOME: tempFolder(), MCP_INSPECTOR_SECRET_STORE: "memory" };
  const inspect = async (...args) => {
    const command = [inProgram("inspector", ".bin/mcp-inspector"), "--cli", ...target, "--protocol-era", era];
    return JSON.parse((await run(newNode, [...command, "--connect-timeout", "0", ...args], { env })).stdout);
  };
  expect((await inspect("--method", "tools/list")).tools.map(({ name }) => name)).toContain("repeat_text");
  const result = await inspect("--method", "tools/call", "--tool-name", "repeat_text", "--tool-arg", "times=3");
  expect(result.content).toEqual([{ type: "text", text: "xxx" }]);
});
