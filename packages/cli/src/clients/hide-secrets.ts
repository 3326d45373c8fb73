import { isRecord } from "@toolroll/core";
import type { ConfigFile } from "./config-file.ts";
import { entryName } from "./entry.ts";
import type { Fields } from "./format.ts";

const oursIn = ({ entries }: ConfigFile) =>
  Object.entries(entries).flatMap(([name, entry]): [string, Fields][] =>
    name.startsWith(entryName("")) && isRecord(entry) ? [[name, entry]] : [],
  );

const holdsSecrets = (file: ConfigFile) =>
  oursIn(file).some(([, { env }]) => Object.keys(env ?? {}).some((name) => name !== "PATH"));

/** A project's config lies in its servers' root, where `read_file` would show the model another server's password. */
export function hideSecrets(files: ConfigFile[]): void {
  const globs = files.filter(holdsSecrets).map(({ client }) => `**/${client.projectFile}`);
  for (const file of files) {
    const changes = oursIn(file).flatMap(([name, entry]): [string, Fields][] => {
      const { args } = entry;
      if (!Array.isArray(args) || !args.includes("--root")) return [];
      const denials = globs.filter((glob) => !args.includes(glob)).flatMap((glob) => ["--deny", glob]);
      return [[name, { ...entry, args: [...args, ...denials] }]];
    });
    file.edit(changes);
  }
}
