import type { Server } from "../runtime/server.ts";
import { messageOf, ToolError } from "../runtime/tool-error.ts";
import { type CallRecord, createToolbox, mergeToolboxes, type Toolbox } from "../runtime/toolbox.ts";
import { helpText, readSettings } from "./flags.ts";
import { version } from "./mcp-server.ts";
import { serveOnStdio } from "./stdio.ts";

/** How long servers have to close what they opened. */
const CLOSE_MS = 3000;

const logCall = (record: CallRecord) => console.error(JSON.stringify({ time: new Date().toISOString(), ...record }));

function configure(servers: Server[], args: string[]): Toolbox[] {
  try {
    const settings = readSettings(servers, args, process.env);
    return servers.map((server, index) =>
      createToolbox(server, settings[index], settings[index]?.verbose ? logCall : undefined),
    );
  } catch (error) {
    console.error(messageOf(error));
    if (process.stdin.isTTY) process.exit(2);
    // Clients hide the stderr of a server that dies, so every call explains instead.
    process.exitCode = 2;
    const problem = new ToolError(
      `The server is misconfigured. ${messageOf(error)}`,
      "Mend its entry in the client's config, and restart it.",
    );
    return servers.map((server) => createToolbox({ ...server, open: () => Promise.reject(problem) }));
  }
}

/** Runs one server, or several as one, as this process's whole job. */
export async function serve(server: Server | Server[], args = process.argv.slice(2)): Promise<void> {
  const servers = [server].flat();
  if (args.includes("--help") || args.includes("-h")) return console.log(helpText(servers));
  if (args.includes("--version")) return console.log(version);

  const toolbox = mergeToolboxes(configure(servers, args));
  // stdout carries only protocol, whatever a library prints.
  console.log = console.info = console.debug = console.error;
  if (process.stdin.isTTY) {
    console.error(
      `toolroll-${toolbox.name} is waiting for an MCP client: JSON-RPC on stdin, one message a line. Ctrl-C quits; --help lists the flags.`,
    );
  }
  const signalled = new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, resolve);
  });
  await Promise.race([serveOnStdio(toolbox), signalled]);
  setTimeout(() => process.exit(), CLOSE_MS);
  await toolbox.close();
  process.exit();
}
