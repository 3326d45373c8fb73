import { constants, type Stats } from "node:fs";
import { type FileHandle, open, readlink, realpath } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import picomatch from "picomatch";
import { type OptionValues, option } from "../runtime/options.ts";
import { errorCode, ToolError } from "../runtime/tool-error.ts";
import { expandHome, isInside, resolveRoots } from "./roots.ts";
import { isSecret } from "./secrets.ts";

export const workspaceOptions = {
  root: option.list("DIR", {
    description: "A folder that the tools may reach; by default, the working directory",
    positional: true,
  }),
  deny: option.list("GLOB", { description: "Paths to refuse inside the roots" }),
  allowSecret: option.list("GLOB", {
    description: "Likely secrets, such as .env, to allow all the same",
    permission: true,
  }),
};

/** A path that has passed the guard. It need not exist. */
export interface Place {
  /** Absolute, with every symlink followed. */
  real: string;
  /** For results: relative inside the first root, absolute elsewhere. */
  shown: string;
}

const MAX_LINKS = 40;

/** Like `realpath`, but for a path whose end may not exist yet, or may be a link to nothing. */
async function realPathOf(path: string, links = 0): Promise<string> {
  try {
    return await realpath(path);
  } catch (error) {
    if (errorCode(error) === "ELOOP" || links > MAX_LINKS)
      throw new ToolError("The path runs through a loop of symlinks.");
    if (dirname(path) === path) return path;
    const entry = join(await realPathOf(dirname(path), links), basename(path));
    const target = await readlink(entry).catch(() => undefined);
    return target === undefined ? entry : realPathOf(resolve(dirname(entry), target), links + 1);
  }
}

type Matcher = (inRoot: string, absolute: string) => boolean;

/** As in `.gitignore`, a glob with no slash matches at any depth, and a folder covers what is in it. */
function matcherOf(globs: string[], nocase: boolean): Matcher {
  const trimmed = globs.map((glob) => slashed(expandHome(glob)).replace(/\/+$/, ""));
  const compile = (list: string[]) =>
    picomatch(
      list.flatMap((glob) => [glob, `${glob}/**`]),
      { dot: true, nocase },
    );
  const fromRoot = compile(trimmed.map((glob) => (glob.includes("/") ? glob.replace(/^\.?\//, "") : `**/${glob}`)));
  const fromTop = compile(trimmed.filter((glob) => isAbsolute(glob)));
  return (inRoot, absolute) => fromRoot(inRoot) || fromTop(absolute);
}

const slashed = (path: string) => path.replaceAll(sep, "/");

/** The folders that a server may reach, less the secrets and denied paths in them. */
export class Workspace {
  private resolvedRoots?: [string, ...string[]];
  private readonly isDenied: Matcher;
  private readonly isAllowedSecret: Matcher;

  constructor(private readonly settings: OptionValues<typeof workspaceOptions>) {
    this.isDenied = matcherOf(settings.deny, true);
    this.isAllowedSecret = matcherOf(settings.allowSecret, false);
  }

  /** Real paths, found on first use: a server that touches no file needs no root. */
  async roots(): Promise<[string, ...string[]]> {
    this.resolvedRoots ??= await resolveRoots(this.settings.root);
    return this.resolvedRoots;
  }

  /** Follows `path` from the first root, and refuses it unless it ends inside a root and is no secret. */
  async resolve(path: string): Promise<Place> {
    if (path.includes("\0")) throw new ToolError("A path cannot hold a NUL character.");
    const roots = await this.roots();
    const asked = resolve(roots[0], expandHome(path));
    const real = await realPathOf(asked);
    if (!roots.some((root) => isInside(root, real))) {
      throw new ToolError(
        `${path} is outside the roots (${roots.join(", ")}).`,
        "Use a path inside them, or start the server with --root DIR.",
      );
    }
    // Both names count: `.env` may be a link to a harmless name, and a harmless name a link to `.env`.
    for (const name of new Set([asked, real])) {
      for (const root of roots.filter((root) => isInside(root, name)))
        this.checkPolicy(slashed(relative(root, name)), slashed(name), path);
    }
    return { real, shown: slashed(isInside(roots[0], real) ? relative(roots[0], real) || "." : real) };
  }

  /** Opens a regular file to read. It never blocks on a FIFO, nor follows a link swapped in since the check. */
  async openFile(path: string): Promise<Place & { handle: FileHandle; stats: Stats }> {
    const place = await this.resolve(path);
    const handle = await open(place.real, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW).catch(
      (error) => {
        throw errorCode(error) === "ENOENT"
          ? new ToolError(`${path} does not exist.`, "Check the path: it is relative to the first root.")
          : error;
      },
    );
    const stats = await handle.stat();
    if (stats.isFile()) return { ...place, handle, stats };
    await handle.close();
    throw new ToolError(`${path} is ${stats.isDirectory() ? "a folder" : "not a regular file"}.`);
  }

  private checkPolicy(inRoot: string, absolute: string, asked: string): void {
    if (this.isDenied(inRoot, absolute)) throw new ToolError(`${asked} is refused by the server's --deny flag.`);
    if (isSecret(inRoot) && !this.isAllowedSecret(inRoot, absolute)) {
      throw new ToolError(
        `${asked} likely holds secrets.`,
        `To allow it, start the server with --allow-secret '${inRoot}'.`,
      );
    }
  }
}

export async function openWorkspace(settings: OptionValues<typeof workspaceOptions>): Promise<Workspace> {
  return new Workspace(settings);
}
