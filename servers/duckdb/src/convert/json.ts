import { didYouMean, messageOf, ToolError } from "@toolroll/core";
import { readRange, stat, writeFile } from "../disk.ts";
import type { Database } from "../engine/database.ts";
import { distinctNames } from "../layout/header.ts";
import { encodingNamed, TextFile } from "../layout/text.ts";
import type { Note } from "../note.ts";
import { identifier, literal, pathList } from "../sql/quote.ts";
import type { DataFile, Part, Task } from "./source.ts";

const SAMPLE_ROWS = 1000;
const MAX_OBJECT = 400e6;
const NESTED = /^(STRUCT|MAP)\(|\[\]$/;

/** Every record counts, and only ISO dates are dates: left alone, DuckDB reads 03-04-24 as the year 24. */
const DETECTION = `sample_size = -1, field_appearance_threshold = 0, dateformat = '%Y-%m-%d', timestampformat = '%Y-%m-%dT%H:%M:%S'`;

interface Records {
  /** `read_json` with its first arguments, and no closing parenthesis. */
  reader: string;
  fields: { name: string; type: string }[];
}

async function recordsOf(path: string, database: Database, objectBytes = 2 ** 24): Promise<Records> {
  const reader = `read_json(${pathList([path])}, compression = 'uncompressed', hive_partitioning = false, maximum_object_size = ${objectBytes}`;
  try {
    const rows = await database.rows(`DESCRIBE FROM ${reader}, ${DETECTION})`);
    // A date that is nested gets no check of ours, so it stays as written.
    return {
      reader,
      fields: rows.map(([name, type]) => ({
        name: name ?? "",
        type: (type ?? "").replace(/(?<=[ (]|^)(DATE|TIMESTAMP( WITH TIME ZONE)?|TIME|UUID)(?=[,)[]|$)/g, "VARCHAR"),
      })),
    };
  } catch (error) {
    const needed = Math.min((await stat(path)).size + 1024, MAX_OBJECT);
    if (!messageOf(error).includes("maximum_object_size") || needed <= objectBytes) throw error;
    return recordsOf(path, database, needed);
  }
}

const fieldsSql = ({ reader }: Records, types: Map<string, string>, wrapped = false) =>
  `${reader}, records = ${!wrapped}, columns = {${[...types].map(([name, type]) => `${literal(name)}: ${literal(type)}`)}})`;

/** An API's answer is one object around a list of records, and the list is the table. */
async function listKey(records: Records, file: DataFile, member: string | undefined, database: Database) {
  const lists = records.fields.filter(({ type }) => /^STRUCT\(.*\)\[\]$/s.test(type)).map(({ name }) => name);
  if (member !== undefined) {
    if (lists.includes(member)) return member;
    throw new ToolError(`${file.shown} has no list of records under "${member}".`, didYouMean(member, lists));
  }
  const [key] = lists;
  if (key === undefined || lists.length > 1 || /\.(jsonl|ndjson)(\.gz)?$/i.test(file.shown)) return undefined;
  const first = await database.rows(`SELECT 1 FROM ${fieldsSql(records, new Map([[key, "JSON"]]))} LIMIT 2`);
  return first.length === 1 ? key : undefined;
}

/** JSON and JSON Lines. DuckDB finds the structure, and plain values are then typed like a CSV's cells. */
export async function jsonPart(file: DataFile, { member, csv, spare, mode }: Task, database: Database): Promise<Part> {
  const text = new TextFile(file.path, csv.encoding && encodingNamed(csv.encoding));
  const start = (await readRange(file.path, 0, 4096)).toString("latin1");
  if (start.trim() === "" && file.bytes <= 4096) throw new ToolError(`${file.shown} is empty.`);
  const direct = mode !== "tidy" && !csv.encoding && /^\s*[[{]/.test(start);
  if (!direct) await writeFile(spare, text.pieces());
  let records = await recordsOf(direct ? file.path : spare, database).catch((error) => {
    throw new Error(messageOf(error).replaceAll(direct ? file.path : spare, file.shown));
  });

  const notes: Note[] = [];
  const key = /^\s*\[/.test(start) && member === undefined ? undefined : await listKey(records, file, member, database);
  if (key !== undefined) {
    const others = records.fields.map(({ name }) => name).filter((name) => name !== key);
    const warning = member === undefined && others.length > 0;
    const rest = `; for ${others.join(", ")}, use read_json(${literal(file.shown)}, records=true)`;
    notes.push({ warning, text: `rows are the list under "${key}"${warning ? rest : ""}` });
    const items = `SELECT unnest(${identifier(key)}) FROM ${fieldsSql(records, new Map([[key, "JSON[]"]]))}`;
    await database.run(
      `COPY (${items}) TO ${literal(`${spare}-list`)} (FORMAT csv, HEADER false, QUOTE '', ESCAPE '')`,
    );
    records = await recordsOf(`${spare}-list`, database);
  }

  const { fields } = records;
  // This is DuckDB's name for the whole of a record that is no object.
  const wrapped = fields.length === 1 && fields[0]?.name === "json" && !/^\W*\{\s*"json"/.test(start);
  const types = new Map(fields.map(({ name, type }) => [name, NESTED.test(type) ? type : "VARCHAR"]));
  const sql = `(FROM ${fieldsSql(records, types, wrapped)} AS _(${fields.map((_, index) => `c${index}`)}))`;
  const cells = fields.map(({ type }, index) => (NESTED.test(type) ? "NULL" : `c${index}`));
  const rows = await database.rows(`SELECT ${cells} FROM ${sql} LIMIT ${SAMPLE_ROWS}`);
  const indexes = [...fields.entries()];
  return {
    sql,
    names: distinctNames(fields.map(({ name }) => name)),
    sample: fields.map((_, index) => rows.map((row) => row[index] ?? "")),
    native: new Set(indexes.filter(([, { type }]) => type === "DOUBLE").map(([index]) => index)),
    verbatim: new Set(indexes.filter(([, { type }]) => NESTED.test(type)).map(([index]) => index)),
    notes,
  };
}
