import { type Call, didYouMean, formatCount, groupBy, head, plural, roomIn, ToolError, take } from "@toolroll/core";
import type { Database } from "../database/database.ts";
import { shortTypeName } from "../sql/names.ts";
import { OF_EXTENSION, SIGNATURE } from "./functions.ts";
import { heading, remark } from "./present.ts";
import type { Relation } from "./relations.ts";

/** A table, a column or a function. */
interface Item {
  kind: "table" | "column" | "function";
  /** The table's OID, for a table or a column. */
  rel: string | null;
  name: string;
  sqlName: string;
  /** A column's type, or a function's signature. */
  text: string;
  comment: string | null;
}

/** Everything whose own name or comment has one of the words $2. */
const ITEMS = `
  with items as (
    select 'table' kind, c.oid rel, c.oid id, relname as name, description as comment, 0::oid as type, 0 modifier
      from pg_class c left join pg_description on objoid = c.oid and classoid = 'pg_class'::regclass and objsubid = 0
      where c.oid in (select unnest($1::oid[]))
    union all select 'column', attrelid, attrelid, attname, description, atttypid, atttypmod
      from pg_attribute left join pg_description on objoid = attrelid and classoid = 'pg_class'::regclass and objsubid = attnum
      where attrelid in (select unnest($1::oid[])) and attnum > 0 and not attisdropped
    union all select 'function', null, p.oid, proname, obj_description(p.oid, 'pg_proc'), 0, 0
      from pg_proc p where $3 and p.oid >= 16384 and not ${OF_EXTENSION})
  select kind, rel, name, comment, case kind when 'function' then (select ${SIGNATURE} from pg_proc p where p.oid = id)
      when 'column' then format_type(type, modifier) end as text, quote_ident(name) "sqlName"
  from items where exists (select from json_array_elements_text($2) word
    where strpos(lower(concat(replace(name, '_', ''), ' ', comment) collate "default"), lower(word)) > 0)
  order by name, rel`;

const NAMES = `select distinct attname as name from pg_attribute where attrelid = any($1::oid[]) and attnum > 0 and not attisdropped`;

const MAX_LINES = 12;
/** Columns of one name and type in more tables than this share a line. */
const MAX_TABLES = 3;
const MAX_COMMENT = 100;

const squeezed = (text: string) => text.toLowerCase().replaceAll("_", "");

/** `customerEmails` is `customer` and `email`. */
const wordsIn = (text: string) =>
  (text.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").match(/[\p{L}\p{N}]+/gu) ?? []).map((word) =>
    word.toLowerCase().replace(/(?<=.{3})(?<!s)s$/, ""),
  );

/** Lower is better. A column also goes by its table's name, so that `customer email` finds `customer.email`. */
function rankOf({ name, comment }: Item, table: string, words: string[]): number {
  const hasAll = (...texts: string[]) => words.every((word) => texts.some((text) => squeezed(text).includes(word)));
  const tests = [
    wordsIn(name).join("") === words.join(""),
    hasAll(name),
    hasAll(name, table),
    hasAll(name, table, comment ?? ""),
  ];
  return tests.includes(true) ? tests.indexOf(true) : Infinity;
}

function linesOf(items: Item[], relations: Map<string | null, Relation>): string[] {
  const note = ({ comment }: Item) =>
    remark(comment && comment.length > MAX_COMMENT ? `${head(comment, MAX_COMMENT)}…` : comment);
  const groups = groupBy(items, (item) =>
    item.kind === "column" ? `${item.name} ${item.text}` : `${item.rel} ${item.text}`,
  );
  return [...groups.values()].flatMap((group) => {
    const tables = group.map(({ rel }) => relations.get(rel)?.sqlName);
    const lines = group.map((item, at) => {
      const relation = relations.get(item.rel);
      if (item.kind === "column") return `${tables[at]}.${item.sqlName} ${shortTypeName(item.text)}${note(item)}`;
      return (relation ? heading(relation) : item.text) + note(item);
    });
    const [first] = group;
    if (!first || group.length <= MAX_TABLES) return lines;
    return `${first.sqlName} ${shortTypeName(first.text)} in ${plural(group.length, "table")}: ${tables.slice(0, MAX_TABLES).join(", ")}, …`;
  });
}

/** Searches names and comments. Commas separate searches. Single words count only if nothing has all of a search's. */
export async function find(
  database: Database,
  text: string,
  scope: Relation[],
  withFunctions: boolean,
  call: Call,
): Promise<string> {
  const searches = text
    .split(",")
    .map(wordsIn)
    .filter((words) => words.length > 0);
  if (searches.length === 0) throw new ToolError("find needs a word to look for.");
  const oids = `{${scope.map(({ oid }) => oid)}}`;
  const params = [oids, JSON.stringify(searches.flat()), String(withFunctions)];
  const [items] = await database.select<[Item[]]>(call, { sql: ITEMS, params });
  const relations = new Map<string | null, Relation>(scope.map((relation) => [relation.oid, relation]));
  const rankFor = (item: Item, words: string[]) => rankOf(item, relations.get(item.rel)?.name ?? "", words);
  const isFound = (words: string[]) => items.some((item) => rankFor(item, words) < Infinity);
  const unmet = searches.filter((words) => !isFound(words));
  const wanted = searches.flatMap((words) => (unmet.includes(words) ? words.map((word) => [word]) : [words]));
  const ranked = items
    .map((item) => ({ item, rank: Math.min(...wanted.map((words) => rankFor(item, words))) }))
    .filter(({ rank }) => rank < Infinity)
    .sort((a, b) => a.rank - b.rank || a.item.name.length - b.item.name.length);
  if (ranked.length === 0) {
    const [columns] = await database.select<[{ name: string }[]]>(call, { sql: NAMES, params: [oids] });
    const hint =
      didYouMean(text, new Set([...columns, ...scope].map(({ name }) => name))) ?? "Try fewer or shorter words.";
    return `No name or comment matches "${text}". ${hint}`;
  }
  const lines = linesOf(
    ranked.map(({ item }) => item),
    relations,
  );
  const notes = unmet.map((words) => {
    const search = `"${head(words.join(" "), MAX_COMMENT)}"`;
    const isInPart = words.some((word) => isFound([word]));
    return isInPart ? `[nothing has all of ${search}, so each word counts alone]` : `[nothing has ${search}]`;
  });
  const { taken } = take(lines.slice(0, MAX_LINES * searches.length), roomIn(call.budget, ...notes));
  const notice = `[best ${taken.length} of ${formatCount(lines.length)}; add a word, or narrow with pattern]`;
  return [...notes, ...taken, taken.length < lines.length && notice].filter(Boolean).join("\n");
}
