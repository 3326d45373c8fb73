import { ToolError } from "@toolroll/core";
import { ConfigFile } from "../clients/config-file.ts";
import { entryName } from "../clients/entry.ts";
import { onTerminal } from "../servers/choose.ts";
import { clientsOf, type Where } from "./add.ts";

const PREFIX = entryName("");

async function serversToRemove(names: string[], file: ConfigFile): Promise<string[]> {
  const present = Object.keys(file.entries).flatMap((name) =>
    name.startsWith(PREFIX) ? name.slice(PREFIX.length) : [],
  );
  if (present.length === 0) throw new ToolError(`${file.path} has no Toolroll server.`);
  if (names.length === 0 && onTerminal()) return (await import("../prompts.ts")).askServers(present);
  const wanted = names.map((name) => (name.startsWith(PREFIX) ? name.slice(PREFIX.length) : name));
  const absent = wanted.find((name) => !present.includes(name));
  if (wanted.length > 0 && absent === undefined) return wanted;
  throw new ToolError(
    absent === undefined ? "Name the servers to remove." : `${file.path} has no ${entryName(absent)}.`,
    `It has ${present.join(", ")}.`,
  );
}

export async function remove(names: string[], options: Where): Promise<void> {
  const files = (await clientsOf(options)).map((client) => new ConfigFile(client, options.project));
  const removals = new Map<ConfigFile, string[]>();
  for (const file of files) {
    const entries = (await serversToRemove(names, file)).map(entryName);
    file.edit([...new Set(entries)].map((name) => [name, undefined]));
    removals.set(file, entries);
  }
  for (const [file, entries] of removals) {
    const backup = file.save();
    console.log(`Removed ${entries.join(", ")} from ${file.path}.`);
    if (backup) console.log(`The file as it was: ${backup}`);
  }
}
