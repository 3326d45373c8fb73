import { ToolError } from "@toolroll/core";
import { baseOf, folderOf, foldersAbove, join } from "@toolroll/syntax/modules/layout";
import { hashOf, occurrencesOf } from "@toolroll/syntax/parse/words";
import { type Source, Spot } from "../types/source.ts";
import { takeMentions } from "./mentions.ts";
import { after, type Move, type Moving } from "./moving.ts";
import { type Plan, someOf } from "./plan.ts";

const FROM_IMPORT =
  /(?<=(?:^|[:;])[ \t]*)(from[ \t]+)([\p{L}\p{N}_.]+)([ \t]+import[ \t]*)(\([^)]*\)|(?:[^\r\n;\\]|\\\r?\n)*)/dgmu;
const PLAIN_IMPORT = /(?<=(?:^|[:;])[ \t]*import[ \t]+)(?:[^\r\n;\\]|\\\r?\n)*/gm;
const IMPORTED = /([\p{L}\p{N}_.]+)(\s+as\s+[\p{L}\p{N}_]+)?/gu;

/** A move in terms of modules, whose paths have no extension. */
interface ModuleMove extends Move {
  /** The folder on `sys.path` that each is imported from. */
  oldBase: string;
  newBase: string;
}

const dotted = (base: string, module: string) => module.slice(base.length + 1).replaceAll("/", ".");

function relative(folder: string, module: string): string {
  const shared = foldersAbove(`${folder}/.`).findIndex((above) => module === above || module.startsWith(`${above}/`));
  return ".".repeat(shared + 1) + dotted(join(folder, "../".repeat(shared)), module);
}

/** A relative import stays relative while both ends are in one top-level package. */
function spell(module: string, folder: string, wasRelative: boolean, { oldBase, newBase, to }: ModuleMove): string {
  const base = module === to || module === folderOf(to) || module.startsWith(`${to}/`) ? newBase : oldBase;
  const top = `${base}/${dotted(base, module).split(".")[0]}`;
  return wasRelative && `${folder}/`.startsWith(`${top}/`) ? relative(folder, module) : dotted(base, module);
}

/** Mends `from module import names`, where either the module or one of the names may be what moves. */
function mendFromImport(source: Source, match: RegExpExecArray, move: ModuleMove, plan: Plan): void {
  const [, keyword = "", written = "", joint = "", list = ""] = match;
  const dots = written.search(/[^.]|$/);
  const start = dots > 0 ? join(source.path, "../".repeat(dots)) : move.oldBase;
  const module = join(start, written.slice(dots).replaceAll(".", "/"));
  const folder = folderOf(after(move, source.path.replace(/\.py$/, "")));
  const from = (path: string) => spell(path, folder, dots > 0, move);
  const moduleAt = match.index + keyword.length;
  const listAt = moduleAt + written.length + joint.length;
  const respell = (path: string) => {
    const leadsThere =
      (dots > 0 ? join(folder, `${"../".repeat(dots - 1)}${written.slice(dots).replaceAll(".", "/")}`) : module) ===
      path;
    if (!leadsThere) plan.set(new Spot(source, moduleAt), written.length, from(path));
  };

  const names = [...list.matchAll(IMPORTED)];
  const moving = names.find(([, name]) => `${module}/${name}` === move.from);
  if (!moving) {
    respell(after(move, module));
    return;
  }
  // The file keeps its own name for the module.
  const [entry, name = "", alias] = moving;
  const newName = baseOf(move.to);
  const binding = newName + (alias ?? (newName === name ? "" : ` as ${name}`));
  const parent = folderOf(move.to);
  const staysInPlace = parent === module || (names.length === 1 && parent !== move.newBase);
  if (staysInPlace) {
    respell(parent);
    if (binding !== entry) plan.set(new Spot(source, listAt + moving.index), entry.length, binding);
    return;
  }
  const statement = parent === move.newBase ? `import ${binding}` : `from ${from(parent)} import ${binding}`;
  if (names.length === 1) {
    plan.set(new Spot(source, match.index), match[0].trimEnd().length, statement);
    return;
  }
  const lead = source.document.text.slice(source.document.text.lastIndexOf("\n", match.index) + 1, match.index);
  const newline = source.document.text.includes("\r\n") ? "\r\n" : "\n";
  plan.set(new Spot(source, match.index), 0, statement + (lead.trim() === "" ? newline + lead : "; "));
  respell(module);
  const following = /^[ \t]*,[ \t]*/.exec(list.slice(moving.index + entry.length))?.[0] ?? "";
  const preceding = following ? "" : (/,[ \t]*$/.exec(list.slice(0, moving.index))?.[0] ?? "");
  plan.set(
    new Spot(source, listAt + moving.index - preceding.length),
    preceding.length + entry.length + following.length,
    "",
  );
}

/** Mends `import a.b`, and each `a.b` in the code that follows from it. */
function mendDottedNames(source: Source, code: string, [old, fresh]: [string, string], plan: Plan): void {
  const imports = [...code.matchAll(PLAIN_IMPORT)].flatMap((statement) =>
    [...statement[0].matchAll(IMPORTED)].map(({ index, 1: name = "", 2: alias }) => ({
      at: statement.index + index,
      name,
      alias,
    })),
  );
  const top = old.split(".")[0];
  const isBound = imports.some(({ name, alias }) => !alias && name.split(".")[0] === top);
  for (const at of occurrencesOf(old, code)) {
    const imported = imports.find((entry) => entry.at === at);
    const spot = new Spot(source, at);
    // A bare name may also be a variable's, so the file keeps it for the module.
    const keepsName = imports.some(({ name, alias }) => name === old && !alias) && !old.includes(".");
    if (imported)
      plan.set(spot, old.length, keepsName && imported.name === old && !imported.alias ? `${fresh} as ${old}` : fresh);
    else if (isBound && !keepsName && !spot.isSelected && (old.includes(".") || code[at + old.length] === "."))
      plan.set(spot, old.length, fresh);
  }
}

function aliasNote(plan: Plan, old: string): string[] {
  const hasAlias = (text: string) => text.split(/[\s;]+/).some((word, at, all) => word === old && all[at - 1] === "as");
  const files = plan.files.filter(({ splices }) => splices.some(({ text }) => hasAlias(text)));
  const shown = files.map(({ source }) => source.shown);
  return shown.length > 0 ? [`Imported "as ${old}", so that its uses stay as they are, in ${someOf(shown)}`] : [];
}

export async function mendPython({
  project,
  snapshot,
  graph,
  move,
  moved,
  importers,
  plan,
  mentions,
  call,
}: Moving): Promise<string[]> {
  const paths = new Set(snapshot.files.map(({ path }) => path));
  const [from = "", to = ""] = [move.from, move.to].map((path) => path.replace(/\.py$/, ""));
  if (baseOf(from) === "__init__")
    throw new ToolError("Nothing was moved: __init__.py is its package.", "Move the whole folder.");

  // An absolute import shows where `sys.path` starts. Failing that, it is the first folder above that is no package.
  const shownBases = graph.edges.flatMap(({ written: { source }, targets }) => {
    const top = `/${source.split(".")[0]}`;
    const target = targets.find((path) => after(move, path) !== path)?.replace(/\.py$/, "");
    return target && top !== "/"
      ? (foldersAbove(target).find((folder) =>
          `${target}/`.startsWith(`${folder}${top}/${source.split(".").slice(1).join("/")}`),
        ) ?? [])
      : [];
  });
  const outermost = (path: string) => foldersAbove(path).find((folder) => !paths.has(`${folder}/__init__.py`)) ?? "";
  const oldBase = shownBases[0] ?? outermost(from);
  const newBase = to.startsWith(`${oldBase}/`) ? oldBase : outermost(to);
  const names: [string, string] = [dotted(oldBase, from), dotted(newBase, to)];
  if (!/^[\p{L}_][\p{L}\p{N}_.]*$/u.test(names[1]) && importers.length > 0)
    throw new ToolError(`Nothing was moved: Python cannot import ${names[1]}.`);

  const holders = await project.holding(hashOf(baseOf(from)), graph.files, call);
  const sources = await project.sources([...new Set([...moved, ...importers, ...holders])], call);
  const importing = new Set([...moved, ...importers].map(({ path }) => path));
  for (const source of sources) {
    const { code } = source.document;
    if (importing.has(source.path))
      for (const match of code.matchAll(FROM_IMPORT))
        mendFromImport(source, match, { from, to, oldBase, newBase }, plan);
    const rest = code.replace(FROM_IMPORT, (statement) => " ".repeat(statement.length));
    const mayUseIt = importing.has(source.path) || names[0].includes(".");
    if (mayUseIt && names[0] !== names[1]) mendDottedNames(source, rest, names, plan);
  }
  if (names[0] === names[1]) return [];
  return [...aliasNote(plan, baseOf(from)), ...takeMentions(plan, sources, names, mentions, await project.masker())];
}
