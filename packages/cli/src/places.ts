import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export interface Manifest {
  name: string;
  version: string;
}

export function manifestIn(folder: string): Manifest | undefined {
  const file = join(folder, "package.json");
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : undefined;
}

export const isRepository = (folder: string): boolean => manifestIn(folder)?.name === "toolroll-monorepo";

export const cliFolder = dirname(dirname(fileURLToPath(import.meta.url)));

const above = dirname(dirname(cliFolder));

/** The checkout, or the copy that npm made of a git URL. The published package has none. */
export const repository = isRepository(above) ? above : undefined;

/** Where servers that were installed or copied live on, and backups of projects' configs. */
export function dataFolder(): string {
  const { XDG_DATA_HOME, LOCALAPPDATA } = process.env;
  return join(XDG_DATA_HOME || LOCALAPPDATA || join(homedir(), ".local/share"), "toolroll");
}

/** The folder itself, and then each one above it. */
export function upFrom(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...upFrom(dirname(folder))];
}
