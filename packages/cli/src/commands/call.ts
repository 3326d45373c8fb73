import { existsSync, statSync } from "node:fs";
import {
  createToolbox,
  didYouMean,
  type Effect,
  findTool,
  optionsOf,
  type Server,
  settingsOf,
  ToolError,
} from "@toolroll/core";
import { flagName, readSettings, variableName } from "@toolroll/core/flags";
import { catalog } from "../servers/catalog.ts";
import { type Choice, chooseServers } from "../servers/choose.ts";
import { installedServers } from "../servers/installed.ts";
import type { Elsewhere } from "../tester/connection.ts";
import { progress, type Result, showResult } from "../tester/show-result.ts";
import { splitArguments, toolArguments } from "../tester/tool-arguments.ts";
import { toolHelp } from "../tester/tool-help.ts";

/** The longest that a timer can wait. The server has the deadline, and the user has Ctrl-C. */
const NO_TIMEOUT = 2 ** 31 - 1;

const unknownTool = (tool: string, known: string[]) =>
  new ToolError(`There is no tool "${tool}".`, didYouMean(tool, known) ?? "toolroll list shows the tools.");

const wantsHelp = (flags: string[]) => flags.includes("--help") || flags.includes("-h");
const isFolder = (path: string) => existsSync(path) && statSync(path).isDirectory();
const textResult = (text: string): Result => ({ content: [{ type: "text", text }] });

/** Loads one server where the catalog knows the tool, and otherwise looks through them all. */
async function serverWith(tool: string, choice: Choice): Promise<{ server: Server; effect: Effect }> {
  const listed = [...catalog].filter(([, tools]) => tools.includes(tool)).map(([name]) => name);
  const seen: string[] = [];
  for (const name of choice.server ?? [...listed, ...installedServers().keys()]) {
    for (const { definition } of await chooseServers([name], { install: choice.install })) {
      for (const { name, effect } of definition.tools(settingsOf(definition, {}))) {
        if (name === tool) return { server: definition, effect };
        seen.push(name);
      }
    }
  }
  throw unknownTool(tool, choice.server ? seen : [...new Set([...seen, ...[...catalog.values()].flat()])]);
}

/** Our own servers run in this process, on the runtime that every transport uses. */
async function callOurs(name: string, words: string[], choice: Choice, signal: AbortSignal): Promise<Result> {
  const { server, effect } = await serverWith(name, choice);
  const withValues = Object.entries(optionsOf(server)).flatMap(([key, option]) =>
    option.placeholder ? flagName(key) : [],
  );
  const { given, flags } = splitArguments(words, withValues);
  if (wantsHelp(flags)) {
    const { listing } = findTool(createToolbox(server, { allowWrite: true }), name);
    const starter = choice.server ? ["serve", ...choice.server].join(" --server ") : server.name;
    return textResult(`${toolHelp(listing)}\n\ntoolroll ${starter} --help lists the server's flags.`);
  }
  // A bare word is a root, so a value that lacks its name would be refused as a bad one.
  const [first = "-"] = words;
  if (!given.includes(first) && !first.startsWith("-") && !isFolder(first))
    throw new ToolError(`Write "${first}" as name=value.`, `toolroll call ${name} --help lists the names.`);
  // No later call could wait for a job, so a command gets all the time that --job-timeout allows.
  const patience = effect === "run" && "jobTimeout" in optionsOf(server) && { [variableName("timeout")]: "86400" };
  const [settings] = readSettings([server], flags, { ...patience, ...process.env });
  const toolbox = createToolbox(
    server,
    settings,
    (record) => settings?.verbose && console.error(JSON.stringify(record)),
  );
  try {
    const tool = findTool(toolbox, name);
    const args = await toolArguments(given, tool.listing.inputSchema.properties);
    return await tool.call(args, { signal, onProgress: progress.show });
  } finally {
    await toolbox.close();
  }
}

async function callTheirs(name: string, words: string[], where: Elsewhere, signal: AbortSignal): Promise<Result> {
  const { connect, using, HTTP_FLAGS } = await import("../tester/connection.ts");
  const { given, flags } = splitArguments(words, Object.keys(HTTP_FLAGS));
  return using(
    connect(
      where,
      flags.filter((flag) => !wantsHelp([flag])),
    ),
    async (client) => {
      const { tools } = await client.listTools();
      const tool = tools.find((tool) => tool.name === name);
      if (!tool)
        throw unknownTool(
          name,
          tools.map((tool) => tool.name),
        );
      if (wantsHelp(flags)) return textResult(toolHelp(tool));
      return client.callTool(
        { name, arguments: await toolArguments(given, tool.inputSchema.properties) },
        {
          signal,
          timeout: NO_TIMEOUT,
          onprogress: ({ message, progress: done, total }) =>
            progress.show(message ?? `${done}${total ? ` of ${total}` : ""}`),
        },
      );
    },
  );
}

export async function call(tool: string, words: string[], options: Choice & Elsewhere): Promise<void> {
  const interrupt = new AbortController();
  // A second signal finds no listener, and ends the process at once.
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => interrupt.abort(new ToolError("Cancelled.")));
  const calling = (options.command ?? options.url) === undefined ? callOurs : callTheirs;
  showResult(await calling(tool, words, options, interrupt.signal).finally(progress.clear), tool);
}
