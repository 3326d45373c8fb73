import { readRange, type SavedTable, sizeOf } from "@toolroll/core/scratch";
import { checkLastRow, copiedSql } from "../convert/text-table.ts";
import type { Database } from "../engine/database.ts";
import { distinctNames } from "../layout/header.ts";
import { identifier, literal, matches } from "../sql/quote.ts";
import type { Note } from "../typing/note.ts";

type Cast = (text: string) => string;

const MAX_DIGITS = 38;

const as =
  (type: string): Cast =>
  (text) =>
    `${text}::${type}`;
/** DuckDB would pass over a bare `BC`. */
const dated =
  (type: string): Cast =>
  (text) =>
    `if(suffix(${text}, 'BC'), regexp_replace(${text}, '^([\\d-]+)(.*) BC', '\\1 (BC)\\2'), ${text})::${type}`;

/** From PostgreSQL's text of each type. Any other type is that text. */
const CASTS: Partial<Record<string, Cast>> = {
  boolean: as("BOOLEAN"),
  smallint: as("SMALLINT"),
  integer: as("INTEGER"),
  bigint: as("BIGINT"),
  oid: as("BIGINT"),
  real: as("FLOAT"),
  "double precision": as("DOUBLE"),
  uuid: as("UUID"),
  json: as("JSON"),
  jsonb: as("JSON"),
  date: dated("DATE"),
  "time without time zone": as("TIME"),
  "time with time zone": as("TIMETZ"),
  "timestamp without time zone": dated("TIMESTAMP"),
  "timestamp with time zone": dated("TIMESTAMPTZ"),
  interval: (text) => `replace(${text}, '+', '')::INTERVAL`,
  bytea: (text) => `unhex(substr(${text}, 3))`,
};

/** The items of an array such as `{a,"b c",NULL}`, as a list of text. */
function itemsOf(array: string): string {
  const items = `regexp_extract_all(${array}[2:-2], ${literal('(?s)"(?:[^"\\\\]|\\\\.)*"|[^,]+')})`;
  const unquoted = `regexp_replace(item[2:-2], ${literal("(?s)\\\\(.)")}, '\\1', 'g')`;
  return `list_transform(${items}, lambda item: CASE WHEN prefix(item, '"') THEN ${unquoted} WHEN item <> 'NULL' THEN item END)`;
}

/** A plain `numeric` has as many digits as its values do. `values` selects them as `v`. */
async function decimalFor(values: string, database: Database): Promise<Cast | undefined> {
  const [[digits, scale, others] = []] = await database.rows(`SELECT max(strlen(ltrim(split_part(v, '.', 1), '-'))),
    max(strlen(split_part(v, '.', 2))), count(*) FILTER (v IN ('NaN', 'Infinity', '-Infinity')) FROM (${values})`);
  const width = [18, MAX_DIGITS].find((width) => Number(digits) + Number(scale) <= width);
  return width && others === "0" ? as(`DECIMAL(${width},${Number(scale)})`) : undefined;
}

async function moneyFor(values: string, database: Database): Promise<Cast | undefined> {
  const odd = await database.rows(`FROM (${values}) WHERE NOT ${matches("v", "-?\\$[\\d,]+\\.\\d\\d")} LIMIT 1`);
  return odd.length === 0 ? (text) => `translate(${text}, '$,', '')::DECIMAL(19,2)` : undefined;
}

/** Undefined if no type of DuckDB's holds the values. */
async function castFor(type: string, values: string, database: Database): Promise<Cast | undefined> {
  const [, digits, scale] = /^numeric\((\d+),(\d+)\)$/.exec(type) ?? [];
  if (Number(digits) <= MAX_DIGITS && Number(scale) <= Number(digits)) return as(`DECIMAL(${digits},${scale})`);
  if (type.startsWith("numeric")) return decimalFor(values, database);
  if (type === "money") return moneyFor(values, database);
  return CASTS[type.replace(/\(\d+\)|(?<=^interval) .*/g, "")] ?? ((text) => text);
}

async function valueSql(cell: string, type: string, from: string, database: Database): Promise<string | undefined> {
  if (!type.endsWith("[]")) return (await castFor(type, `SELECT ${cell} AS v FROM ${from}`, database))?.(cell);
  const nested = await database.rows(
    `SELECT 1 FROM ${from} WHERE prefix(${cell}, '{{') OR prefix(${cell}, '[') LIMIT 1`,
  );
  if (nested.length > 0) return undefined;
  const cast = await castFor(type.slice(0, -2), `SELECT unnest(${itemsOf(cell)}) AS v FROM ${from}`, database);
  return cast && `list_transform(${itemsOf(cell)}, lambda text: ${cast("text")})`;
}

/** DuckDB drops a byte-order mark at the start of a file, but here it is part of the first value. */
async function rowsSql(file: string, width: number, bytes: number): Promise<string> {
  const rows = copiedSql(file, width, bytes);
  if ((await readRange(file, 0, 3)).toString() !== "\uFEFF") return rows;
  return `(SELECT * REPLACE (if(row_number() OVER () = 1, concat(chr(65279), c0), c0) AS c0) FROM ${rows})`;
}

/** A SELECT of a table that another kind of server saved, with each column in the type that keeps it exact. */
export async function savedSelect(
  { file, columns }: SavedTable,
  database: Database,
): Promise<{ sql: string; notes: Note[] }> {
  const bytes = await sizeOf(file);
  await checkLastRow(file, bytes);
  const from = await rowsSql(file, columns.length, bytes);
  const names = distinctNames(columns.map(({ name }) => name));
  const selected: string[] = [];
  const notes: Note[] = [];
  for (const [index, { type }] of columns.entries()) {
    const column = names[index] ?? "";
    const value = await valueSql(`c${index}`, type, from, database);
    selected.push(`${value ?? `c${index}`} AS ${identifier(column)}`);
    if (value) continue;
    const text = `${identifier(column)} is text, since no type here holds all its values of ${type} exactly: cast it to compare or add`;
    notes.push({ warning: true, column, kind: "inexact", text });
  }
  return { sql: `SELECT ${selected} FROM ${from}`, notes };
}
