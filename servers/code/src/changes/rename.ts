import { type Call, groupBy, page, plural, ToolError } from "@toolroll/core";
import { editsOf } from "@toolroll/lsp/edits";
import { at, noAnswer } from "@toolroll/lsp/protocol";
import type { LanguageServer } from "@toolroll/lsp/servers";
import { gapLines } from "../checks/gaps.ts";
import { isUnder, type Project, type Snapshot } from "../project/project.ts";
import { isCalled, type Name, parseName } from "../queries/names.ts";
import { serverOf } from "../types/engines.ts";
import { familyOf } from "../types/overrides.ts";
import { inOrder, type Spot } from "../types/source.ts";
import { type Declared, declarationsOf, usesOf } from "../types/symbols.ts";
import { TypeLookup } from "../types/type-lookup.ts";
import { applyPlan, MAX_REPORT } from "./apply.ts";
import { takeMentions } from "./mentions.ts";
import { Plan, placeOf, quoted } from "./plan.ts";
import { verify } from "./verify.ts";

export interface Renaming {
  name?: string;
  new_name: string;
  path: string;
  mentions: boolean;
  untyped?: boolean;
  dry_run: boolean;
}

const IDENTIFIER = /^#?[\p{L}_$][\p{L}\p{N}\p{M}_$]*$/u;
/** Unlike `get` or `close`, a name of several words is unlikely to belong to a library's object as well. */
const SEVERAL_WORDS = /[a-z\d][A-Z_]\w/;

function refuseAmbiguous(given: string, symbols: Declared[]): ToolError {
  const rows = symbols.map(({ qualified, spots }) => `${spots[0].shown} ${qualified}`);
  return new ToolError(
    `${given} is ambiguous:\n${page(rows, { budget: 1500, advice: "narrow it" })}`,
    "Give a fuller name, or one's file:line as path.",
  );
}

/** The one symbol that is meant. Namesakes count as one if they have to be renamed together. */
async function chosen(
  lookup: TypeLookup,
  given: Name,
  all: Declared[],
): Promise<{ symbol: Declared; typed: Spot[]; untyped: Spot[]; others: number }> {
  const exact = all.filter(({ qualified }) => qualified.split(".").length <= given.parts.length);
  const candidates = exact.length > 0 ? exact : all;
  const [symbol] = candidates;
  if (!symbol) throw new ToolError(`No declaration of ${given.parts.join(".")} was found.`);
  const { members, inheritedFrom } = await familyOf(lookup, symbol);
  if (inheritedFrom)
    throw new ToolError(
      `Nothing was renamed: ${symbol.qualified} overrides a member of ${inheritedFrom}, which is not the project's own.`,
    );
  const uses = [];
  for (const member of members) uses.push(await usesOf(lookup, member));
  const typed = inOrder(uses.flatMap(({ typed }) => typed));
  const keys = new Set(typed.map(({ key }) => key));
  if (candidates.some(({ spots }) => !keys.has(spots[0].key))) throw refuseAmbiguous(given.parts.join("."), candidates);
  const untyped = inOrder(uses.flatMap(({ untyped }) => untyped)).filter(({ key }) => !keys.has(key));
  const others = uses.flatMap(({ others }) => others).filter(({ key }) => !keys.has(key)).length;
  return { symbol, typed, untyped, others };
}

/**
 * A server stops at an import or a re-export, and leaves `old as new` there. So it is asked again from each use that
 * still has the old name, and where both sides of an alias or a shorthand are renamed, the new name stands alone.
 */
async function planFor(
  lookup: TypeLookup,
  { name, spots: [home] }: Declared,
  uses: Spot[],
  newName: string,
): Promise<Plan> {
  const plan = new Plan();
  for (const use of [home, ...uses].filter((spot) => spot.holds(name))) {
    if (plan.textAt(use) !== undefined) continue;
    const asking = lookup.ask("textDocument/rename", { ...at(use.location), newName });
    for (const edit of editsOf(await (use === home ? asking : asking.catch(noAnswer)))) {
      const { spot, length } = await placeOf(lookup, edit);
      const earlier = plan.textAt(spot) ?? edit.newText;
      const isAlias = [`${name} as ${newName}`, `${newName} as ${name}`].includes(edit.newText);
      const isPassedOn = edit.newText === `${name}: ${newName}` && spot.isCommonJsList;
      plan.set(spot, length, isAlias || isPassedOn || earlier !== edit.newText ? newName : edit.newText);
    }
    if (use === home && plan.size === 0) throw new ToolError(`${lookup.session.server.name} cannot rename ${name}.`);
    if (plan.textAt(use) === undefined) plan.set(use, name.length, newName);
  }
  return plan;
}

async function renameIn(lookup: TypeLookup, name: Name, symbols: Declared[], request: Renaming): Promise<string> {
  const { project, snapshot, call } = lookup;
  const { new_name: newName, dry_run: isDryRun } = request;
  const { symbol, typed, untyped, others } = await chosen(lookup, name, symbols);
  const plan = await planFor(lookup, symbol, typed, newName);

  const unknown = untyped.filter((spot) => plan.textAt(spot) === undefined);
  const takesUnknown = request.untyped ?? (others === 0 && SEVERAL_WORDS.test(name.name) ? true : undefined);
  const masker = await lookup.project.masker();
  const unknownLines = (title: string) =>
    quoted(`${title} ${plural(unknown.length, "use")} of unknown type`, unknown, masker);
  if (takesUnknown === undefined && unknown.length > 0 && !isDryRun) {
    const lines = unknownLines(`Nothing was renamed: ${symbol.qualified} may be what is meant in`);
    throw new ToolError(
      page(lines, { budget: 1800, advice: "find_references lists them all" }),
      "Send untyped=true to rename those too, or untyped=false to leave them.",
    );
  }
  if (takesUnknown) for (const spot of unknown) plan.set(spot, name.name.length, newName);

  const holders = symbol.isLocal ? [symbol.spots[0].source] : await lookup.holders(name.name);
  const unverified = await verify(lookup, plan, holders, symbol.spots[0], newName);
  const mentions = takeMentions(plan, holders, [name.name, newName], request.mentions, masker);
  const skipped = holders.flatMap(({ shown, document }) =>
    document.skipped ? { file: shown, reason: document.skipped } : [],
  );
  const gaps = [...skipped, ...(await project.unparsed(snapshot, (has) => has(name.hash), call))];
  const undo = isDryRun ? "" : await applyPlan(project, plan, [], call);
  const lines = [
    `${isDryRun ? "Would rename" : "Renamed"} ${symbol.qualified} to ${newName}: ${plan.extent}${undo}`,
    ...plan.list(isDryRun),
    ...(others > 0 ? [`Left: ${plural(others, "use")} of other things so named.`] : []),
    ...unverified,
    ...gapLines(gaps, MAX_REPORT),
    ...(snapshot.isPartlyDenied ? ["--deny keeps some files out of this."] : []),
    ...unknownLines(takesUnknown ? "These include" : takesUnknown === false ? "Left:" : "Set untyped to take or leave"),
    ...mentions,
  ];
  return page(lines, { budget: Math.min(call.budget, MAX_REPORT), advice: "search for the old name to see the rest" });
}

/** The language server that knows the symbol, which only one may. */
async function serverFor(
  project: Project,
  snapshot: Snapshot,
  name: Name,
  isWanted: (spot: Spot) => boolean,
  call: Call,
): Promise<LanguageServer> {
  const holders = await project.sources(await project.holding(name.hash, snapshot.scope, call), call);
  const spots = holders.flatMap((source) => source.spotsOf(name.name)).filter(isWanted);
  const defining = spots.filter(
    (spot) =>
      spot.defined && isCalled(name.parts, spot.defined.qualified, spot.source.path, spot.source.document.namespace),
  );
  const owned = spots.filter(({ around }) => around.some((definition) => definition.name === name.parts.at(-2)));
  const likeliest = [defining, owned].find(({ length }) => length > 0) ?? spots;
  const groups = [...groupBy(likeliest, ({ source }) => serverOf(source))];
  const [[server, [first] = []] = [], ...more] = groups;
  if (!first) throw new ToolError(`No ${name.name} was found in ${snapshot.target.shown}.`);
  if (more.length > 0) {
    const places = groups.flatMap(([, spots]) => spots[0]?.shown ?? []);
    throw new ToolError(`${name.name} is in several languages: ${places.join(", ")}.`, "Give its file as path.");
  }
  if (server) return server;
  throw new ToolError(
    `Nothing was renamed: no language server reads ${first.source.shown}, and a name alone does not tell its uses.`,
    "See them with find_references, and change them with rewrite_pattern.",
  );
}

export async function renameSymbol(project: Project, given: string, request: Renaming, call: Call): Promise<string> {
  const name = parseName(given);
  if (!IDENTIFIER.test(request.new_name))
    throw new ToolError(`"${request.new_name}" is not a name.`, "Give the new name alone, with no type or module.");
  if (request.new_name === name.name) throw new ToolError(`It is already called ${name.name}.`);
  const [, path = request.path, line] = /^(.+):(\d+)$/.exec(request.path) ?? [];
  const snapshot = await project.snapshot(path, "project", call);
  const isWanted = (spot: Spot) => isUnder(spot.source.path, snapshot) && (!line || spot.line === Number(line));
  const server = await serverFor(project, snapshot, name, isWanted, call);
  return TypeLookup.of(project, snapshot, server, call, async (lookup) => {
    const here = await declarationsOf(lookup, name, isWanted);
    // The path may be that of a use.
    const symbols = here.length > 0 || line ? here : await declarationsOf(lookup, name);
    return renameIn(lookup, name, symbols, request);
  });
}
