import { plural, ToolError } from "@toolroll/core";
import { isInside, slashed } from "@toolroll/core/glob";
import { type Entry, escapeRaw, type Workspace } from "@toolroll/core/workspace";

export interface Move {
  source: string;
  destination: string;
}

export interface Expansion {
  moves: Move[];
  /** What was guessed or left out. */
  notes: string[];
  /** Nothing matched. */
  isEmpty?: boolean;
}

const MAX_MATCHES = 50_000;
const WILDCARD = /(\*\*\/|\*\*|\*|\?)/;
const PART = /\$(?:(\d+)|\{(\d+)\}|\$)/g;

/** Each wildcard as a group. `shortest` makes the earlier ones take as little as they can, and else as much. */
function regexOf(pattern: string, shortest: boolean): RegExp {
  const lazy = shortest ? "?" : "";
  const groups: Record<string, string> = {
    "**/": `(?:(.*${lazy})/)?`,
    "**": `(.*${lazy})`,
    "*": `([^/]*${lazy})`,
    "?": "([^/])",
  };
  const parts = pattern.normalize().split(WILDCARD);
  const source = parts.map((part, at) => (at % 2 ? groups[part] : part.replace(/[\\^$.+()[\]{}|]/g, "\\$&")));
  return new RegExp(`^${source.join("")}$`, "su");
}

function destinationOf(template: string, parts: RegExpExecArray, name: string): string {
  const filled = template.replace(PART, (_, bare, braced) =>
    bare || braced ? (parts[Number(bare ?? braced)] ?? "") : "$",
  );
  const whole = /[\\/]$/.test(template) ? filled + escapeRaw(name) : filled;
  // A leading part that is empty must not make the path absolute.
  return template.startsWith("$") ? whole.replace(/^\/+/, "") : whole;
}

function refuseMisuse({ source, destination }: Move): void {
  const count = (source.split(WILDCARD).length - 1) / 2;
  const beyond = [...destination.matchAll(PART)].find(([, bare, braced]) => Number(bare ?? braced) > count);
  if (beyond) throw new ToolError(`destination uses ${beyond[0]}, but ${source} has ${plural(count, "wildcard")}.`);
  if (destination.includes("*"))
    throw new ToolError("destination cannot hold a wildcard.", "Write $1 for the first, $2 for the second.");
}

/** The moves that a source with wildcards stands for. As in a shell, a wildcard takes no name that starts with a dot. */
export async function expandWildcards(workspace: Workspace, move: Move): Promise<Expansion> {
  refuseMisuse(move);
  const { source, destination } = move;
  const cut = source.lastIndexOf("/", source.search(WILDCARD)) + 1;
  const start = await workspace.stat(source.slice(0, cut) || ".");
  const pattern = source.slice(cut).replace(/\/$/, "");
  const [shortest, longest] = [regexOf(pattern, true), regexOf(pattern, false)];
  const isDeep = pattern.includes("**");
  const levels = pattern.split("/").length;
  const pathOf = ({ real }: Entry) => slashed(real.slice(start.real.length)).replace(/^\//, "").normalize();
  const isDotted = (entry: Entry) => /(^|\/)\./.test(pathOf(entry)) && !/(^|\/)\./.test(pattern);
  const takes = ({ kind }: Entry) => (source.endsWith("/") ? kind === "folder" : !isDeep || kind !== "folder");

  const moves: Move[] = [];
  const counts = { matches: 0, dotted: 0, ignored: 0, withheld: 0 };
  let ambiguous: string | undefined;
  const enter = (folder: Entry, depth: number) => (isDeep || depth < levels) && !isDotted(folder);
  for await (const { entries, ignored, withheld } of workspace.walk(start.real, { all: !isDeep, enter })) {
    counts.withheld += withheld;
    counts.ignored += ignored.filter((entry) => entry.kind === "folder" || shortest.test(pathOf(entry))).length;
    for (const entry of entries.filter(takes)) {
      const parts = shortest.exec(pathOf(entry));
      if (!parts) continue;
      if (isDotted(entry)) {
        counts.dotted++;
        continue;
      }
      if (++counts.matches > MAX_MATCHES)
        throw new ToolError(`${source} matches over ${plural(MAX_MATCHES, "path")}.`, "Move their folders instead.");
      const to = destinationOf(destination, parts, entry.name);
      // It is in its place already, or is the folder that the others go to.
      if (isInside(entry.real, await workspace.absolute(to))) continue;
      if (to !== destinationOf(destination, longest.exec(pathOf(entry)) ?? parts, entry.name))
        ambiguous ??= `${entry.shown} to ${to}`;
      moves.push({ source: entry.shown, destination: to });
    }
  }

  const notes = [
    ambiguous && `where a name splits in several ways, the earlier wildcards took the least: ${ambiguous}`,
    counts.dotted > 0 && `left ${plural(counts.dotted, "name")} with a leading dot, which .* would take`,
    counts.ignored > 0 && `left ${plural(counts.ignored, "path")} that .gitignore hides`,
    counts.withheld > 0 && `left ${plural(counts.withheld, "secret or denied path")}`,
  ].flatMap((note) => note || []);
  return { moves, notes, isEmpty: counts.matches === 0 };
}
