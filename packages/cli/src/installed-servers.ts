import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const repository = fileURLToPath(new URL("../../..", import.meta.url));

/** Each built server's bin, by the server's name. */
export function installedServers(): Map<string, string> {
  const bins = ["servers", "examples"].flatMap((group) =>
    readdirSync(join(repository, group)).map((name): [string, string] => [
      name,
      join(repository, group, name, "dist/bin.cjs"),
    ]),
  );
  return new Map(bins.filter(([, bin]) => existsSync(bin)));
}
