import { dirname } from "node:path";
import { slashed } from "@toolroll/core/glob";
import {
  type Entry,
  type Listing as Folder,
  type Place,
  type Stamped,
  settledStamp,
  type Workspace,
} from "@toolroll/core/workspace";
import { isRelative, languageOf } from "@toolroll/syntax/languages/index";
import { MANIFEST } from "@toolroll/syntax/modules/layout";

/** Files that are not parsed, but whose words may be the only use of some code. */
const WITNESS =
  /\.(S|asm|html?|ejs|hbs|pug|erb|json|ya?ml|toml|cfg|ini|xml|tmpl|j2|jinja2?|in|gradle|properties|sh)$|^(Makefile|Dockerfile|Procfile)$/;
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
  modified: number;
  /** Ignored or linked source, and what is no source at all: searched for words, but not analysed. */
  isWitness: boolean;
  /** In a folder that git ignores. */
  isIgnored?: boolean;
}

/** What to list: the call's path, every root, or even the source in their ignored folders. */
export type Reach = "path" | "project" | "ignored";

/** Ignored folders hold builds and data, of any size. Past this many files, they count as unread. */
const MAX_IGNORED = 5000;
const FILES_PER_PAGE = 1000;

export interface Listing {
  target: { path: string; shown: string; isFolder: boolean };
  roots: string[];
  /** The call's path, or for `.` every root. */
  tops: string[];
  /** `Listed[]` as JSON. Receiving a large tree whole would hold up the main thread for seconds. */
  pages: string[];
  /** As shown. */
  unreadable: string[];
  isPartlyDenied: boolean;
  /** Folders with something in them that `--deny` or their permissions hide. */
  partlyHidden: string[];
}

/** The entries worth listing, each with whether it is only a witness. */
function wantedIn({ entries, ignored }: Folder, whole: boolean): [Entry, boolean][] {
  const isSource = ({ name, kind }: Entry) => kind === "file" && languageOf(name) !== undefined;
  const mayUseCode = ({ name }: Entry) =>
    languageOf(name) || ((WITNESS.test(name) || MANIFEST.test(name)) && !LOCKFILE.test(name));
  const witnesses = [
    ...entries.filter((entry) => !isSource(entry) && (isRelative(entry.name) || (whole && mayUseCode(entry)))),
    ...(whole ? ignored.filter(({ name }) => languageOf(name)) : []),
  ];
  return [
    ...entries.filter(isSource).map((entry): [Entry, boolean] => [entry, false]),
    ...witnesses
      .filter(({ kind }) => kind === "file" || kind === "link")
      .map((entry): [Entry, boolean] => [entry, true]),
  ];
}

export async function list(workspace: Workspace, path: string, reach: Reach): Promise<Listing> {
  const whole = reach !== "path";
  const target = await workspace.stat(path);
  const roots = await workspace.roots();
  const files = new Map<string, Listed>();
  const walked = new Set<string>();
  const partlyHidden: string[] = [];
  const unreadable: string[] = [];
  const ignoredFolders: Entry[] = [];
  let isPartlyDenied = false;
  const add = ({ real, shown }: Place, stats: Stamped, isWitness: boolean, isIgnored?: boolean) =>
    files.set(real, {
      path: slashed(real),
      shown,
      size: stats.size,
      stamp: settledStamp(stats),
      modified: stats.mtimeMs,
      isWitness,
      isIgnored,
    });

  async function addFolder(listing: Folder): Promise<void> {
    const hasDenied = listing.withheld > 0 && workspace.settings.deny.length > 0;
    let isPartlyHidden = listing.unreadable || hasDenied;
    isPartlyDenied ||= hasDenied;
    if (listing.unreadable) unreadable.push(listing.folder.shown);
    ignoredFolders.push(...listing.ignored.filter(({ kind }) => kind === "folder"));
    for (const [entry, isWitness] of wantedIn(listing, whole)) {
      const stats =
        entry.kind === "file"
          ? await workspace.statsOf(entry)
          : (await workspace.stat(entry.real).catch(() => {}))?.stats;
      if (stats?.isFile()) add(entry, stats, isWitness);
      else if (languageOf(entry.name)) {
        isPartlyHidden = true;
        if (entry.kind === "file") unreadable.push(entry.shown);
      }
    }
    walked.add(listing.folder.real);
    if (isPartlyHidden) partlyHidden.push(slashed(listing.folder.real));
  }

  const enter = ({ name, real }: Entry) => !DEPENDENCIES.has(name) && !walked.has(real);

  async function addIgnored(folder: Entry): Promise<void> {
    let room = MAX_IGNORED;
    for await (const { entries } of workspace.walk(folder.real, { all: true, enter })) {
      room -= entries.length;
      if (room < 0) return void partlyHidden.push(slashed(folder.real));
      for (const entry of entries.filter(({ kind, name }) => kind === "file" && languageOf(name))) {
        const stats = await workspace.statsOf(entry);
        if (stats) add(entry, stats, true, true);
      }
    }
  }

  const tops = path === "." ? roots : [target.real];
  for (const start of [...(whole ? roots : []), ...(target.kind === "folder" ? tops : [])]) {
    if (!walked.has(start)) for await (const listing of workspace.walk(start, { enter })) await addFolder(listing);
  }
  if (reach === "ignored") for (const folder of ignoredFolders.filter(enter)) await addIgnored(folder);
  if (target.kind === "file") {
    // The neighbours of a file in an ignored folder are out of sight.
    if (whole && !walked.has(dirname(target.real))) partlyHidden.push(slashed(dirname(target.real)));
    add(target, target.stats, !languageOf(target.real));
  }
  const sorted = [...files.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
  return {
    target: { path: slashed(target.real), shown: target.shown, isFolder: target.kind === "folder" },
    roots: roots.map(slashed),
    tops: tops.map(slashed),
    pages: Array.from({ length: Math.ceil(sorted.length / FILES_PER_PAGE) }, (_, page) =>
      JSON.stringify(sorted.slice(page * FILES_PER_PAGE, (page + 1) * FILES_PER_PAGE)),
    ),
    unreadable,
    isPartlyDenied,
    partlyHidden,
  };
}
