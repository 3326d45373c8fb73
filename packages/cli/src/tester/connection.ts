import { parseArgs } from "node:util";
import { Client, ProtocolError, StreamableHTTPClientTransport, type Transport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { errorCode, messageOf, ToolError } from "@toolroll/core";
import { split } from "shlex";
import { version } from "../servers/installed.ts";
import type { Launch } from "../servers/launch.ts";

const STDERR_KEPT = 2000;
const MAX_MESSAGE_BYTES = 2 ** 28;

/** Anyone's server: a command line to start, or an HTTP endpoint. */
export interface Elsewhere {
  command?: string;
  url?: string;
}

export interface Connection {
  client: Client;
  /** The end of what the server wrote to stderr. */
  stderr(): string;
}

/** Opens with `initialize`, as most clients do. A server that refuses that may speak only newer revisions. */
async function handshake(transport: () => Transport, mode: "legacy" | "auto" = "legacy"): Promise<Client> {
  const client = new Client({ name: "toolroll", version }, { versionNegotiation: { mode } });
  try {
    await client.connect(transport());
    return client;
  } catch (error) {
    await client.close();
    if (mode === "auto" || !(error instanceof ProtocolError || Object(error).status === 400)) throw error;
    return handshake(transport, "auto");
  }
}

export async function launch(server: Launch & { cwd?: string }): Promise<Connection> {
  let stderr = "";
  function transport(): Transport {
    const started = new StdioClientTransport({ ...server, stderr: "pipe", maxBufferSize: MAX_MESSAGE_BYTES });
    started.stderr?.on("data", (chunk) => {
      stderr = (stderr + chunk).slice(-STDERR_KEPT);
    });
    return started;
  }
  try {
    return { client: await handshake(transport), stderr: () => stderr.trim() };
  } catch (error) {
    if (errorCode(error) === "ENOENT") throw new ToolError(`${server.command} was not found.`);
    throw new ToolError(`The server did not start: ${messageOf(error)}.`, stderr.trim());
  }
}

export const HTTP_FLAGS = { header: { type: "string", multiple: true }, token: { type: "string" } } as const;

async function reach(url: string, flags: string[]): Promise<Connection> {
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url))
    throw new ToolError("--url needs a whole address, such as http://127.0.0.1:8080/mcp.");
  const { header = [], token } = parseArgs({ args: flags, options: HTTP_FLAGS }).values;
  const headers = new Headers(token ? { authorization: `Bearer ${token}` } : {});
  for (const line of header) {
    const [, name, value] = /^([\w-]+):(.*)$/.exec(line) ?? [];
    if (name === undefined || value === undefined) throw new ToolError('--header takes "Name: value".');
    headers.append(name, value);
  }
  try {
    const transport = () => new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } });
    return { client: await handshake(transport), stderr: () => "" };
  } catch (error) {
    const { status, cause } = Object(error);
    throw new ToolError(
      `${new URL(url).origin} did not answer as an MCP server: ${messageOf(cause ?? error)}`,
      status === 401 ? 'Give --token TOKEN, or --header "Name: value".' : undefined,
    );
  }
}

/** The shell's whole environment, as any command started from it would get. */
export const shellEnvironment = (): Record<string, string> =>
  Object.fromEntries(Object.entries(process.env).map(([name, value]) => [name, value ?? ""]));

export function connect({ command = "", url }: Elsewhere, flags: string[]): Promise<Connection> {
  if (url !== undefined) return reach(url, flags);
  if (flags.length > 0) throw new ToolError(`Unexpected ${flags[0]}.`, "The server's own flags go inside --command.");
  const [program, ...args] = split(process.platform === "win32" ? command.replaceAll("\\", "\\\\") : command);
  if (!program) throw new ToolError("--command needs a command line.");
  return launch({ command: program, args, env: shellEnvironment() });
}

/** Does `work` and hangs up. If the server dies meanwhile, its last words say why. */
export async function using<Result>(
  opening: Promise<Connection>,
  work: (client: Client) => Promise<Result>,
): Promise<Result> {
  const { client, stderr } = await opening;
  try {
    return await work(client);
  } catch (error) {
    throw error instanceof ToolError ? error : new ToolError(messageOf(error), stderr());
  } finally {
    await client.close();
  }
}
