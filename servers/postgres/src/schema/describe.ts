import { type Call, didYouMean, formatCount, groupBy, head, plural, roomIn, ToolError, take } from "@toolroll/core";
import type { Database } from "../database/database.ts";
import { FEW, readDetails } from "./details.ts";
import { find } from "./find.ts";
import { listFunctions, matchingFunctions, presentFunctions, type UserFunction } from "./functions.ts";
import { heading, present } from "./present.ts";
import { isListed, listRelations, matching, type Relation } from "./relations.ts";

interface Request {
  pattern?: string;
  detail?: string;
  find?: string;
}

/** Hardly any column takes fewer characters, so details that cannot fit are never read. */
const COLUMN_CHARS = 8;
const FUNCTION_NAMES_CHARS = 120;

/** The first lines that fit, and then `notice`, if there is one. */
function fit(lines: string[], budget: number, notice: (shown: number) => string | false): string {
  const shown = take(lines, roomIn(roomIn(budget))).taken;
  return [...shown, notice(shown.length)].filter(Boolean).join("\n");
}

function names(relations: Relation[], budget: number, asked: boolean): string {
  const lines = relations.map((relation) => heading(relation));
  const narrow = `narrow with pattern, such as "${relations.at(-1)?.sqlName.replaceAll('"', "")}", "a,b" or "prefix*"`;
  return fit(lines, budget, (shown) => {
    if (shown === lines.length)
      return !asked && `[names only: the columns of ${plural(shown, "relation")} do not fit; ${narrow}]`;
    const schemas = [...groupBy(relations, ({ schema }) => schema)].map(
      ([name, { length }]) => `${name}.* (${length})`,
    );
    return `[first ${formatCount(shown)} of ${formatCount(lines.length)} names; ${narrow}; schemas: ${head(schemas.join(", "), 150)}]`;
  });
}

async function render(
  database: Database,
  relations: Relation[],
  { detail, inDepth }: { detail?: string; inDepth: boolean },
  call: Call,
) {
  const { budget } = call;
  const [only, ...others] = relations;
  const least = relations.reduce((sum, { columnCount }) => sum + columnCount * COLUMN_CHARS, 0);
  if (detail === "names" || (least > budget && others.length > 0)) return names(relations, budget, detail === "names");

  const details = await readDetails(database, relations, inDepth, call);
  const full = detail === "columns" ? undefined : present(relations, details, inDepth ? "full" : "overview");
  if (full && full.length <= budget) return full;
  const notice = full ? "\n[columns and keys only: narrow with pattern for defaults, indexes and comments]" : "";
  const brief = present(relations, details, "keys") + notice;
  if (brief.length <= budget) return brief;
  if (others.length > 0) return names(relations, budget, false);
  const lines = present(relations, details, "full").split("\n");
  const rest = `select from information_schema.columns where table_name = '${only?.name}', or raise --max-output`;
  return fit(lines, budget, (shown) => `[first ${shown} of ${formatCount(lines.length)} lines; for the rest, ${rest}]`);
}

/** An overview only shows that there are functions. */
function functionNames(functions: UserFunction[]): string[] {
  const names = [...new Set(functions.map(({ schema, name }) => (schema === "public" ? name : `${schema}.${name}`)))];
  const { taken } = take(names, FUNCTION_NAMES_CHARS);
  const more = names.length > taken.length ? ` and ${formatCount(names.length - taken.length)} more` : "";
  return names.length > 0 ? [`functions: ${taken.join(", ")}${more}`] : [];
}

/** What is left of the budget goes to functions: their sources if few were asked for, and else their signatures. */
async function withFunctions(
  text: string,
  database: Database,
  functions: UserFunction[],
  withSource: boolean,
  call: Call,
) {
  const lines = await presentFunctions(database, functions, withSource, call);
  const rest = withSource ? "select pg_get_functiondef(…) for the rest" : "name a function in pattern";
  const shown = fit(
    lines,
    call.budget - text.length,
    (count) => count < lines.length && `[functions: first ${count} of ${plural(lines.length, "line")}; ${rest}]`,
  );
  return [text, shown].filter(Boolean).join("\n");
}

export async function describe(
  database: Database,
  { pattern = "", detail, find: words }: Request,
  call: Call,
): Promise<string> {
  const all = await listRelations(database, call);
  const own = all.filter(isListed);
  const terms = pattern.split(",").flatMap((term) => term.trim() || []);
  const inDepth = detail === "full" || (!detail && terms.length > 0);
  const known = words ? [] : await listFunctions(database, call);

  const matches = terms.map((term) => ({
    term,
    found: matching(all, term),
    functions: matchingFunctions(known, term),
  }));
  const missing = matches
    .filter(({ found, functions }) => found.length + functions.length === 0)
    .map(({ term }) => {
      const named = [...own, ...known.filter(({ ofExtension }) => !ofExtension)];
      const candidates = named.map(({ schema, name }) => (term.includes(".") ? `${schema}.${name}` : name));
      return `No table or view matches "${term}". ${didYouMean(term, new Set(candidates)) ?? ""}`.trim();
    });
  if (terms.length > 0 && missing.length === terms.length) {
    throw new ToolError(missing.join("\n"), 'find searches columns and comments, and detail="names" lists all tables.');
  }
  const relations = terms.length > 0 ? [...new Set(matches.flatMap(({ found }) => found))] : own;
  const notes = head(missing.map((line) => `${line}\n`).join(""), call.budget / 4);
  const rest = { ...call, budget: call.budget - notes.length };
  if (words) return notes + (await find(database, words, relations, terms.length === 0, rest));

  const functions =
    terms.length > 0
      ? [...new Set(matches.flatMap((each) => each.functions))]
      : known.filter(({ ofExtension }) => !ofExtension);
  if (relations.length + functions.length === 0) return "This database has no tables or views.";
  const forTables = { ...rest, budget: functions.length > 0 ? roomIn(rest.budget) : rest.budget };
  const tables = relations.length > 0 ? await render(database, relations, { detail, inDepth }, forTables) : "";
  if (!inDepth && terms.length === 0) return [tables, ...functionNames(functions)].filter(Boolean).join("\n");
  return notes + (await withFunctions(tables, database, functions, inDepth && functions.length <= FEW, rest));
}
