import { formatCount, plural, ToolError } from "@toolroll/core";
import { isBlank, isMissing, isValue } from "../typing/cells.ts";
import type { CsvOptions } from "../typing/csv-options.ts";
import { cited, type Note } from "../typing/note.ts";
import { filled, isEmpty, span } from "./records.ts";

/** Where a table starts, and what its columns are called. */
export interface Header {
  names: string[];
  /** The header as written, unless the file has none. */
  cells?: string[];
  /** How many records come before the first row. */
  start: number;
  /** How many rows of the file come before those records. */
  offset: number;
  /** How many cells most rows have, with empty ones at their end. */
  usualLength: number;
  /** Cells are padded with spaces, which are not part of them. */
  padded: boolean;
  notes: Note[];
}

export const MAX_COLUMNS = 2000;

const PROSE_ROWS = 6;
const MAX_HEADER_ROWS = 3;
const ROWS_WEIGHED = 100;
const isComment = (record: string[]) =>
  /^(# |#$|#[^,]{20}|\/\/|"?sep=)/i.test(record[0] ?? "") && !/^# of /i.test(record[0] ?? "");
export const isNames = (record: string[]) => !record.some(isValue);

/** Notes may be strewn over a table's width. Its header then has no gaps, as they do, and stands above values. */
function endsProse(records: string[][], from: number, at: number): boolean {
  const record = records[at] ?? [];
  const hasGaps = (note: string[]) => filled(note).length < filled(record).length && isNames(note);
  return (
    at > from + 1 &&
    records.slice(from, at).every(hasGaps) &&
    isNames(record) &&
    namesAboveValues(record, records.slice(at + 1, at + 4)) > 1
  );
}

/** Whether most cells of `record` are numbers where those of `row` are, and words where they are words. */
function isLike(record: string[], row: string[]): boolean {
  const differs = (cell: string, at: number) =>
    !isMissing(cell) && !isMissing(row[at] ?? "") && isValue(cell) !== isValue(row[at] ?? "");
  return record.filter(differs).length < filled(record).length / 2;
}

/** A header may leave the last columns unnamed. It then stands above the first `full` row, and above any like it that end early. */
function narrowHeaderOf(records: string[][], full: number, width: number): number | undefined {
  const [row = [], ...rows] = records.slice(full, full + ROWS_WEIGHED);
  if (isNames(row)) return undefined;
  const isData = (record: string[]) => !isNames(record) || filled(record).some(isMissing);
  const isShortRow = (record: string[]) => filled(record).length > 1 && isData(record) && isLike(record, row);
  const above = records.slice(0, full).findLastIndex((record) => filled(record).length > 1 && !isShortRow(record));
  const header = records[above] ?? [];
  if (!isNames(header) || filled(header).length <= Math.max(1, width / 2 - 1)) return undefined;
  const between = records.slice(above + 1, full);
  if (between.every(isEmpty)) return above;
  // Titles such as `Report,Sales` and `Year,2024` look the same, but are narrow or have a header under them.
  const isTable = between.some(isShortRow) && filled(header).length > width / 2 && hasHeader(row, rows) === "no";
  return isTable ? above : undefined;
}

/** The first record as wide as the table. Titles and "Exported: …" lines are narrower, or stand apart. */
function topOf(records: string[][]): number {
  const usable = records.map((record, index) =>
    isComment(record) && span(record) !== span(records[index + 1] ?? []) ? [] : record,
  );
  const spans = usable
    .filter((record) => filled(record).length > 1)
    .map(span)
    .sort((a, b) => a - b);
  const width = spans[Math.floor(spans.length / 2)];
  const first = usable.findIndex((record) => !isEmpty(record));
  if (!width) {
    // One column: a title stands apart from it.
    const next = usable.findIndex((record, index) => index > first && !isEmpty(record));
    const isTitle = next > first + 1 && isNames(usable[next] ?? []) && (usable[next + 1] ?? []).some(isValue);
    return isTitle ? next : Math.max(first, 0);
  }
  const isFull = (record: string[]) =>
    span(record) >= width && filled(record).length >= Math.min(width - 1, span(record) * 0.6);
  const full = usable.findIndex(isFull);
  if (full < 0) return first;
  const underProse = usable.findIndex(
    (_, index) => index > full && index <= full + PROSE_ROWS && endsProse(usable, full, index),
  );
  if (underProse > 0) return underProse;
  const narrow = narrowHeaderOf(usable, full, width);
  if (narrow !== undefined) return narrow;

  // Labels that span columns, above a name for each.
  const [labels = [], second = [], third = []] = usable.slice(full);
  const sharesName = second.some((cell, at) => !isBlank(cell) && cell === labels[at] && cell !== third[at]);
  const isNamedBelow = (cell: string, at: number) =>
    at > 0 && isBlank(labels[at] ?? "x") && !isMissing(cell) && (isValue(third[at] ?? "") || sharesName);
  if (isNames(second) && second.some(isNamedBelow)) return full + 1;

  // A title may have as many cells as the table, as `Sales,2024` has. The names under it then stand above values.
  const rest = usable.slice(full + 2, full + 2 + ROWS_WEIGHED);
  const mayBeTitle = width <= 3 && !isNames(labels) && (span(labels) > width || namesAboveValues(labels, rest) === 0);
  if (mayBeTitle && filled(second).length === width && isNames(second) && namesAboveValues(second, rest) > 0)
    return full + 1;

  const isLabel = (record: string[]) => filled(record).length < 2 || /[:：]\s*$/.test(record[0] ?? "");
  const later = usable.findIndex((record, index) => {
    if (index <= full || index > full + 10 || !isFull(record) || !isNames(record) || isLabel(record)) return false;
    const before = usable.slice(full, index);
    const apart = isEmpty(before.at(-1) ?? []) && before.every((line) => span(line) <= 2 || span(line) < span(record));
    const typed = record.some((cell, at) => !isMissing(cell) && isValue(usable[index + 1]?.[at] ?? ""));
    return before.every(isLabel) || (apart && typed && String(record) !== String(usable[full]));
  });
  return later < 0 ? full : later;
}

const cellsIn = (rows: string[][], column: number) =>
  rows.map((row) => row[column] ?? "").filter((cell) => !isMissing(cell));

/** How many of a record's cells are words above nothing but numbers or dates. */
export function namesAboveValues(top: string[], rows: string[][]): number {
  const isValues = (cells: string[]) => cells.length > 0 && cells.every(isValue);
  return top.filter((cell, index) => !isMissing(cell) && !isValue(cell) && isValues(cellsIn(rows, index))).length;
}

/** Addresses and long codes, which nobody names a column by. */
const DATA_SHAPES = [
  /^[^\s@]+@[^\s@]+\.\w+$/,
  /^https?:\/\/\S+$/,
  /^\d+(\.\d+){3}$/,
  /^[a-z]{0,4}[-_]?\d{3}[\w-]*$/i,
  /^[\da-f-]{24,}$/i,
];

const isOneOf = (cell: string, others: string[]) =>
  others.length > 0 && DATA_SHAPES.some((shape) => shape.test(cell) && others.every((other) => shape.test(other)));

const isRepeated = (top: string[], rows: string[][]) => rows.some((row) => String(row) === String(top));

/** A name above numbers proves a header, and a number above numbers a row; years and dates may be either. */
export function hasHeader(top: string[], rows: string[][]): "yes" | "no" | "probably" {
  const below = (index: number) => cellsIn(rows, index);
  const isLikeRows = () => top.some((cell, index) => isOneOf(cell, below(index))) && !isRepeated(top, rows);
  if ((isNames(top) && !isLikeRows()) || namesAboveValues(top, rows) > 0) return "yes";
  if (isNames(top)) return "no";
  const isPeriod = (cell: string) => /^\s*((19|20)\d\d|\d+[-/.]\d+[-/.]\d+)\s*$/.test(cell);
  const named = top.every((cell, index) => !isValue(cell) || (isPeriod(cell) && !below(index).every(isPeriod)));
  const counted =
    top.filter(isValue).length > 2 &&
    top.filter(isValue).every((cell, index, all) => Number(cell) === Number(all[0]) + index);
  return named ? "yes" : counted && !isValue(top[0] ?? "") ? "probably" : "no";
}

/** A second header row, such as `kg` or `(in $)`, above columns of numbers alone. */
function isUnits([first = [], ...rows]: string[][]): boolean {
  const isUnit = (cell: string) => /^\s*([([].*[)\]]|\S{1,5})\s*$/.test(cell) && !isValue(cell);
  const isNumeric = (index: number) => rows.every((row) => isValue(row[index] ?? "") || isMissing(row[index] ?? ""));
  const units = [...first.keys()].filter((index) => !isMissing(first[index] ?? ""));
  return (
    first.length > 1 &&
    rows.length > 1 &&
    units.length > 0 &&
    units.every((index) => isUnit(first[index] ?? "") && isNumeric(index))
  );
}

/** How many rows under a header belong to it: its units, or longer names, above several columns of numbers. */
function furtherHeaderRows(rows: string[][]): number {
  for (let count = MAX_HEADER_ROWS; count > 0; count--) {
    const body = rows.slice(count);
    const isNamed = (row: string[]) => body.length > 2 && namesAboveValues(row, body) >= Math.max(3, row.length * 0.7);
    if (isNamed(rows[count - 1] ?? []) && rows.slice(0, count).every(isNamed)) return count;
  }
  return Number(isUnits(rows));
}

export const unnamed = (index: number) => `column${index + 1}`;

export function checkWidth(columns: number): void {
  if (columns > MAX_COLUMNS)
    throw new ToolError(
      `The table has ${plural(columns, "column")}; at most ${formatCount(MAX_COLUMNS)} are typed.`,
      "DuckDB's own readers take more, as in read_csv('…', header = true).",
    );
}

/** SQL ignores letter case, so `id` and `ID` need telling apart. */
export function distinctNames(names: string[]): string[] {
  const written = new Set(names.map((name) => name.toLowerCase()));
  const taken = new Set<string>();
  return names.map((name) => {
    let free = name;
    for (let n = 2; taken.has(free.toLowerCase()) || (free !== name && written.has(free.toLowerCase())); n++)
      free = `${name}_${n}`;
    taken.add(free.toLowerCase());
    return free;
  });
}

/** In a header of two rows, a name that is blank or repeated takes the label of its group from the row above. */
function withGroups(cells: string[], above: string[]): string[] {
  const isTitle = filled(above).length < 2 || /[:：]\s*$/.test(filled(above)[0] ?? "");
  if (isTitle) return cells;
  let group = "";
  const grouped = cells.map((cell, index) => {
    const label = above[index]?.trim() ?? "";
    group = label || group;
    if (isBlank(cell)) return label;
    return cells.indexOf(cell) === cells.lastIndexOf(cell) ? cell : `${group} ${cell.trim()}`;
  });
  // Labels that tell no names apart are a title.
  return new Set(filled(grouped)).size > new Set(filled(cells)).size ? grouped : cells;
}

const median = (numbers: number[]) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1] ?? 0;

export function headerOf(records: string[][], csv: CsvOptions, offset = 0): Header {
  const top =
    csv.skip === undefined
      ? topOf(records.slice(0, ROWS_WEIGHED * 2))
      : csv.skip +
        Math.max(
          records.slice(csv.skip).findIndex((record) => !isEmpty(record)),
          0,
        );
  const cells = records[top] ?? [];
  checkWidth(cells.length);
  const rows = records.slice(top + 1, top + 1 + ROWS_WEIGHED).filter((record) => !isEmpty(record));
  const verdict = csv.header === undefined ? hasHeader(cells, rows) : csv.header ? "yes" : "no";
  const notes: Note[] = [];
  const warn = (text: string) => notes.push({ text, warning: true });

  const titles = records.slice(0, top).filter((record) => !isEmpty(record) && !/^"?sep=/i.test(record[0] ?? ""));
  if (titles[0] && csv.skip === undefined) {
    const text = `skipped ${plural(titles.length, "line")} above the table (${cited(filled(titles[0]).join(" "))}); csv.skip overrides this`;
    notes.push({ text, warning: true, kind: "title" });
  }
  if (verdict === "probably") warn('the first row is taken as the header; if it is data, pass csv={"header":false}');
  if (verdict === "no" && csv.header === undefined)
    warn('no header found; if the first row is one, pass csv={"header":true}');

  const mayGoOn = verdict === "yes" && csv.header === undefined && records[top + 1] === rows[0];
  const units = mayGoOn ? furtherHeaderRows(rows) : 0;
  if (units > 0)
    warn(
      `skipped ${units === 1 ? "a row" : `${units} rows`} of units or names (${cited(filled(rows[0] ?? []).join(" "))}); to keep it, pass csv={"header":true}`,
    );

  const width = Math.max(cells.length, median(rows.map(span)));
  const named = verdict !== "no";
  if (named && width > cells.length) {
    warn(
      `the header has ${plural(cells.length, "name")} and most rows ${width} cells, so values may be under the wrong name or split at a separator`,
    );
  }
  const labels = named ? withGroups(cells, (csv.skip === undefined && records[top - 1]) || []) : [];
  const names = Array.from({ length: width }, (_, index) => {
    const cell = labels[index] ?? "";
    return isBlank(cell)
      ? unnamed(index)
      : cell
          .replace(/\s*[\r\n]\s*|\u00a0/g, " ")
          .replaceAll("\0", "")
          .trim()
          .normalize();
  });
  const isPadded = (record: string[]) => filled(record.slice(1)).every((cell) => cell !== cell.trim());
  const padded =
    width > 1 &&
    rows.some((row) => filled(row.slice(1)).length > 0) &&
    [cells, ...rows].filter(isPadded).length > (rows.length + 1) * 0.5 &&
    cells.some((cell) => cell !== cell.trim());
  if (padded) notes.push({ text: "spaces around cells are dropped" });
  return {
    names: distinctNames(names),
    cells: named ? cells : undefined,
    start: top + Number(named) + units,
    offset,
    usualLength: median(rows.map(({ length }) => length)),
    padded,
    notes,
  };
}
