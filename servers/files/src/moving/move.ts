import { basename, dirname, posix } from "node:path";
import { type Context, plural, ToolError } from "@toolroll/core";
import { compileGlob, isInside } from "@toolroll/core/glob";
import { changeMark, type Outcome, type Workspace } from "@toolroll/core/workspace";
import { spellingsOf } from "../braces.ts";
import { addressOf } from "../reading/address.ts";
import type { Resources } from "../resources.ts";
import type { LineMove } from "./lines.ts";
import type { Expansion, Move } from "./wildcards.ts";

/** Nobody who moves a file to `docs/` wants a file called `docs`. A folder is renamed, unless `docs/` is there. */
async function withWholePath(workspace: Workspace, { source, destination }: Move): Promise<Move> {
  const isFolder = async (path: string) => (await workspace.stat(path).catch(() => undefined))?.kind === "folder";
  const into = /[\\/]$/.test(destination) && (!(await isFolder(source)) || (await isFolder(destination)));
  return { source, destination: into ? destination + basename(source) : destination };
}

async function expand(move: Move, { workspace, threads, settings, signal }: Context<Resources>): Promise<Expansion[]> {
  const exists = () => workspace.stat(move.source, { follow: false }).then(Boolean, () => false);
  const asItIs = async (one: Move) => ({ moves: [await withWholePath(workspace, one)], notes: [] });
  // A name may really hold a star or braces.
  if (!/[*?{]/.test(move.source) || (await exists())) return [await asItIs(move)];
  if (spellingsOf(move.destination).length > 1)
    throw new ToolError("destination cannot hold a list in braces.", "Give a move for each.");
  const expansions: Expansion[] = [];
  for (const source of spellingsOf(move.source)) {
    const one = { ...move, source };
    expansions.push(
      /[*?]/.test(source) ? await threads.call("expandWildcards", [settings, one], signal) : await asItIs(one),
    );
  }
  if (expansions.some(({ isEmpty }) => !isEmpty)) return expansions;
  const notes = expansions.flatMap(({ notes }) => notes);
  throw new ToolError(`Nothing matches ${move.source}.`, notes.join("; ") || "The wildcards are *, ** and ?.");
}

/** A name that spares nothing is a slip, and would let the file that was meant be moved. */
async function without(workspace: Workspace, moves: Move[], except: string[]): Promise<Move[]> {
  if (except.length === 0) return moves;
  const sources = await Promise.all(moves.map(async (one) => ({ one, path: await workspace.absolute(one.source) })));
  const spared = new Set<Move>();
  for (const name of except.flatMap(spellingsOf)) {
    const place = await workspace.absolute(name);
    const fits = compileGlob(posix.normalize(name).replace(/\/$/, "").normalize());
    const isNamed = (path: string) =>
      [workspace.show(path), basename(path)].some((text) => text === name || fits(text.normalize()));
    const named = sources.filter(({ path }) => isInside(place, path) || isNamed(path));
    if (named.length === 0) throw new ToolError(`except has ${name}, which is none of the paths to move.`);
    for (const { one } of named) spared.add(one);
  }
  return moves.filter((one) => !spared.has(one));
}

async function lineMovesAmong(workspace: Workspace, moves: Move[]): Promise<LineMove[]> {
  const found: LineMove[] = [];
  for (const { source, destination } of moves) {
    const { path, part, lines } = await addressOf(workspace, source);
    if (lines && !part) found.push({ path, ...lines, destination });
  }
  if (found.length > 0 && found.length < moves.length)
    throw new ToolError("Move lines in one call, and whole files in another.");
  return found;
}

function report(verb: string, outcomes: Outcome[]): string {
  const first = `${outcomes[0]?.from?.shown} to ${outcomes[0]?.shown}`;
  const replaced = outcomes.filter(({ existed }) => existed).length;
  if (outcomes.length === 1) return `${verb} ${first}${replaced ? ", replacing it" : ""}.`;
  const folders = plural(new Set(outcomes.map(({ real }) => dirname(real))).size, "folder");
  const replacing = replaced ? `, replacing ${replaced}` : "";
  return `${verb} ${plural(outcomes.length, "path")} into ${folders}${replacing}, such as ${first}.`;
}

export async function move(
  asked: Move[],
  {
    except = [],
    copy,
    overwrite,
    noUndo,
  }: { except?: string[]; copy?: boolean; overwrite?: boolean; noUndo?: boolean },
  call: Context<Resources>,
): Promise<string> {
  const lineMoves = await lineMovesAmong(call.workspace, asked);
  if (lineMoves.length > 0 && except.length > 0) throw new ToolError("except is for files, not lines.");
  if (lineMoves.length > 0) return (await import("./lines.ts")).moveLines(lineMoves, copy ?? false, call);
  const expansions: Expansion[] = [];
  for (const one of asked) expansions.push(...(await expand(one, call)));
  const matched = expansions.flatMap(({ moves }) => moves);
  const steps = (await without(call.workspace, matched, except)).map(({ source, destination }) => ({
    kind: "move" as const,
    path: source,
    to: destination,
    copy,
    overwrite,
  }));
  const { id, outcomes } = await call.workspace.change(steps, call, { tool: "move_file", noUndo });
  const done =
    steps.length > 0
      ? report(copy ? "Copied" : "Moved", outcomes)
      : `Every match is ${matched.length > 0 ? "in except" : "in its place already"}.`;
  const notes = [...new Set(expansions.flatMap(({ notes }) => notes))].map((note) => `[${note}]`);
  return [done + (noUndo ? "" : changeMark(id)), ...notes].join("\n");
}
