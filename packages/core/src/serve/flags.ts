import { parseArgs } from "node:util";
import type { Option, Options } from "../runtime/options.ts";
import type { FlagOwner } from "../runtime/own-flags.ts";
import { optionsOf, type Server } from "../runtime/server.ts";
import { messageOf, ToolError } from "../runtime/tool-error.ts";
import { groupBy } from "../text/group-by.ts";
import { didYouMean } from "../text/nearest.ts";
import { type HttpSettings, httpOptions, httpSettingsOf } from "./http-options.ts";

/** `allowWrite` is `allow-write`. */
export const flagName = (key: string): string => key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

/** `TOOLROLL_ALLOW_WRITE`, or for one server alone `TOOLROLL_FILES_ALLOW_WRITE`. */
export const variableName = (key: string, server?: string): string =>
  ["toolroll", server, flagName(key)].filter(Boolean).join("_").replaceAll("-", "_").toUpperCase();

/** One server's option, and the values that the command line gives it. */
export interface Slot {
  server: string;
  key: string;
  option: Option;
  values: string[];
}

const isContested = (slots: Slot[]) => slots.length > 1 && slots.some(({ option }) => option.permission);

const needsOwner = (slots: Slot[]) =>
  isContested(slots) && !slots.every(({ option }) => option.opens && option.opens === slots[0]?.option.opens);

/** The owners that a value names, even where it need not. Some values hold a `name=` of their own. */
function namedIn(value: string | undefined, slots: Slot[], servers: string[]): string[] {
  const { placeholder, permission } = slots[0]?.option ?? {};
  const words = value?.split(",") ?? [];
  if (!placeholder) return words.some((word) => servers.includes(word)) ? words : [];
  const mayName = slots.length > 1 || permission || (servers.length > 1 && !placeholder.includes("="));
  return servers.filter((server) => mayName && value?.startsWith(`${server}=`));
}

/** Gives a value to the server that it names (`files`, `fetch=example.com`), or else to all that take the flag. */
function assign(flag: string, slots: Slot[], value: string | undefined, servers: string[]): void {
  const placeholder = slots[0]?.option.placeholder;
  if (placeholder && (value === undefined || value.startsWith("--")))
    throw new ToolError(`--${flag} needs a value: --${flag} ${placeholder}.`);
  const named = namedIn(value, slots, servers);
  const owners = slots.filter(({ server }) => named.includes(server));
  const stranger = named.find((name) => !slots.some(({ server }) => server === name));
  if (stranger !== undefined)
    throw new ToolError(
      `--${flag} names "${stranger}", and is only for ${slots.map(({ server }) => server).join(", ")}.`,
    );
  if (owners.length === 0 && needsOwner(slots)) {
    const forms = slots.map(({ server }) =>
      placeholder ? `--${flag} ${server}=${placeholder}` : `--${flag}=${server}`,
    );
    throw new ToolError(`--${flag} must say which server it is for: ${forms.join(" or ")}.`);
  }
  for (const slot of owners) slot.values.push(placeholder && value ? value.slice(slot.server.length + 1) : "true");
  if (owners.length === 0) for (const slot of slots) slot.values.push(value ?? "true");
}

/** A variable holds one value a line. */
function fromEnvironment({ server, key }: Slot, sharers: Slot[], env: NodeJS.ProcessEnv): string[] {
  const shared = env[variableName(key)];
  if (shared && needsOwner(sharers)) {
    throw new ToolError(
      `${variableName(key)} must say which server it is for: ${sharers.map((slot) => variableName(key, slot.server)).join(" or ")}.`,
    );
  }
  return (env[variableName(key, server)] || shared || "").split(/\r?\n/).filter(Boolean);
}

/** A server or, with no name, the process itself. */
type Owner = [name: string, options: Options];

const ownerOf = (server: Server): Owner => [server.name, optionsOf(server)];

/** Runs every step, so that one restart can mend all that is wrong. */
function withAllProblems<Value>(work: (attempt: (step: () => void) => void) => Value): Value {
  const problems = new Set<string>();
  const value = work((step) => {
    try {
      step();
    } catch (error) {
      problems.add(messageOf(error));
    }
  });
  if (problems.size > 0) throw new ToolError([...problems].join("\n"));
  return value;
}

function fillSlots(owners: Owner[], args: string[], env: NodeJS.ProcessEnv): Slot[] {
  const slots = owners.flatMap(([server, options]) =>
    Object.entries(options).map(([key, option]): Slot => ({ server, key, option, values: [] })),
  );
  const byFlag = groupBy(slots, ({ key }) => flagName(key));
  const sharing = (flag: string) => byFlag.get(flag) ?? [];
  const options = Object.fromEntries(
    slots.map(({ key, option }) => [flagName(key), { type: option.placeholder ? "string" : "boolean" } as const]),
  );

  const known = Object.keys(options).map((flag) => `--${flag}`);
  const servers = owners.map(([name]) => name).filter(Boolean);
  const { tokens } = parseArgs({ args, options, strict: false, tokens: true });

  function read(token: (typeof tokens)[number], previous?: (typeof tokens)[number]): void {
    if (token.kind === "option") {
      const takers = sharing(token.name);
      if (takers.length === 0)
        throw new ToolError(`Unknown flag ${token.rawName}.`, didYouMean(token.rawName, known) ?? "See --help.");
      assign(token.name, takers, token.value, servers);
    }
    // What follows an unknown flag is likely its value.
    if (token.kind !== "positional" || (previous?.kind === "option" && !(previous.name in options))) return;
    const takers = slots.filter(({ option }) => option.positional);
    if (takers.length === 0) throw new ToolError("This server takes flags only, and no bare arguments.", "See --help.");
    for (const slot of takers) slot.values.push(token.value);
  }

  return withAllProblems((attempt) => {
    for (const [index, token] of tokens.entries()) attempt(() => read(token, tokens[index - 1]));
    for (const slot of slots) {
      attempt(() => {
        if (slot.values.length === 0) slot.values = fromEnvironment(slot, sharing(flagName(slot.key)), env);
        settingOf(slot);
      });
    }
    return slots;
  });
}

function settingOf({ key, option, values }: Slot): [string, unknown] {
  try {
    return [key, option.parse(values)];
  } catch (error) {
    throw new ToolError(`--${flagName(key)}: ${messageOf(error)}`);
  }
}

function settingsIn(slots: Slot[], name: string): Record<string, unknown> {
  const own = slots.filter(({ server }) => server === name);
  const contested = own.filter(({ key }) => isContested(slots.filter((slot) => slot.key === key)));
  const flags = Object.fromEntries(contested.map(({ key, option }) => [flagName(key), Boolean(option.placeholder)]));
  const flagOwner: FlagOwner = { server: name, flags };
  return { ...Object.fromEntries(own.map(settingOf)), ...(contested.length > 0 && { flagOwner }) };
}

/** Every server's options, each with the values meant for it, as written. Flags win over variables. */
export function assignFlags(servers: Server[], args: string[], env: NodeJS.ProcessEnv): Slot[] {
  return fillSlots(servers.map(ownerOf), args, env);
}

/** Each server's settings, in the servers' order. */
export function readSettings(servers: Server[], args: string[], env: NodeJS.ProcessEnv): Record<string, unknown>[] {
  const slots = assignFlags(servers, args, env);
  return servers.map(({ name }) => settingsIn(slots, name));
}

/** The same, from a command line that may also hold the HTTP flags. */
export function readServingSettings(
  servers: Server[],
  args: string[],
  env: NodeJS.ProcessEnv,
): { settings: Record<string, unknown>[]; http: HttpSettings } {
  const slots = fillSlots([["", httpOptions], ...servers.map(ownerOf)], args, env);
  return { settings: servers.map(({ name }) => settingsIn(slots, name)), http: httpSettingsOf(settingsIn(slots, "")) };
}

function helpRows(options: [string, Option][]): string[] {
  const rows = options.map(([key, { placeholder = "", description, repeats }]) => ({
    flag: `--${flagName(key)} ${placeholder}`,
    description: repeats ? `${description} (repeatable)` : description,
  }));
  const width = Math.max(...rows.map(({ flag }) => flag.length)) + 2;
  return rows.map(({ flag, description }) => `  ${flag.padEnd(width)}${description}`);
}

export function helpText(servers: Server[]): string {
  const options = Object.entries(Object.fromEntries(servers.flatMap((server) => Object.entries(optionsOf(server)))));
  const bare = options.flatMap(([, { positional, placeholder }]) => (positional ? ` [${placeholder}…]` : []));
  const names = servers.map(({ name }) => name);
  return [
    `Usage: ${names.length > 1 ? `toolroll serve ${names.join(" ")}` : `toolroll-${names}`} [flags]${bare.join("")}`,
    "",
    ...helpRows(options),
    "",
    "Over HTTP:",
    ...helpRows(Object.entries(httpOptions)),
    "",
    `Each flag is also a variable, with one value a line: ${variableName("maxOutput")}, or ${variableName("maxOutput", names[0])} for that server alone.`,
  ].join("\n");
}
