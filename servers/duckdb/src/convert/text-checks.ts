import { groupBy } from "@toolroll/core";
import type { Database } from "../engine/database.ts";
import { list, literal, matches } from "../sql/quote.ts";
import { MAY_BE_TOTAL, totalLabel } from "../totals/labels.ts";
import type { Column } from "../typing/column.ts";

/** Testing only a column's distinct cells is eight times as fast, but takes a scan of its own. */
const MANY_ROWS = 50_000;
const MAX_SCANS = 32;

type Text = { cell: string; column: Column };
export type TotalLabel = { column: string; label: string };
type Copy = { parquet: string; rows: number };

const oddPattern = ({ unseen }: Column) => [MAY_BE_TOTAL, ...unseen.patterns].join("|");

/** Holds for a cell of text that may deserve a warning which the sample did not raise. */
export const oddTextSql = (cell: string, { unseen: { patterns, suspect } }: Column) =>
  patterns.length === 0 ? "false" : `CASE WHEN ${suspect(cell)} THEN ${matches(cell, patterns.join("|"))} END`;

/** The columns that hold such a cell, or the label of a total. */
async function withOddCells(texts: Text[], { parquet, rows }: Copy, database: Database): Promise<Text[]> {
  if (texts.length === 0) return [];
  const apart = rows < MANY_ROWS ? [] : texts.filter(({ column }) => column.repeats).slice(0, MAX_SCANS);
  // A WHERE would be moved below the DISTINCT.
  const alone = apart.map(
    ({ cell, column }) =>
      `SELECT ${literal(cell)} FROM (SELECT DISTINCT ${cell} FROM ${parquet}) HAVING bool_or(${matches(cell, oddPattern(column))})`,
  );
  // Each mention of a pattern costs 2 ms to compile, so columns share one.
  const others = texts.filter((text) => !apart.includes(text));
  const together = [...groupBy(others, ({ column }) => oddPattern(column))].map(([pattern, group]) => {
    const cells = group.map(({ cell }) => cell);
    return `SELECT name FROM (SELECT unnest(${list(cells)}) AS name, unnest([${cells}]) AS cell FROM ${parquet})
      WHERE ${matches("cell", pattern)}`;
  });
  const found = (await database.rows(`SELECT DISTINCT * FROM (${[...alone, ...together].join(" UNION ALL ")})`)).flat();
  return texts.filter(({ cell }) => found.includes(cell));
}

/** Shows each column of text such cells in its copy, and returns the labels of totals among them. */
export async function checkTexts(texts: Text[], copy: Copy, database: Database): Promise<TotalLabel[]> {
  const { parquet } = copy;
  const labels: TotalLabel[] = [];
  for (const { cell, column } of await withOddCells(texts, copy, database)) {
    for (const pattern of column.unseen.patterns) {
      const rows = await database.rows(
        `SELECT ${cell} FROM ${parquet} WHERE ${matches(cell, pattern)} ORDER BY length(${cell}), ${cell} LIMIT 1`,
      );
      column.see(rows.flatMap(([odd]) => odd ?? []));
    }
    const label = await totalLabel(cell, parquet, database);
    if (label) labels.push({ column: column.name, label });
  }
  return labels;
}
