import { spawnSync } from "node:child_process";
import type { Client } from "@modelcontextprotocol/client";
import { getDefaultEnvironment } from "@modelcontextprotocol/client/stdio";
import { messageOf, plural } from "@toolroll/core";
import manifest from "../../package.json" with { type: "json" };
import type { Launch } from "../servers/launch.ts";
import { launch, using } from "../tester/connection.ts";
import { type Probe, probesFor } from "./probes.ts";

export interface Finding {
  ok: boolean;
  what: string;
  /** For a failure: what happened, and how to mend it. */
  detail: string;
}

/** Longer than a server's own deadline, whose message says more. */
const PROBE_MS = 120_000;

export function nodeFinding(version: string): Finding {
  const least = manifest.engines.node.slice(">=".length);
  const ok = version.replace(/^v/, "").localeCompare(least, "en", { numeric: true }) >= 0;
  const mend = `Install Node ${least} or later, and run toolroll add again with it.`;
  return { ok, what: "Node", detail: ok ? version : `${version} is too old.\n${mend}` };
}

async function tried(client: Client, { what, tool, args, refusal, shown }: Probe): Promise<Finding> {
  const { content, isError } = await client.callTool({ name: tool, arguments: args }, { timeout: PROBE_MS });
  const text = content.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n");
  const ok = !isError || Boolean(refusal?.test(text));
  return { ok, what, detail: ok ? ((shown && text.match(shown)?.join("; ")) ?? "") : text };
}

/** Starts a server, and tries what it depends on. */
export async function examine(server: Launch & { cwd: string }): Promise<Finding[]> {
  const findings: Finding[] = [];
  if (/(^|[\\/])node(\.exe)?$/.test(server.command)) {
    const { stdout } = spawnSync(server.command, ["--version"], {
      env: { ...getDefaultEnvironment(), ...server.env },
      encoding: "utf8",
    });
    if (stdout) findings.push(nodeFinding(stdout.trim()));
  }
  try {
    await using(launch(server), async (client) => {
      const { tools } = await client.listTools();
      findings.push({ ok: true, what: "starts", detail: plural(tools.length, "tool") });
      for (const probe of probesFor(tools)) findings.push(await tried(client, probe));
    });
  } catch (error) {
    const mend = "Run toolroll add for this server again: it writes absolute paths that exist.";
    findings.push({ ok: false, what: "runs", detail: `${messageOf(error)}\n${mend}` });
  }
  return findings;
}
