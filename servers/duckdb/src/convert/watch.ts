import type { Header } from "../layout/header.ts";
import { JOINT, SPLIT_QUOTES } from "../layout/records.ts";
import { literal } from "../sql/quote.ts";

/** A file that DuckDB reads as it lies, by its sample. */
interface Watched {
  header: Header;
  sample: string[][];
  delimiter: string;
  quoted: boolean;
}

/** Quotes in any column, used or not, may enclose other rows. */
function enclosedRows({ sample, delimiter, quoted }: Watched): string[] {
  const count = (cell: string, text: string) => `(strlen(${cell}) - strlen(replace(${cell}, ${literal(text)}, '')))`;
  const holdsRows = (cell: string) =>
    `(contains(${cell}, '\n') AND ${count(cell, delimiter)} = ${count(cell, "\n")} * ${sample.length - 1})`;
  return quoted && sample.length > 1 ? sample.map((_, index) => holdsRows(`c${index}`)) : [];
}

/** Quotes that are left in cells may be those of one that lost its separator. */
function splitQuotes({ sample, quoted }: Watched): string[] {
  if (!quoted || sample.length < 2) return [];
  const cells = sample.map((_, index) => `c${index}`);
  const hasQuoteAtEdge = cells.map((cell) => `prefix(${cell}, '"') OR suffix(${cell}, '"')`).join(" OR ");
  const record = `concat_ws(${literal(JOINT)}, ${cells})`;
  return [`CASE WHEN ${hasQuoteAtEdge} THEN regexp_matches(${record}, ${literal(SPLIT_QUOTES)}) ELSE false END`];
}

/** Conditions for the rows that parse without an error and yet need a closer look, if only `columns` are read. */
export function irregularTest(file: Watched, columns: number[]): string[] {
  const counts = file.sample.map((column) => column.filter((cell) => cell !== "").length);
  const most = Math.max(...counts);
  const fullest = columns.find((index) => counts[index] === most) ?? counts.indexOf(most);
  const name = file.header.cells?.[fullest];
  return [
    `coalesce(${[...new Set([fullest, ...columns])].map((index) => `c${index}`)}, ' ') < '!'`,
    ...(name ? [`c${fullest} = ${literal(name)}`] : []),
    ...enclosedRows(file),
    ...splitQuotes(file),
  ];
}
