import { messageOf } from "@toolroll/core";
import { makeInCache, removeFromCache } from "@toolroll/core/scratch";
import type { Database } from "../engine/database.ts";
import {
  bytesOf,
  type Conversion,
  type DataFile,
  type Extent,
  IRREGULAR,
  type Part,
  type Source,
  type Task,
} from "../sources/source.ts";
import { identifier } from "../sql/quote.ts";
import { mayBeTotal } from "../totals/labels.ts";
import { suggestsTotals, totalsOf } from "../totals/table.ts";
import { Column, type FileConventions } from "../typing/column.ts";
import { cited, type Note } from "../typing/note.ts";
import { delimitedParts } from "./delimited.ts";
import { jsonPart } from "./json.ts";
import { type Typed, typedCopy, typedView } from "./typed-copy.ts";
import { type Field, type FilePart, fieldsOf, notesOf, textSql } from "./union.ts";

const READERS: Record<Source["format"], (file: DataFile, task: Task, database: Database) => Promise<Part[]>> = {
  csv: delimitedParts,
  json: async (file, task, database) => [await jsonPart(file, task, database)],
  workbook: async (file, task) => (await import("./workbook.ts")).workbookParts(file, task),
  html: async (file, task) => (await import("./html.ts")).htmlParts(file, task),
  sqlite: async (file, task) => [await (await import("./sqlite.ts")).sqlitePart(file, task)],
};

const NEEDS_TIDYING = new RegExp(`${IRREGULAR}|CSV|unicode|UTF-8`, "i");
/** A larger text file is searched for totals only if its sample or a label gives cause. */
const ALWAYS_SEARCHED_BYTES = 1e6;
const RESAMPLED_CELLS = 1e5;

/** One attempt at a source, from its files' parts. */
class Converter {
  private readonly fields: Field[];
  /** Takes the place of the parts' samples once totals are set aside. */
  private resampled?: Map<Field | undefined, string[]>;
  private proven?: Set<string>;

  constructor(
    private readonly source: Source,
    private readonly parts: FilePart[],
    private readonly to: string,
    private readonly database: Database,
  ) {
    this.fields = fieldsOf(parts);
  }

  async all(): Promise<Conversion> {
    const typed = await this.copy([...this.fields.keys()]);
    if (!this.dropsTotals || !(typed.totalLabels.length > 0 || this.mayHaveTotals())) return this.conversionOf(typed);
    const columns = this.columnsOf(typed).flatMap(({ type, virtual, ...column }) =>
      type && !virtual ? { ...column, type } : [],
    );
    const totals = await totalsOf(typed.from, columns, typed.rows, this.source.csv.totals === "drop", this.database);
    return this.conversionOf(totals.rows.length > 0 ? await this.copyWithout(totals.rows) : typed, totals.notes);
  }

  async peek(): Promise<Conversion> {
    const typed = await this.copy([...this.fields.keys()]);
    const estimate = this.parts[0]?.estimatedRows;
    const estimatedRows = estimate && (estimate * bytesOf(this.source)) / (this.source.files[0]?.bytes ?? 1);
    return { ...this.conversionOf(typed), peek: { estimatedRows } };
  }

  /** Only the whole table tells its totals, so this gives up at any sign of them. The caller seeks labels beyond the sample. */
  async few({ names, mayBeLive }: Extract<Extent, object>): Promise<Conversion> {
    const { fields, parts } = this;
    const hasLabel = fields.some((field) => this.sampleOf(field).some(mayBeTotal));
    if (hasLabel || (this.dropsTotals && this.mayHaveTotals())) throw new Error(IRREGULAR);
    const wanted = fields.flatMap((field, index) => (names.includes(field.name.toLowerCase()) ? index : []));
    const live =
      mayBeLive && typedView(await textSql(parts, fields, wanted, true), this.slotsOf(wanted), this.conventions);
    if (live) {
      const paths = this.source.files.map(({ path }) => path);
      return { ...this.conversionOf(live), paths, live: true, unquoted: paths.filter((_, at) => parts[at]?.unquoted) };
    }
    return this.conversionOf(await this.copy(wanted));
  }

  private get dropsTotals(): boolean {
    const { format, csv } = this.source;
    return format !== "sqlite" && (csv.totals ?? (csv.footer === 0 ? "keep" : "drop")) === "drop";
  }

  private mayHaveTotals(): boolean {
    const { source, parts } = this;
    return (
      source.format === "workbook" || bytesOf(source) <= ALWAYS_SEARCHED_BYTES || suggestsTotals(parts[0]?.sample ?? [])
    );
  }

  private get conventions(): FileConventions {
    return {
      proven: () => {
        this.proven ??= new Set(this.fields.flatMap((field) => this.columnOf(field)?.proof ?? []));
        return this.proven;
      },
      likely: new Set([this.parts[0]?.delimiter === ";" ? "," : ".", "dmy"]),
    };
  }

  private sampleOf({ places, constants = [] }: Field): string[] {
    const cells = this.parts.flatMap(({ sample }, at) => sample[places[at] ?? -1] ?? []);
    return cells.concat(constants.map((cell) => cell ?? ""));
  }

  private columnOf(field: Field): Column | undefined {
    const { name, places } = field;
    const kinds = this.parts.flatMap(({ kinds }, at) => kinds?.get(places[at] ?? -1) ?? []);
    const kind = kinds.includes("number") ? "number" : kinds[0];
    if (kind === "verbatim" || kinds.includes("verbatim")) return undefined;
    return new Column(name, this.resampled?.get(field) ?? this.sampleOf(field), this.source.csv, kind);
  }

  private slotsOf(wanted: number[]) {
    return this.fields.flatMap((field, index) =>
      wanted.includes(index) ? { index, column: this.columnOf(field) } : [],
    );
  }

  private async copy(wanted: number[]) {
    const text = await textSql(this.parts, this.fields, wanted);
    return typedCopy(text, this.slotsOf(wanted), this.conventions, this.to, this.database);
  }

  /** The types are found anew from the other rows, so that `rows` have no say in them. */
  private async copyWithout(rows: number[]) {
    const wanted = [...this.fields.keys()];
    const all = await textSql(this.parts, this.fields, wanted);
    // As one string, since a list of 300,000 values takes DuckDB too much memory.
    const places = `SELECT unnest(string_split('${rows}', ','))::BIGINT`;
    const text = `(FROM (SELECT *, row_number() OVER () - 1 AS place FROM ${all}) WHERE place NOT IN (${places}) ORDER BY place)`;
    const cells = wanted.map((index) => `coalesce(c${index}::VARCHAR, '')`);
    const sample = await this.database.columns(
      `SELECT ${cells} FROM ${text} LIMIT ${Math.ceil(RESAMPLED_CELLS / wanted.length)}`,
    );
    this.resampled = new Map(sample.map((column, index) => [this.fields[index], column.map(String)]));
    this.proven = undefined;
    return typedCopy(text, this.slotsOf(wanted), this.conventions, this.to, this.database);
  }

  private columnsOf({ types, empty }: Typed): Conversion["columns"] {
    return this.fields.flatMap(({ name, constants }, index) => {
      const virtual = constants !== undefined && name === "filename";
      const type = types.get(`v${index}`);
      if (!empty.has(index))
        return { name, stored: type === "INTERVAL" ? `to_microseconds(v${index})` : `v${index}`, type, virtual };
      // A trailing delimiter makes a column with no name and no value.
      return /^column\d+(_\d+)?$/.test(name) ? [] : { name, stored: "NULL::VARCHAR", type: "VARCHAR", virtual };
    });
  }

  private conversionOf(typed: Typed, onTotals: Note[] = []): Conversion {
    const onLabels = typed.totalLabels.map(({ column, label }) => ({
      warning: true,
      text: `${identifier(column)} has rows labelled ${cited(label)}, which a sum may count twice`,
    }));
    return {
      from: typed.from,
      paths: [this.to],
      columns: this.columnsOf(typed),
      notes: [...notesOf(this.parts), ...onTotals, ...onLabels, ...typed.notes],
      contents: this.parts[0]?.contents,
    };
  }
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
  const { format, files, member, csv } = source;
  const work = `${to}-work`;
  async function converter(mode: Task["mode"]): Promise<Converter> {
    const parts: FilePart[] = [];
    for (const [at, file] of (mode === "peek" ? files.slice(0, 1) : files).entries()) {
      const read = await READERS[format](file, { member, csv, mode, spare: `${work}/${at}` }, database);
      parts.push(...read.map((part) => ({ ...part, file: file.shown })));
    }
    return new Converter(source, parts, to, database);
  }

  // An attempt that was stopped may have left it.
  removeFromCache(work);
  await makeInCache(work);
  try {
    if (extent === "peek") return await (await converter("peek")).peek();
    return await (extent === "all" ? (await converter("direct")).all() : (await converter("quick")).few(extent));
  } catch (error) {
    const isText = format === "csv" || format === "json";
    if (extent === "peek" || !isText || !NEEDS_TIDYING.test(messageOf(error))) throw error;
    return extent === "all" ? await (await converter("tidy")).all() : undefined;
  } finally {
    removeFromCache(work);
  }
}
