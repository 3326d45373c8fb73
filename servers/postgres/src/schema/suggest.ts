import { type Call, clipMiddle, didYouMean, ToolError } from "@toolroll/core";
import type { Database } from "../database/database.ts";
import { referencesOf } from "../guard/references.ts";
import { SqlError } from "../sql/errors.ts";
import { qualifiedName, shortTypeName } from "../sql/names.ts";
import type { Statement } from "../sql/parser.ts";
import type { Tables } from "../writes/load-tables.ts";
import { isListed, listRelations } from "./relations.ts";

const COLUMNS = `
  select attrelid::regclass::text as name,
    json_agg(json_build_object('name', quote_ident(attname), 'type', format_type(atttypid, null)) order by attnum) as columns
  from pg_attribute where attnum > 0 and not attisdropped
    and attrelid in (select to_regclass(name) from json_array_elements_text($1) name)
  group by attrelid order by 1`;

interface Listed {
  name: string;
  columns: { name: string; type: string }[];
}

const MAX_LINE = 1500;

/** No values: nobody asked for them, and a name does not tell whether a column is private. */
function lineOf({ name, columns }: Listed): string {
  const detailed = columns.map(({ name, type }) => `${name} ${shortTypeName(type)}`);
  const list = detailed.join(", ").length > MAX_LINE ? columns.map((column) => column.name) : detailed;
  return `${name} has ${clipMiddle(list.join(", "), MAX_LINE)}`;
}

async function realColumns(names: string[], saved: Listed[], database: Database, call: Call): Promise<string> {
  const [tables] = await database.select<[Listed[]]>(call, { sql: COLUMNS, params: [JSON.stringify(names)] });
  return [...tables, ...saved].map(lineOf).join("\n");
}

async function realTables(named: string[], database: Database, call: Call): Promise<string> {
  const names = (await listRelations(database, call)).filter(isListed).map(({ sqlName }) => sqlName);
  const unknown = named.filter((name) => !names.includes(name));
  const all = names.join(", ");
  return (
    unknown.map((name) => didYouMean(name, names)).find(Boolean) ??
    (all && all.length <= MAX_LINE ? `The tables are ${all}.` : "describe_postgres lists the tables.")
  );
}

/** For an error about a wrong table or column, the names that exist. `tables` are a write's temporary ones. */
export async function namesFor(
  error: unknown,
  { nodes }: Statement,
  database: Database,
  call: Call,
  tables: Tables = {},
): Promise<string | undefined> {
  if (!(error instanceof SqlError) || error.report.where) return undefined;
  const { code, message, hint } = error.report;
  const named = referencesOf(nodes).filter(({ kind }) => kind === "relation");
  const saved = Object.entries(tables)
    .filter(([name]) => named.some((each) => !each.schema && each.name === name))
    .map(([name, { columns }]) => ({ name, columns }));
  const stored = named.filter(({ schema, name }) => schema || !Object.hasOwn(tables, name));
  if (code === "42703") {
    const names = stored.map(({ schema, name }) => qualifiedName({ schemaname: schema, relname: name }));
    return realColumns(names, saved, database, call).catch(() => undefined);
  }
  if (code !== "42P01" || hint || !message.startsWith("relation")) return undefined;
  const names = stored.map(({ name }) => name);
  return realTables(names, database, call).catch(() => undefined);
}

/** Rethrows an error, with those names. */
export async function suggestNames(
  error: unknown,
  statement: Statement,
  database: Database,
  call: Call,
): Promise<never> {
  const names = await namesFor(error, statement, database, call);
  throw names && error instanceof SqlError ? new ToolError(error.message, names) : error;
}
