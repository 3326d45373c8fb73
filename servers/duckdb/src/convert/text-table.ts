import { formatBytes, ToolError } from "@toolroll/core";
import { readRange } from "@toolroll/core/scratch";
import type { Header } from "../layout/header.ts";
import { type Dialect, MAX_RECORD } from "../layout/records.ts";
import { TIDY_DIALECT } from "../layout/tidy.ts";
import { literal, pathList } from "../sql/quote.ts";

const LINE_SLACK = 2 ** 16;
const [QUOTE, NEWLINE] = Buffer.from('"\n');

interface Layout {
  dialect: Dialect;
  width: number;
  skip?: number;
  /** No record is longer, in bytes. */
  longest: number;
  /** `""` is an empty string, and not NULL. */
  keepsEmpty?: boolean;
  /** Left to itself, DuckDB goes by the first line break, even one inside quotes. */
  endsWithLineFeeds?: boolean;
}

/** A regular file as a table of text, whose columns are `c0`, `c1` and so on. */
export function readSql(path: string, layout: Layout): string {
  const { dialect, width, skip = 0, longest, keepsEmpty = false, endsWithLineFeeds } = layout;
  const columns = Array.from({ length: width }, (_, index) => `c${index}: 'VARCHAR'`);
  // Rounded, so that files of about one size can share a scan.
  const line = 4 ** Math.ceil(Math.log2(longest + LINE_SLACK) / 2);
  return `read_csv(${pathList([path])}, auto_detect = false, header = false, skip = ${skip}, columns = {${columns}},
    delim = ${literal(dialect.delimiter)}, quote = ${literal(dialect.quote)}, escape = ${literal(dialect.escape)},
    compression = 'none', strict_mode = true, hive_partitioning = false, allow_quoted_nulls = ${!keepsEmpty},
    max_line_size = ${line}, buffer_size = ${line * 2}${endsWithLineFeeds ? ", new_line = '\\n'" : ""})`;
}

/** A tidy copy has one column more than its header, for the surplus. */
export const tidySql = (path: string, width: number, bytes: number) =>
  readSql(path, {
    dialect: TIDY_DIALECT,
    width: width + 1,
    longest: Math.min(MAX_RECORD, bytes * 4 + width),
    endsWithLineFeeds: true,
  });

/** Rows as PostgreSQL's `COPY` writes CSV. */
export const copiedSql = (path: string, width: number, bytes: number) =>
  readSql(path, {
    dialect: { ...TIDY_DIALECT, delimiter: "," },
    width,
    longest: Math.min(MAX_RECORD, bytes),
    keepsEmpty: true,
    endsWithLineFeeds: true,
  });

export const copiedCell = (text: string) => `"${text.replaceAll('"', '""')}"`;

/** DuckDB would drop a last row that outgrows its buffer, and say nothing. */
const tooLong = () => new ToolError(`A row is over ${formatBytes(MAX_RECORD)} long.`);

export function copiedRow(cells: string[]): string {
  const row = `${cells}\n`;
  if (row.length > MAX_RECORD / 4 && Buffer.byteLength(row) > MAX_RECORD) throw tooLong();
  return row;
}

/** For rows that another server has copied. The file ends outside quotes, so its last row is found backwards. */
export async function checkLastRow(path: string, bytes: number): Promise<void> {
  if (bytes <= MAX_RECORD) return;
  const tail = await readRange(path, bytes - MAX_RECORD - 1, MAX_RECORD);
  let isQuoted = false;
  for (let at = tail.length - 1; at >= 0; at--) {
    if (tail[at] === QUOTE) isQuoted = !isQuoted;
    if (tail[at] === NEWLINE && !isQuoted) return;
  }
  throw tooLong();
}

export function byColumn(rows: string[][], { names, padded, cells }: Header): string[][] {
  const isRepeat = (row: string[]) => cells?.every((cell, index) => cell === row[index]);
  const whole = rows.filter((row) => row.length === names.length && !isRepeat(row));
  return names.map((_, index) => whole.map((row) => (padded ? row[index]?.trim() : row[index]) ?? ""));
}
