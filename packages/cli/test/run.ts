import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { binOf, tempFolder } from "@toolroll/core/testing";
import { onTestFinished } from "vitest";

export const bin = binOf(import.meta.url);
export const inRepository = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

/** An environment in which no real client's config can be found. */
export const environmentAt = (home) => ({
  PATH: process.env.PATH,
  HOME: home,
  USERPROFILE: home,
  ...(process.platform === "win32" && { SystemRoot: process.env.SystemRoot, PATHEXT: process.env.PATHEXT }),
});

export function start(args, { home = tempFolder(), cwd = tempFolder(), env = {} } = {}) {
  return spawn(process.execPath, [bin, ...args], { cwd, env: { ...environmentAt(home), ...env } });
}

export async function finish(child, input = "") {
  child.stdin.end(input);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]);
  return { stdout, stderr, code };
}

export const toolroll = (args, options = {}) => finish(start(args, options), options.input);

/** Starts a config's entry as a desktop client does: in `/`, with next to no environment. */
export async function launchEntry({ command, args, env }, home = tempFolder()) {
  const client = new Client({ name: "desktop", version: "0" });
  onTestFinished(() => client.close());
  await client.connect(
    new StdioClientTransport({ command, args, cwd: "/", env: { HOME: home, PATH: "/nowhere", ...env } }),
  );
  return {
    tools: async () => (await client.listTools()).tools.map(({ name }) => name),
    call: async (name, args) =>
      (await client.callTool({ name, arguments: args }, { timeout: 170_000 })).content[0].text,
  };
}
