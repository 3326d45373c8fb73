import { didYouMean, errorCode, messageOf, ToolError } from "@toolroll/core";
import { Command, Option } from "commander";
import { CLIENTS } from "./clients/clients.ts";
import { catalog } from "./servers/catalog.ts";
import { installedServers, version } from "./servers/installed.ts";

const HELP = ["--help", "-h"];

const collect = (value: string, earlier: string[] = []) => [...earlier, value];

const program = new Command("toolroll")
  .description("Set up, compose and try Toolroll's MCP servers.")
  .usage("<command> | <server> [flags]")
  .version(version)
  .enablePositionalOptions()
  .addHelpText("after", () => {
    const names = new Set([...catalog.keys(), ...installedServers().keys()]);
    return `\nServers: ${[...names].join(", ")}\ntoolroll <server> starts one, and toolroll <server> --help lists its flags.`;
  });

/** A command that hands the flags it does not know to servers. */
const withServers = (name: string, usage: string, description: string) =>
  program
    .command(name)
    .usage(usage)
    .description(description)
    .allowUnknownOption()
    .option("--server <name|folder>", "a server by its name, or by its package's folder (repeatable)", collect)
    .option("--install", "install missing servers with npm, without asking");

const inClient = (command: Command) =>
  command
    .option("--client <name>", `${[...CLIENTS.keys()].join(", ")} (repeatable)`, collect)
    .option("--project", "use the config in this folder, not the user's");

const orAnyones = (command: Command) =>
  command
    .addOption(new Option("--command <line>", "start this stdio server instead").conflicts(["url", "server"]))
    .addOption(
      new Option(
        "--url <url>",
        'reach this HTTP server instead, with --token TOKEN or --header "Name: value"',
      ).conflicts("server"),
    );

inClient(withServers("add", "<server…> --client NAME [server flags]", "put servers in a client's config"))
  .addHelpText("after", "\ntoolroll <server> --help lists a server's flags.")
  .argument("[servers...]")
  .option("--print", "print the entries, and change no config")
  .action(async (words, options) => (await import("./commands/add.ts")).add(words, options));

inClient(program.command("remove").description("take servers out of a client's config"))
  .argument("[servers...]")
  .action(async (names, options) => (await import("./commands/remove.ts")).remove(names, options));

inClient(program.command("doctor").description("start each configured server, and say how to mend what fails")).action(
  async (options) => (await import("./commands/doctor.ts")).doctor(options),
);

orAnyones(withServers("list", "[server…] [server flags]", "list tools, and what each definition costs in tokens"))
  .argument("[servers...]")
  .option("--json", "print the whole definitions")
  .action(async (words, options) => (await import("./commands/list.ts")).list(words, options));

orAnyones(withServers("call", "<tool> [name=value… | JSON | -] [server flags]", "call a tool and print its result"))
  .argument("<tool>")
  .argument("[arguments...]")
  .helpOption(false)
  .addHelpText("after", "\ntoolroll call <tool> --help describes a tool and its arguments.")
  .action(async (tool, words, options, command) => {
    if (HELP.includes(tool)) command.help();
    await (await import("./commands/call.ts")).call(tool, words, options);
  });

orAnyones(withServers("ping", "[server…] [server flags]", "start servers, and time their answers"))
  .argument("[servers...]")
  .action(async (words, options) => (await import("./commands/ping.ts")).ping(words, options));

withServers("serve", "<server…> [server flags]", "run several servers in one process, on stdio or --http")
  .argument("[servers...]")
  .helpOption(false)
  .action(async (words, options, command) => {
    // After the servers' names, --help is theirs to answer.
    if (HELP.includes(words[0]) && !options.server) command.help();
    await (await import("./commands/serve.ts")).serve(words, options);
  });

program
  .command("new")
  .description("make a new server package")
  .argument("<name>")
  .action(async (name) => {
    const commands = ["help", ...program.commands.map((command) => command.name())];
    (await import("./commands/new.ts")).create(name, commands);
  });

// The bin starts an installed server itself, so this one is missing, or its name is a slip.
program
  .argument("[server...]")
  .allowUnknownOption()
  .passThroughOptions()
  .helpCommand(true)
  .action(async (words: string[]) => {
    const [name = "-"] = words;
    if (name.startsWith("-")) program.help({ error: true });
    const commands = program.commands.map((command) => command.name());
    const names = [...commands, ...catalog.keys()];
    if (!catalog.has(name))
      throw new ToolError(
        `There is no command or server "${name}".`,
        didYouMean(name, names) ?? "See toolroll --help.",
      );
    const flags = words.filter((word) => word !== "--install");
    await (await import("./commands/serve.ts")).serve(flags, { install: words.includes("--install") });
  });

function fail(error: unknown): void {
  console.error(messageOf(error));
  process.exitCode = 1;
}

export async function run(): Promise<void> {
  // A reader such as `head` may leave early.
  process.stdout.on("error", (error) => errorCode(error) === "EPIPE" || fail(error));
  await program.parseAsync().catch(fail);
}
