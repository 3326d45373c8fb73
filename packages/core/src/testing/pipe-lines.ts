import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { getDefaultEnvironment } from "@modelcontextprotocol/client/stdio";
import { type Launch, serverNode } from "./connect.ts";

/** Pipes lines into a server as a shell would, with no last newline. Throws if stdout holds anything but JSON lines. */
export async function pipeLines(
  bin: string,
  args: string[],
  lines: (string | object)[],
  { env, cwd }: Launch = {},
): Promise<{ replies: unknown[]; stderr: string; code: unknown }> {
  const child = spawn(serverNode, [bin, ...args], { cwd, env: { ...getDefaultEnvironment(), ...env } });
  child.stdin.end(
    lines.map((line) => (typeof line === "string" ? line : JSON.stringify({ jsonrpc: "2.0", ...line }))).join("\n"),
  );
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]);
  return { replies: (stdout.match(/.*\n|.+/g) ?? []).map((line) => JSON.parse(line)), stderr, code };
}
