import { optionsOf, type Server, settingsOf } from "../runtime/server.ts";
import { withSteps } from "../runtime/steps.ts";
import { messageOf, ToolError } from "../runtime/tool-error.ts";
import { createToolbox, mergeToolboxes, type Toolbox } from "../runtime/toolbox.ts";
import { flagName, helpText, readServingSettings, variableName } from "./flags.ts";
import { httpOptions } from "./http-options.ts";
import { version } from "./mcp-server.ts";
import { serveOnStdio } from "./stdio.ts";
import { tidyUpWhenIdle } from "./tidy-up.ts";

/** How long servers have to close what they opened. */
const CLOSE_MS = 3000;
/** How long past its deadline a call has to be answered, when draining. */
const DRAIN_MARGIN_MS = 5000;

const log = (record: object) => console.error(JSON.stringify({ time: new Date().toISOString(), ...record }));

const nextSignal = () =>
  new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, resolve);
  });

function toolboxOf(servers: Server[], settings: Record<string, unknown>[]): Toolbox {
  const noteWork = tidyUpWhenIdle();
  const toolboxes = servers.map((server, index) =>
    createToolbox(server, settings[index], (record) => {
      noteWork();
      if (settings[index]?.verbose) log(record);
    }),
  );
  const toolbox = mergeToolboxes(toolboxes);
  if (servers.length === 1) return toolbox;
  return withSteps(
    toolbox,
    servers.map((server, index) => settingsOf(server, settings[index] ?? {})),
  );
}

function refuseToStart(error: unknown): never {
  console.error(messageOf(error));
  process.exit(2);
}

function stdioToolbox(servers: Server[], args: string[]): Toolbox {
  try {
    return toolboxOf(servers, readServingSettings(servers, args, process.env).settings);
  } catch (error) {
    if (process.stdin.isTTY) refuseToStart(error);
    // Clients hide the stderr of a server that dies, so every call explains instead.
    console.error(messageOf(error));
    process.exitCode = 2;
    const problem = new ToolError(
      `The server is misconfigured. ${messageOf(error)}`,
      "Mend its entry in the client's config, and restart it.",
    );
    return mergeToolboxes(servers.map((server) => createToolbox({ ...server, open: () => Promise.reject(problem) })));
  }
}

async function runOnStdio(servers: Server[], args: string[]): Promise<Toolbox> {
  const toolbox = stdioToolbox(servers, args);
  // stdout carries only protocol, whatever a library prints.
  console.log = console.info = console.debug = console.error;
  if (process.stdin.isTTY) {
    console.error(
      `toolroll-${toolbox.name} is waiting for an MCP client: JSON-RPC on stdin, one message a line. Ctrl-C quits; --help lists the flags.`,
    );
  }
  await Promise.race([nextSignal(), serveOnStdio(toolbox)]);
  return toolbox;
}

async function runOnHttp(servers: Server[], args: string[]): Promise<Toolbox> {
  // Otherwise a server's own secret, say, would also let callers in.
  const clash = servers.flatMap((server) => Object.keys(optionsOf(server))).find((key) => key in httpOptions);
  if (clash) throw new ToolError(`--http needs the flag --${flagName(clash)}, so a server cannot have one of its own.`);
  const { settings, http } = readServingSettings(servers, args, process.env);
  const toolbox = toolboxOf(servers, settings);
  const signalled = nextSignal();
  const { listen } = await import("./http/listener.ts");
  const drain = await listen(toolbox, http, settings.some(({ verbose }) => verbose) ? log : undefined);

  await signalled;
  console.error("Finishing the calls in flight. A second signal stops them.");
  const longest = Math.max(...servers.map((server, index) => settingsOf(server, settings[index] ?? {}).timeout));
  const overdue = new Promise((resolve) => setTimeout(resolve, longest * 1000 + DRAIN_MARGIN_MS));
  await Promise.race([drain(), nextSignal(), overdue]);
  return toolbox;
}

/** Runs one server, or several as one, as this process's whole job. */
export async function serve(server: Server | Server[], args = process.argv.slice(2)): Promise<void> {
  const servers = [server].flat();
  if (args.includes("--help") || args.includes("-h")) return console.log(helpText(servers));
  if (args.includes("--version")) return console.log(version);

  const overHttp = process.env[variableName("http")] || args.some((arg) => /^--http(=|$)/.test(arg));
  const toolbox = await (overHttp ? runOnHttp(servers, args).catch(refuseToStart) : runOnStdio(servers, args));
  setTimeout(() => process.exit(), CLOSE_MS);
  await toolbox.close();
  process.exit();
}
