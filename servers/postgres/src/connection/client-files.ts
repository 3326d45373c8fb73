// biome-ignore lint/style/noRestrictedImports: only the operator names these files, and they lie outside any workspace.
import { readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { ToolError } from "@toolroll/core";

const exists = (path: string) => statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
const linesOf = (path: string) => (exists(path) ? readFileSync(path, "utf8").split(/\r?\n/) : []);

/** Where libpq looks for one of the user's files, given by its path in a Unix home. */
export function usualFile(home: string, path: string): string {
  if (process.platform !== "win32") return join(home, path);
  const folder = join(process.env.APPDATA ?? home, "postgresql");
  return join(folder, path === ".pgpass" ? "pgpass.conf" : basename(path));
}

/** The file that was named, or else the usual one if it exists. */
export function readPem(named: string | undefined, usual: string): string | undefined {
  return named || exists(usual) ? readFileSync(named || usual, "utf8") : undefined;
}

/** The password of the first line that matches. As in libpq, a file that others can read is not used. */
export function passwordFromFile(
  path: string,
  wanted: { hosts: string[]; port: number; database: string; user: string },
): string | undefined {
  if (exists(path) && process.platform !== "win32" && statSync(path).mode & 0o077) {
    throw new ToolError(`${path} is ignored because others can read it: chmod 600 it`);
  }
  const accepted = [wanted.hosts, [String(wanted.port)], [wanted.database], [wanted.user]];
  const plain = (field = "") => field.replace(/\\(.)/g, "$1");
  for (const line of linesOf(path)) {
    const fields = Array.from(`${line}:`.matchAll(/((?:\\.|[^:\\])*):/g), ([, field]) => field);
    if (accepted.every((values, index) => fields[index] === "*" || values.includes(plain(fields[index])))) {
      return plain(fields[4]);
    }
  }
  return undefined;
}

/** A section of the user's or the system's connection service file. */
export function readService(name: string, home: string, env: NodeJS.ProcessEnv): Record<string, string> {
  const paths = [
    env.PGSERVICEFILE ?? usualFile(home, ".pg_service.conf"),
    join(env.PGSYSCONFDIR ?? "/etc/postgresql-common", "pg_service.conf"),
  ];
  const lines = paths.flatMap(linesOf).map((line) => line.trim());
  const start = lines.indexOf(`[${name}]`);
  if (start < 0) throw new ToolError(`The service "${name}" is not defined in ${paths.join(" or ")}.`);
  const end = lines.findIndex((line, index) => index > start && line.startsWith("["));
  return Object.fromEntries(
    lines.slice(start + 1, end < 0 ? undefined : end).flatMap((line) => {
      const [, key, value] = /^(\w+)\s*=\s*(.*)$/.exec(line) ?? [];
      return key ? [[key, value ?? ""]] : [];
    }),
  );
}
