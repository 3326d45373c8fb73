import { isValue } from "../typing/cells.ts";
import type { CsvOptions } from "../typing/csv-options.ts";
import { hasDoubleQuotes, hasSingleQuotes, wrapsFirstLine } from "./quotes.ts";
import { type Dialect, filled, Splitter } from "./records.ts";
import type { TextFile } from "./text.ts";

/** Stands for "no delimiter": the ASCII unit separator, which text does not hold. */
export const ONE_COLUMN = "\x1f";

/** A comma is the likeliest to be there by chance, in a number or a sentence. */
const HEAD_START: Record<string, number> = { "\t": 0.15, ";": 0.1, "|": 0.05, ",": 0 };
const LINES_WEIGHED = 200;
const ROWS_SEARCHED = 10;

function mode(numbers: number[]): number {
  const counts = new Map<number, number>();
  for (const number of numbers) counts.set(number, (counts.get(number) ?? 0) + 1);
  return [...counts].sort(([a, timesA], [b, timesB]) => timesB - timesA || b - a)[0]?.[0] ?? 0;
}

interface Split {
  dialect: Dialect;
  records: string[][];
  strays: number;
}

/** The quoting that leaves the fewest stray quotes. */
function splitWith(delimiter: string, text: string, quote?: string): Split {
  const mark = quote ?? (hasSingleQuotes(delimiter, text) ? "'" : '"');
  const attempt = (escaping: string) => {
    const dialect = { delimiter, quote: mark, escape: escaping };
    const splitter = new Splitter(dialect);
    return { dialect, records: splitter.split(text, true), strays: splitter.strayQuotes };
  };
  const doubled = attempt(mark);
  const slashed = doubled.strays > 0 && text.includes(`\\${mark}`) ? attempt("\\") : doubled;
  return slashed.strays < doubled.strays ? slashed : doubled;
}

/** How much the records look like a table: even rows of whole values, under a header at the top. */
function score({ records: all, strays }: Split): number {
  const records = all.filter(
    (record) => filled(record).length > 0 && !(record.length === 1 && record[0]?.startsWith("#")),
  );
  const top = records.findIndex((record) => record.length > 1);
  const body = records.slice(top);
  const width = mode(body.filter((record) => record.length > 1).map((record) => record.length));
  const split = body.filter((record) => record.length > 1).length;
  // A few commas in a list of names do not make a table.
  if (top < 0 || (top > 0 && (split < 2 || split < body.length * 0.7 || top > Math.max(split * 3, 10)))) return 0;
  const start = records.findIndex((record) => record.length === width);
  const even = records.filter((record) => record.length === width).length / records.length;
  // Split at its decimal comma, `a;b;123,45` would pass for a row of names.
  const named = !records[start]?.some((cell) => isValue(cell) || /[;|\t].*\d$|^\d+[;|\t]/.test(cell));
  const followed = (records[start + 1]?.length ?? width) === width;
  const cells = body.slice(0, ROWS_SEARCHED).flatMap(filled);
  const unsplit = cells.filter((cell) => /[;|\t]/.test(cell)).length / Math.max(cells.length, 1);
  const merits = [top === 0, named, followed].filter(Boolean).length;
  return Math.max(1 + even + merits * 0.3 - unsplit * 0.3 - Math.min(strays / records.length, 1), 0.01);
}

const textOf = (lines: string[], csv: CsvOptions) => `${lines.slice(csv.skip).join("\n")}\n`;

function likeliestDialect(lines: string[], csv: CsvOptions): Dialect {
  const text = textOf(lines, csv);
  const declared = csv.delimiter?.replace(/^(\\t|tab)$/i, "\t") ?? /^"?sep=(.)"?[,;\t]*$/i.exec(lines[0] ?? "")?.[1];
  if (declared) return splitWith(declared, text, csv.quote).dialect;

  // `prix`, then `1,50`: one column, with decimal commas.
  const [first = "", ...others] = lines.slice(csv.skip).filter((line) => line.trim() !== "");
  const oneColumn = !first.includes(",") && others.filter(isValue).length > others.length * 0.8;
  const [best] = Object.entries(HEAD_START)
    .filter(([delimiter]) => text.includes(delimiter) && !(oneColumn && delimiter === ","))
    .map(([delimiter, lead]) => {
      const split = splitWith(delimiter, text, csv.quote);
      const points = score(split);
      return { dialect: split.dialect, points: points && points + lead };
    })
    .sort((a, b) => b.points - a.points);
  if (best?.points) return best.dialect;

  const spaced = splitWith(" ", text, csv.quote);
  const [header = [], ...rows] = spaced.records.filter((record) => filled(record).length > 0);
  const isTable =
    !oneColumn && header.length > 1 && rows.length > 1 && rows.every((row) => row.length === header.length);
  const hasValues = header.some((_, index) => rows.every((row) => isValue(row[index] ?? "")));
  return isTable && hasValues ? spaced.dialect : splitWith(ONE_COLUMN, text, csv.quote).dialect;
}

/** Chooses the delimiter and the quoting from the `start` of a file. */
export async function dialectOf(file: TextFile, start: string, csv: CsvOptions): Promise<Dialect> {
  const lines = start.split(/\r*\n|\r/, LINES_WEIGHED + (csv.skip ?? 0));
  const dialect = likeliestDialect(lines, csv);
  if (dialect.quote !== "'" || csv.quote || wrapsFirstLine(textOf(lines, csv))) return dialect;
  // Banks put apostrophes around codes, and double quotes around the rare cell that needs them.
  for await (const piece of file.pieces())
    if (hasDoubleQuotes(dialect.delimiter, piece)) return likeliestDialect(lines, { ...csv, quote: '"' });
  return dialect;
}
