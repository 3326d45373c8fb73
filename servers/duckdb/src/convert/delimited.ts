import { plural, ToolError } from "@toolroll/core";
import { readRange } from "@toolroll/core/scratch";
import { dialectOf, ONE_COLUMN } from "../layout/dialect.ts";
import { withoutFooter } from "../layout/footer.ts";
import { headerOf } from "../layout/header.ts";
import { isLog } from "../layout/log.ts";
import { holdsQuote } from "../layout/quotes.ts";
import { type Dialect, isEmpty, MAX_RECORD, Splitter } from "../layout/records.ts";
import { topsOf } from "../layout/tables.ts";
import { TextFile } from "../layout/text.ts";
import { isNoneOf, tidy } from "../layout/tidy.ts";
import { Grid, plainSheet } from "../sheets/grid.ts";
import { sheetParts } from "../sheets/parts.ts";
import { type DataFile, IRREGULAR, type Part, type Task } from "../sources/source.ts";
import { exactPath, literal } from "../sql/quote.ts";
import type { Note } from "../typing/note.ts";
import { logPart } from "./log.ts";
import { byColumn, readSql, tidySql } from "./text-table.ts";
import { irregularTest } from "./watch.ts";

const PIECE = 2 ** 16;
const HEAD_LINES = 300;
const MAX_SHEET_BYTES = 50e6;
const MAX_DIRECT_ROW = 4e6;
const PROBES = 16;
const PROBE_BYTES = 2 ** 12;
const DELIMITER_NAMES: Record<string, string> = { "\t": "tabs", ",": "commas", ";": "semicolons", " ": "spaces" };

/** The start of a file, and all of a small one. */
interface Head {
  text: TextFile;
  start: string;
  whole: boolean;
  dialect: Dialect;
  splitter: Splitter;
  records: string[][];
}

async function* batchesOf(text: TextFile, splitter: Splitter) {
  for await (const piece of text.pieces()) yield splitter.split(piece, false);
  yield splitter.split("", true);
}

/** In a text file, an empty column is only that: tables lie one under another. */
const isStacked = (records: string[][]) => topsOf(records).length > 1;

async function readHead(text: TextFile, skip = 0): Promise<{ start: string; whole: boolean }> {
  let [start, lines] = ["", 0];
  for await (const piece of text.pieces(PIECE)) {
    if (lines > HEAD_LINES + skip || start.length > MAX_RECORD) return { start, whole: false };
    start += piece;
    lines += piece.match(/\r*\n|\r/g)?.length ?? 0;
  }
  return { start, whole: true };
}

/** Runs of records from all over a large file, the last from its very end. Files are often sorted. */
async function probe({ path, bytes }: DataFile, dialect: Dialect): Promise<string[][][]> {
  const starts = Array.from({ length: PROBES }, (_, index) =>
    Math.floor(((bytes - PROBE_BYTES) * (index + 1)) / PROBES),
  );
  const runs = await Promise.all(starts.map((start) => readRange(path, Math.max(start, 0), PROBE_BYTES)));
  return runs.map((run, index) => {
    const text = run.toString().replace(/^.*[\r\n]*/, "");
    return new Splitter(dialect).split(index === PROBES - 1 ? text : text.slice(0, text.lastIndexOf("\n") + 1), true);
  });
}

/** A text file that is a table, several tables or a log. */
export async function delimitedParts(file: DataFile, task: Task): Promise<Part[]> {
  const { csv, member, mode, spare } = task;
  const text = new TextFile(file.path, csv.encoding);
  const { start, whole } = await readHead(text, csv.skip);
  if (start.trim() === "") throw new ToolError(`${file.shown} is empty.`);
  if ((start.slice(0, 1000).match(/[\0-\cH]/g)?.length ?? 0) > 3) {
    throw new ToolError(
      `${file.shown} is not text, nor a format that is read here.`,
      'If it is UTF-16 with no byte-order mark, pass csv={"encoding":"utf-16le"}.',
    );
  }
  if (member === undefined && isLog(file.shown, start, csv)) {
    if (mode === "quick") throw new Error(IRREGULAR);
    return [await logPart(text, mode === "peek" ? [start] : text.pieces(), spare)];
  }
  const dialect = await dialectOf(text, start, csv);
  const splitter = new Splitter(dialect);
  const records = splitter.split(start, whole);
  const isSheet = member !== undefined || (whole && csv.skip === undefined && isStacked(records));
  if (!isSheet) return [await tablePart(file, { text, start, whole, dialect, splitter, records }, task)];

  if (mode === "quick") throw new Error(IRREGULAR);
  if (file.bytes > MAX_SHEET_BYTES)
    throw new ToolError(`${file.shown} is too large to name a range of.`, "Pass csv's skip and footer.");
  const all: string[][] = [];
  for await (const batch of batchesOf(text, new Splitter(dialect))) for (const record of batch) all.push(record);
  const grid = new Grid(plainSheet("", all), { delimiter: dialect.delimiter });
  const parts = await sheetParts({ shown: file.shown, noun: "sheet", grids: [grid] }, task);
  return parts.map((part) => ({ ...part, delimiter: dialect.delimiter, notes: [...text.notes, ...part.notes] }));
}

/** DuckDB reads a regular file as it lies, and any other from a tidy copy. */
async function tablePart(file: DataFile, head: Head, { csv, mode, spare }: Task): Promise<Part> {
  const { text, start, whole, dialect, splitter, records } = head;
  const header = headerOf(records, csv);
  const width = header.names.length;
  const rows = records.slice(header.start);
  const probes = whole || !text.isPlain ? [] : await probe(file, dialect);
  const last = whole ? rows : (probes.at(-1) ?? []);
  const lastRows = withoutFooter(last, width, csv);
  const hasFooter = Boolean(csv.footer) || !last.slice(lastRows.length).every(isEmpty);
  // A probe cannot tell whether it starts inside quotes.
  const multiline = rows.some((row) => row.some((cell) => cell.includes("\n")));
  const sampled = whole ? lastRows : multiline ? rows : rows.concat(...probes.slice(0, -1), lastRows);
  const { delimiter } = dialect;
  // The head may reach down into the footer, and a probe up into the title.
  const sampleWithout = (footer: string[][]) =>
    byColumn(whole ? sampled : sampled.filter(isNoneOf([...records.slice(0, header.start), ...footer])), header);
  const layout = (): Note[] => [
    { text: delimiter === ONE_COLUMN ? "one column" : `separated by ${DELIMITER_NAMES[delimiter] ?? delimiter}` },
    ...text.notes,
    ...header.notes,
  ];

  const regular =
    text.isPlain &&
    !hasFooter &&
    // DuckDB drops a last row that outgrows its buffer, and says nothing.
    (whole ? start.length < MAX_DIRECT_ROW / 4 : last.length > 0) &&
    !header.padded &&
    splitter.strayQuotes === 0 &&
    delimiter.length === 1 &&
    delimiter !== " " &&
    // DuckDB counts the lines to skip in its own way.
    !records.slice(0, header.start).some((record) => record.some((cell) => /["\r\n]/.test(cell))) &&
    !/\r(?!\n)/.test(start) &&
    rows.every((row) => row.length === width);
  if ((mode === "direct" || mode === "quick") && regular) {
    const sql = readSql(file.path, {
      dialect,
      width,
      skip: header.start,
      longest: Math.min(file.bytes, MAX_DIRECT_ROW),
    });
    const path = literal(exactPath(file.path));
    const part = { sample: sampleWithout([]), delimiter };
    const seen = splitter.quotedCells > 0;
    return {
      ...part,
      sql,
      path,
      names: header.names,
      notes: layout(),
      async irregular(columns, live) {
        const quoted = seen || (!live && (await holdsQuote(file.path, dialect.quote)));
        return irregularTest({ ...part, header, quoted }, columns);
      },
      unquoted: !seen,
    };
  }

  if (mode === "quick") throw new Error(IRREGULAR);

  const all = new Splitter(dialect);
  const peek = mode === "peek" && !whole;
  const { names, notes, footer } = await tidy(peek ? [records] : batchesOf(text, all), {
    header,
    delimiter,
    csv: peek ? { ...csv, footer: 0 } : csv,
    to: spare,
  });
  if (all.strayQuotes > 0) {
    notes.push({
      warning: true,
      text: `${plural(all.strayQuotes, "cell")} with a stray quote, kept as written; if quotes mean nothing here, pass csv={"quote":""}`,
    });
  }
  const probed = probes.flat();
  const bytesPerRow = probed.reduce((sum, row) => sum + Buffer.byteLength(row.join(delimiter)) + 1, 0) / probed.length;
  const estimatedRows =
    multiline || splitter.quotedCells > 0 || probed.length === 0
      ? (file.bytes / Buffer.byteLength(start)) * records.length
      : file.bytes / bytesPerRow;
  return {
    sample: sampleWithout(peek ? last.slice(lastRows.length) : footer),
    delimiter,
    sql: tidySql(spare, width, text.zipped ? MAX_RECORD : file.bytes),
    path: literal(exactPath(spare)),
    names,
    kinds: new Map([[width, "verbatim"]]),
    notes: [...layout(), ...notes],
    estimatedRows: text.zipped ? undefined : estimatedRows / text.bytesPerLetter,
  };
}
