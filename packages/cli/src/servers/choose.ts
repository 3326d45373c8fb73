import { existsSync, mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { didYouMean, ToolError } from "@toolroll/core";
import { npm } from "../npm.ts";
import { repository } from "../places.ts";
import { catalog } from "./catalog.ts";
import { installedServers, installFolder, version } from "./installed.ts";
import { type LoadedServer, loadServer } from "./load.ts";

export interface Choice {
  /** Names, or the folders of server packages. */
  server?: string[];
  install?: boolean;
}

export const onTerminal = (): boolean => process.stdin.isTTY && process.stdout.isTTY;

export const knownServers = (): string[] => [...new Set([...catalog.keys(), ...installedServers().keys()])];

function unknownServer(name: string): ToolError {
  const known = knownServers();
  return new ToolError(
    `There is no server "${name}".`,
    didYouMean(name, known) ?? `The servers are ${known.join(", ")}.`,
  );
}

/** Parts the servers' names, which come first, from their roots and flags. */
export function splitServers(words: string[]): { names: string[]; flags: string[] } {
  const known = knownServers();
  const end = words.findIndex((word) => !known.includes(word));
  const next = words[end] ?? "";
  // Otherwise a slip in a server's name would pass for a root.
  if (/^\w[\w-]*$/.test(next) && !existsSync(next)) throw unknownServer(next);
  return end === -1 ? { names: words, flags: [] } : { names: words.slice(0, end), flags: words.slice(end) };
}

/** Nothing is fetched unless the user says so, by flag or at the prompt. */
async function install(names: string[], agreed = false): Promise<void> {
  if (repository) throw new ToolError(`The ${names[0]} server is not built.`, `Run npm start in ${repository}.`);
  const packages = names.map((name) => `@toolroll/${name}@${version}`);
  const offer = `install ${packages.join(" ")} with npm into ${installFolder()}`;
  if (!agreed && !(onTerminal() && (await (await import("../prompts.ts")).askYes(`May toolroll ${offer}?`))))
    throw new ToolError(`Not installed: ${names.join(", ")}.`, `Add --install to ${offer}.`);
  mkdirSync(installFolder(), { recursive: true });
  npm(["install", "--prefix=.", "--no-global", "--ignore-scripts", "--save-exact", ...packages], installFolder());
}

const isFolder = (name: string) => /^\.\.?$|[\\/]/.test(name);

/** The servers that were named, as words or with `--server`. */
export async function chooseServers(names: string[], choice: Choice): Promise<LoadedServer[]> {
  const wanted = [...new Set([...names, ...(choice.server ?? [])])];
  const present = installedServers();
  const missing = wanted.filter((name) => !isFolder(name) && !present.has(name));
  for (const name of missing) if (!catalog.has(name)) throw unknownServer(name);
  if (missing.length > 0) await install(missing, choice.install);
  const installed = missing.length > 0 ? installedServers() : present;
  const servers = wanted.map((name) => loadServer(installed.get(name) ?? resolve(name)));
  const twice = servers.map(({ definition }) => definition.name).find((name, index, all) => all.indexOf(name) < index);
  if (twice) throw new ToolError(`Two of these servers are named ${twice}.`);
  return servers;
}

/** The servers that lead `words`, or else all that are installed, and the flags that follow. */
export async function chosenOrAll(
  words: string[],
  choice: Choice,
): Promise<{ servers: LoadedServer[]; flags: string[] }> {
  const { names, flags } = splitServers(words);
  if (names.length > 0 || choice.server) return { servers: await chooseServers(names, choice), flags };
  const servers = [...installedServers().values()].map(loadServer);
  if (servers.length === 0)
    throw new ToolError("No server is installed.", `Name one, with --install: ${knownServers().join(", ")}.`);
  return { servers, flags };
}
