import { plural } from "@toolroll/core";
import type { Database } from "../engine/database.ts";
import { isNumeric, isTemporal } from "../engine/results.ts";
import { identifier } from "../sql/quote.ts";
import { isBreakdown } from "../typing/cells.ts";
import { cited, type Note } from "../typing/note.ts";
import { type Figures, findTotals } from "./find.ts";

/** The most columns of each kind that are weighed, and the most cells in all. */
const MAX = { measures: 12, labels: 6, dates: 2, cells: 6e6 };
const FLOAT_SCALE = 6;
/** A giant is this many times as large as all of a sample, but for a few others. */
const GIANT = { times: 10, others: 8 };
/** A sample's gaps break a chain of subtotals, so its first rows are also weighed alone. They must show several. */
const UNBROKEN = { rows: 300, totals: 3 };
const LABELS_CITED = 3;
const SAMPLED_AMOUNT = /^-?\d[\d., ]*$/;

interface Stored {
  name: string;
  /** Its SQL. */
  stored: string;
  type: string;
}

/** Rows to leave out, by their place from 0. */
export interface SetAside {
  rows: number[];
  notes: Note[];
}

const unitOf = (type: string) =>
  10 ** -Math.min(type === "DOUBLE" ? FLOAT_SCALE : Number(/,(\d+)/.exec(type)?.[1] ?? 0), FLOAT_SCALE);

async function figuresOf(from: string, columns: Stored[], rows: number, database: Database): Promise<Figures> {
  const share = Math.min(MAX.cells / rows / Math.min(columns.length, MAX.measures + MAX.labels + MAX.dates), 1);
  const some = (test: (type: string) => boolean, most: number) =>
    columns.filter(({ type }) => test(type)).slice(0, Math.ceil(most * share));
  const numeric = some(isNumeric, MAX.measures);
  const texts = numeric.length === 0 ? [] : some((type) => type === "VARCHAR", MAX.labels);
  const dated = numeric.length === 0 ? [] : some(isTemporal, MAX.dates);
  const selected = [
    ...numeric.map(({ stored }) => `coalesce(${stored}::DOUBLE, 'NaN')`),
    ...[...texts, ...dated].map(({ stored }) => `coalesce(trim(left(${stored}::VARCHAR, 100)), '')`),
  ];
  const cells = selected.length === 0 ? [] : await database.columns(`SELECT ${selected} FROM ${from}`);
  const next = (count: number) => cells.splice(0, count);
  return {
    rows,
    measures: next(numeric.length).map((values, at) => ({
      name: numeric[at]?.name ?? "",
      values: values.map((value) => (Number.isFinite(value) ? Number(value) : Number.NaN)),
      unit: unitOf(numeric[at]?.type ?? ""),
    })),
    labels: next(texts.length).map((values) => values.map(String)),
    dates: next(dated.length).map((values) => values.map(String)),
  };
}

/** Searches a typed table for its totals. With `drop`, those that could be chance are set aside too. */
export async function totalsOf(
  from: string,
  columns: Stored[],
  rows: number,
  drop: boolean,
  database: Database,
): Promise<SetAside> {
  if (rows > MAX.cells / 2) {
    const text = "may hold totals, which a sum would count twice, but has too many rows to search for them";
    return { rows: [], notes: [{ warning: true, text }] };
  }
  const figures = await figuresOf(from, columns, rows, database);
  const found = figures.measures.length > 0 ? findTotals(figures) : { rows: [], doubtful: [], doubtfulSubtotals: [] };
  const labelsOf = (row: number) => figures.labels.flatMap((cells) => cells[row] || []);
  const nameOf = (row: number) => cited(labelsOf(row).slice(0, 2).join(" ") || `row ${row + 1}`);
  const examplesOf = (rows: number[]) => {
    const names = [...new Set(rows.map(nameOf))];
    return `${names.slice(0, LABELS_CITED).join(", ")}${names.length > LABELS_CITED ? ", …" : ""}`;
  };
  const doubtful = [...found.doubtful, ...found.doubtfulSubtotals].map(({ row }) => row);
  const aside = drop ? [...new Set([...found.rows, ...doubtful])] : found.rows;

  const notes: Note[] = (drop ? [] : found.doubtful).flatMap(({ row, columns }) =>
    columns.map((column) => ({
      warning: true,
      column,
      kind: `total ${row}`,
      text: `kept ${nameOf(row)}, though its ${identifier(column)} is the sum of the other rows, which could be chance; if it is a total, pass csv={"totals":"drop"}`,
    })),
  );
  if (!drop && found.doubtfulSubtotals.length > 0) {
    const examples = examplesOf(found.doubtfulSubtotals.map(({ row }) => row));
    notes.push({
      warning: true,
      text: `kept rows that each equal the sum of those beside them (${examples}), which could be chance; if they are subtotals, pass csv={"totals":"drop"}`,
    });
  }
  if (aside.length > 0) {
    const kinds = aside.some((row) => labelsOf(row).some(isBreakdown)) ? "totals or parts" : "totals or subtotals";
    const what = `as ${aside.length === 1 ? "the total" : kinds} of other rows`;
    notes.unshift({
      warning: true,
      text: `set aside ${plural(aside.length, "row")} ${what} (${examplesOf(aside)}); to keep all, pass csv={"totals":"keep"}`,
    });
  }
  return { rows: aside, notes };
}

/** Near enough for a hint: a mark before one or two last digits is the decimal one. */
const roughly = (cell: string) =>
  SAMPLED_AMOUNT.test(cell) ? Number(cell.replace(/[., ](?!\d\d?$)/g, "").replace(",", ".")) : Number.NaN;

/** Whether a large file's sample, by column, gives cause to search all of it. */
export function suggestsTotals(sample: string[][]): boolean {
  const isAmounts = (cells: string[]) => cells.slice(0, 20).filter((cell) => SAMPLED_AMOUNT.test(cell)).length > 2;
  const measures = sample
    .filter(isAmounts)
    .slice(0, MAX.measures)
    .map((cells, index) => ({
      name: String(index),
      values: cells.map(roughly),
      unit: cells.some((cell) => /[.,]\d\d?$/.test(cell)) ? 0.01 : 1,
    }));
  // The total of more rows than the sample shows in one run is a giant.
  const hasGiant = measures.some(({ values }) => {
    const sizes = values.map((value) => Math.abs(value) || 0);
    const large = sizes.toSorted((a, b) => b - a)[GIANT.others] ?? 0;
    return [sizes[0], sizes.at(-1)].some((edge = 0) => edge > large * GIANT.times);
  });
  const labels = sample.filter((cells) => cells.some(isBreakdown));
  const countIn = (rows: number) =>
    findTotals({
      rows,
      measures: measures.map((measure) => ({ ...measure, values: measure.values.slice(0, rows) })),
      labels: labels.map((cells) => cells.slice(0, rows)),
      dates: [],
    }).rows.length;
  const rows = sample[0]?.length ?? 0;
  return hasGiant || countIn(rows) > 0 || countIn(Math.min(rows, UNBROKEN.rows)) >= UNBROKEN.totals;
}
