import { realpath, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join, sep } from "node:path";
import { ToolError } from "../runtime/tool-error.ts";

const SYSTEM_FOLDER =
  /^(\/private)?\/(bin|boot|dev|etc|home|lib\w*|opt|proc|run|sbin|sys|tmp|usr(\/\w*bin|\/lib|\/local)?|var|Users|Library|System|Applications)$|^\w:\\(Users$|Windows|Program Files)/i;

const NAME_A_ROOT = "Start the server with the project's folder as an argument, or with --root DIR.";

export function isInside(folder: string, path: string): boolean {
  return path.startsWith(folder) && ((path[folder.length] ?? sep) === sep || folder.endsWith(sep));
}

export const slashed = (path: string) => (sep === "/" ? path : path.replaceAll(sep, "/"));

/** `path`, which is inside `folder`, from there and with `/` between its names. */
export function below(folder: string, path: string): string {
  return slashed(path.slice(folder.endsWith(sep) ? folder.length : folder.length + 1));
}

/** No shell stands between a client's config and the server, so `~` arrives as written. */
export function expandHome(path: string): string {
  return /^~($|[\\/])/.test(path) ? join(homedir(), path.slice(1)) : path;
}

async function realFolder(given: string): Promise<string> {
  const real = await realpath(expandHome(given)).catch(() => undefined);
  if (real && (await stat(real)).isDirectory()) return real;
  const unexpanded = /\$\{.*\}/.test(given);
  throw new ToolError(
    `The root ${given} is not a folder.`,
    unexpanded ? "The client did not expand that variable: write the path out." : NAME_A_ROOT,
  );
}

/** The roots' real paths. Desktop clients start servers in `/` or the home folder, which nobody means to share. */
export async function resolveRoots(given: string[]): Promise<[string, ...string[]]> {
  const [first = ".", ...others] = given;
  const root = await realFolder(first);
  if (given.length === 0) {
    const home = await realpath(homedir()).catch(() => homedir());
    if (root === dirname(root) || root === home || SYSTEM_FOLDER.test(root)) {
      throw new ToolError(`No root was given, and the working directory ${root} is too broad to be one.`, NAME_A_ROOT);
    }
  }
  return [root, ...(await Promise.all(others.map(realFolder)))];
}
