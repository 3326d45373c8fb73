import type { Header } from "../layout/header.ts";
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
  ];
}
