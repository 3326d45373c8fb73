import type { Entry, Workspace } from "@toolroll/core/workspace";
import { languageOf } from "../languages/index.ts";
import { MANIFEST } from "../modules/layout.ts";

/** Files that are not parsed, but whose words may be the only use of some code. */
const WITNESS =
  /\.(s|S|asm|vue|svelte|astro|html?|mdx|json|ya?ml|toml|cfg|ini|xml|tmpl|j2|jinja2?|cc|cpp|cxx|hpp|m|mm|inc|def|in|y|kts?|scala|groovy|gradle|jsp|properties|pyi|pyx|ipynb|sh)$|^(Makefile|Dockerfile|Procfile)$/;
const LOCKFILE = /[-.]lock\.(json|yaml)$/;

/** Installed packages, which a project without a `.gitignore` would otherwise bring along. */
const DEPENDENCIES = new Set(["node_modules", ".venv", "site-packages", "__pycache__"]);

export interface Listed {
  /** Absolute and slash-separated. */
  path: string;
  shown: string;
  size: number;
  /** Differs after any write. Empty while a write could still go unnoticed. */
  stamp: string;
  /** Ignored or linked source, and what is no source at all: searched for words, but not analysed. */
  isWitness: boolean;
}

export interface Listing {
  target: { path: string; shown: string; isFolder: boolean };
  roots: string[];
  files: Listed[];
  /** Folders with something in them that `--deny` or their permissions hide. */
  veiled: string[];
}

const slashed = (path: string) => (process.platform === "win32" ? path.replaceAll("\\", "/") : path);

/** A file system's clock ticks every few milliseconds, or in whole seconds: two writes in one tick look alike. */
export function stampOf({
  ino,
  size,
  mtimeMs,
  ctimeMs,
}: {
  ino: number;
  size: number;
  mtimeMs: number;
  ctimeMs: number;
}): string {
  const tick = ctimeMs % 1000 === 0 ? 2100 : 25;
  return Math.abs(Date.now() - ctimeMs) < tick ? "" : `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
}

/** The files under `path` and, for the `whole` project, under every root. */
export async function list(workspace: Workspace, path: string, whole: boolean): Promise<Listing> {
  const target = await workspace.stat(path);
  const roots = await workspace.roots();
  const files = new Map<string, Listed>();
  const walked = new Set<string>();
  const veiled: string[] = [];

  async function add({ real, shown }: Pick<Entry, "real" | "shown">, isWitness: boolean): Promise<void> {
    const { stats } = await workspace.stat(real).catch(() => ({ stats: undefined }));
    if (stats?.isFile())
      files.set(real, { path: slashed(real), shown, size: stats.size, stamp: stampOf(stats), isWitness });
  }

  const enter = ({ name, real }: Entry) => !DEPENDENCIES.has(name) && !walked.has(real);
  for (const start of [...(whole ? roots : []), ...(target.kind === "folder" ? [target.real] : [])]) {
    if (walked.has(start)) continue;
    for await (const { folder, entries, ignored, withheld, unreadable } of workspace.walk(start, { enter })) {
      walked.add(folder.real);
      if (unreadable || (withheld > 0 && workspace.settings.deny.length > 0)) veiled.push(slashed(folder.real));
      for (const entry of entries) {
        const { name, kind } = entry;
        if (kind === "folder") continue;
        if (languageOf(name)) await add(entry, kind !== "file");
        else if (whole && (WITNESS.test(name) || MANIFEST.test(name)) && !LOCKFILE.test(name)) await add(entry, true);
      }
      for (const entry of ignored)
        if (whole && entry.kind !== "folder" && languageOf(entry.name)) await add(entry, true);
    }
  }
  if (target.kind !== "folder") {
    // An ignored file's package is out of sight.
    const folder = target.real.replace(/[\\/][^\\/]*$/, "");
    if (whole && !walked.has(folder)) veiled.push(slashed(folder));
    await add(target, !languageOf(target.real));
  }
  return {
    target: { path: slashed(target.real), shown: target.shown, isFolder: target.kind === "folder" },
    roots: roots.map(slashed),
    files: [...files.values()].sort((a, b) => (a.path < b.path ? -1 : 1)),
    veiled,
  };
}
