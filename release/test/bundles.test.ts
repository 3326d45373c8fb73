import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { promisify } from "node:util";
import { getMcpConfigForManifest } from "@anthropic-ai/mcpb";
import { tempFolder } from "@toolroll/core/testing";
import { beforeAll, expect, test } from "vitest";
import { packagesIn, repository } from "../src/servers.js";
import { toolOf } from "./machine.ts";
import { realCalls } from "./real-calls.ts";

const run = promisify(execFile);
const calls = await realCalls();
const out = tempFolder();

beforeAll(() => run(process.execPath, [join(repository, "release/src/bundle.js"), "--out", out]), 900_000);

test.each(packagesIn("servers").map((folder) => basename(folder)))("%s runs from its unpacked .mcpb", async (name) => {
  const extensionPath = tempFolder();
  const bundle = readdirSync(out).find((file) => file.startsWith(`toolroll-${name}-`));
  await run(toolOf("mcpb"), ["unpack", join(out, bundle), extensionPath]);
  const manifestFile = join(extensionPath, "manifest.json");
  expect((await run(toolOf("mcpb"), ["validate", manifestFile])).stdout).toContain("passes");

  const settings = Object.entries(calls.settingsOf(name));
  const { args, env } = await getMcpConfigForManifest({
    manifest: JSON.parse(readFileSync(manifestFile, "utf8")),
    extensionPath,
    systemDirs: {},
    userConfig: Object.fromEntries(
      settings.map(([flag, value]) => [flag.replaceAll("-", "_"), flag === "root" ? [value] : value]),
    ),
    pathSeparator: "/",
  });
  expect(JSON.stringify({ args, env })).not.toContain("${");
  await calls.check({ command: process.execPath, args, env: { ...env, HOME: tempFolder() }, cwd: "/" }, name);
});
