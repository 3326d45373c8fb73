import { removeFromCache, type SavedShape } from "@toolroll/core/scratch";
import type { Database } from "../engine/database.ts";
import { materialize } from "../engine/results.ts";
import { databasePaths, identifier, literal } from "../sql/quote.ts";
import { ownCopyOf } from "./own-copy.ts";

/** PostgreSQL's type for each of DuckDB's. Any other is text. */
const TYPES: Partial<Record<string, string>> = {
  BOOLEAN: "boolean",
  TINYINT: "smallint",
  UTINYINT: "smallint",
  SMALLINT: "smallint",
  USMALLINT: "integer",
  INTEGER: "integer",
  UINTEGER: "bigint",
  BIGINT: "bigint",
  UBIGINT: "numeric",
  HUGEINT: "numeric",
  UHUGEINT: "numeric",
  BIGNUM: "numeric",
  FLOAT: "real",
  DOUBLE: "double precision",
  BLOB: "bytea",
  DATE: "date",
  TIME: "time",
  "TIME WITH TIME ZONE": "time with time zone",
  TIMESTAMP: "timestamp",
  TIMESTAMP_S: "timestamp",
  TIMESTAMP_MS: "timestamp",
  TIMESTAMP_NS: "timestamp",
  "TIMESTAMP WITH TIME ZONE": "timestamp with time zone",
  UUID: "uuid",
  JSON: "json",
};

/** A quarter of DuckDB's default is written a quarter faster. */
const ROWS_IN_GROUP = 30_720;

const LIST = /\[\d*\]$/;
const isNested = (type: string) => LIST.test(type) || /^(STRUCT|MAP|UNION|TUPLE)\(/.test(type);

/** A value's type and text in PostgreSQL. */
function forPostgres(value: string, type: string): { type: string; text: string } {
  const itemType = type.replace(LIST, "");
  if (isNested(itemType)) return { type: "jsonb", text: `to_json(${value})` };
  if (itemType !== type) {
    const item = forPostgres("item", itemType);
    const quoted = `'"' || replace(replace(${item.text}::VARCHAR, '\\', '\\\\'), '"', '\\"') || '"'`;
    const items = `list_transform(${value}, lambda item: coalesce(${quoted}, 'NULL'))`;
    return { type: `${item.type}[]`, text: `'{' || array_to_string(${items}, ',') || '}'` };
  }
  if (type === "BLOB") return { type: "bytea", text: `('\\x' || hex(${value}))` };
  // In the SQL standard's style, a first minus would hold for every later part that has no sign.
  if (type === "INTERVAL")
    return { type: "interval", text: `regexp_replace(${value}::VARCHAR, ' (\\d)', ' +\\1', 'g')` };
  return {
    type: type.startsWith("DECIMAL") ? type.replace("DECIMAL", "numeric") : (TYPES[type] ?? "text"),
    text: value,
  };
}

/** Runs a query into the table `saved.result`, which keeps every type of DuckDB's, and into `file` for other servers. */
export async function saveTo(database: Database, sql: string, file: string): Promise<SavedShape> {
  const own = ownCopyOf(file);
  await database.run("DETACH DATABASE IF EXISTS saved");
  // An attempt that failed may have left these.
  for (const path of databasePaths(own)) removeFromCache(path);
  await database.run(`ATTACH ${literal(own)} AS saved (STORAGE_VERSION 'latest', ROW_GROUP_SIZE ${ROWS_IN_GROUP})`);
  const { columns, rows } = await materialize(database, sql, "saved.result");
  const written = columns.map(({ name, type }) => ({ name, ...forPostgres(identifier(name), type) }));
  await database.run(`CHECKPOINT saved; COPY (SELECT ${written.map(({ text }, index) => `${text} AS c${index}`)} FROM saved.result)
    TO ${literal(file)} (FORMAT csv, HEADER false, USE_TMP_FILE false${columns.length === 1 ? ", FORCE_QUOTE *" : ""})`);
  return { rows, columns: written.map(({ name, type }) => ({ name, type })) };
}
