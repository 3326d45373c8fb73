import { messageOf, plural } from "@toolroll/core";
import { mkdir, rm } from "../disk.ts";
import type { Database } from "../engine/database.ts";
import type { Note } from "../note.ts";
import { literal, pathList } from "../sql/quote.ts";
import { Column, type Habits } from "../typing/column.ts";
import { delimitedPart } from "./delimited.ts";
import { jsonPart } from "./json.ts";
import { type Conversion, type DataFile, type Extent, IRREGULAR, type Part, type Source, type Task } from "./source.ts";
import { typedCopy } from "./typed-copy.ts";

const READERS: Record<Source["format"], (file: DataFile, task: Task, database: Database) => Promise<Part>> = {
  csv: delimitedPart,
  json: jsonPart,
  xlsx: async (file, task) => (await import("./spreadsheet.ts")).spreadsheetPart(file, task),
};

const NEEDS_TIDYING = new RegExp(`${IRREGULAR}|CSV|unicode|UTF-8`, "i");
const FILES_NOTED = 3;

/** What a file's path says of its rows: its name, and folders such as `year=2024`. */
function constantsOf({ shown }: DataFile): Map<string, string> {
  const partitions = [...shown.matchAll(/(?<=^|\/)(\w+)=([^/]*)(?=\/)/g)];
  return new Map([
    ...partitions.map(([, key = "", value = ""]): [string, string] => [key, value]),
    ["filename", shown],
  ]);
}

/** One column of the whole table: its place in each part, where it has one. */
interface Field {
  name: string;
  places: (number | undefined)[];
  constants?: (string | undefined)[];
}

function fieldsOf(parts: Part[], files: DataFile[]): Field[] {
  const fields = new Map<string, Field>();
  for (const [at, { names }] of parts.entries()) {
    for (const [index, name] of names.entries()) {
      const field = fields.get(name.toLowerCase()) ?? { name, places: [] };
      field.places[at] = index;
      fields.set(name.toLowerCase(), field);
    }
  }
  const constants = files.map(constantsOf);
  for (const name of new Set(constants.flatMap((known) => [...known.keys()]))) {
    if (fields.has(name.toLowerCase())) continue;
    fields.set(name.toLowerCase(), { name, places: [], constants: constants.map((known) => known.get(name)) });
  }
  return [...fields.values()];
}

/** Every part's rows as one table of text, with the columns `c0`, `c1` and so on that `wanted` numbers. */
function textSql(parts: Part[], fields: Field[], wanted: number[]): string {
  const selects = parts.map(({ sql, irregular }, at) => {
    const cells = wanted.map((index) => {
      const { places, constants } = fields[index] ?? { places: [] };
      const constant = constants?.[at];
      return `, ${places[at] !== undefined ? `part.c${places[at]}` : constant === undefined ? "NULL" : literal(constant)} AS c${index}`;
    });
    const test = irregular?.(wanted.flatMap((index) => fields[index]?.places[at] ?? []));
    const watch = test ? ` WHERE CASE WHEN ${test} THEN error('${IRREGULAR}') ELSE true END` : "";
    return `SELECT NULL AS nothing${cells.join("")} FROM ${sql} AS part${watch}`;
  });
  return `(${selects.join(" UNION ALL ")})`;
}

/** Notes that several files share are given once. */
function notesOf(parts: Part[], files: DataFile[]): Note[] {
  if (parts.length === 1) return parts[0]?.notes ?? [];
  const shared = new Map<string, { note: Note; names: string[] }>();
  for (const [at, { notes }] of parts.entries()) {
    for (const note of notes) {
      const entry = shared.get(note.text) ?? { note, names: [] };
      entry.names.push(files[at]?.shown ?? "");
      shared.set(note.text, entry);
    }
  }
  const headers = new Set(
    parts.map(({ names }) => String(names.filter((name) => !/^column\d+$/.test(name)).sort()).toLowerCase()),
  );
  return [
    ...(headers.size > 1
      ? [
          {
            warning: true,
            text: "the files' columns differ: they are matched by name, and NULL where a file lacks one",
          },
        ]
      : []),
    ...[...shared.values()].map(({ note, names }) => ({
      ...note,
      text: `${note.text}, in ${names.length > FILES_NOTED ? plural(names.length, "file") : names.join(", ")}`,
    })),
  ];
}

async function convertParts(
  source: Source,
  extent: Extent,
  task: Omit<Task, "spare">,
  to: string,
  database: Database,
): Promise<Conversion> {
  const files = extent === "peek" ? source.files.slice(0, 1) : source.files;
  const parts: Part[] = [];
  for (const [at, file] of files.entries())
    parts.push(await READERS[source.format](file, { ...task, spare: `${to}-work/${at}` }, database));

  const fields = fieldsOf(parts, files);
  const columns = fields.map(({ name, places, constants = [] }) => {
    if (parts.some(({ verbatim }, at) => verbatim?.has(places[at] ?? -1))) return undefined;
    const sample = [
      ...parts.flatMap(({ sample }, at) => sample[places[at] ?? -1] ?? []),
      ...constants.map((cell) => cell ?? ""),
    ];
    return new Column(
      name,
      sample,
      source.csv,
      parts.some(({ native }, at) => native?.has(places[at] ?? -1)),
    );
  });
  const european = parts[0]?.delimiter === ";";
  const habits: Habits = {
    proven: new Set(columns.flatMap((column) => column?.proof ?? [])),
    likely: new Set([european ? "," : ".", "dmy"]),
  };
  const names = Array.isArray(extent) ? extent : undefined;
  const wanted = [...fields.keys()].filter((index) => names?.includes(fields[index]?.name.toLowerCase() ?? "") ?? true);
  const slots = wanted.map((index) => ({ index, column: columns[index] }));
  const { notes, empty } = await typedCopy(textSql(parts, fields, wanted), slots, habits, to, database);

  const parquet = `read_parquet(${pathList([to])}, hive_partitioning = false)`;
  const types = new Map((await database.rows(`DESCRIBE FROM ${parquet}`)).map(([name, type]) => [name, type]));
  const rows = Number((await database.rows(`SELECT count(*) FROM ${parquet}`))[0]?.[0]);
  const bytes = source.files.reduce((sum, file) => sum + file.bytes, 0);
  const estimate = parts[0]?.estimatedRows;
  return {
    path: to,
    rows,
    columns: fields.flatMap(({ name, constants }, index) => {
      // A trailing delimiter makes a column with no name and no value.
      if (empty.has(index) && /^column\d+(_\d+)?$/.test(name)) return [];
      const type = types.get(`v${index}`) ?? undefined;
      return { name, stored: `v${index}`, type, virtual: constants !== undefined && name === "filename" };
    }),
    notes: [...notesOf(parts, files), ...notes],
    members: parts[0]?.members ?? [],
    peek: extent === "peek" ? { estimatedRows: estimate && (estimate * bytes) / (files[0]?.bytes ?? 1) } : undefined,
  };
}

/**
 * Writes a source to `to` as typed Parquet. A conversion of a few columns is meant to be quick, so it gives up,
 * with `undefined`, on a file that needs tidying.
 */
export async function convert(
  source: Source,
  extent: Extent,
  to: string,
  database: Database,
): Promise<Conversion | undefined> {
  const attempt = (mode: Task["mode"]) =>
    convertParts(source, extent, { member: source.member, csv: source.csv, mode }, to, database);
  await mkdir(`${to}-work`);
  try {
    return await attempt(extent === "peek" ? "peek" : Array.isArray(extent) ? "quick" : "direct");
  } catch (error) {
    if (extent === "peek" || source.format === "xlsx" || !NEEDS_TIDYING.test(messageOf(error))) throw error;
    return extent === "all" ? await attempt("tidy") : undefined;
  } finally {
    await rm(`${to}-work`, { recursive: true, force: true });
  }
}
