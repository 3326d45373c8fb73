import type { Database } from "../engine/database.ts";
import type { Note } from "../note.ts";
import { matches } from "../sql/quote.ts";
import type { Column } from "../typing/column.ts";
import { MAY_BE_TOTAL, subtotalNote } from "../typing/subtotals.ts";

const oddPattern = ({ unseen }: Column) => [MAY_BE_TOTAL, ...unseen.patterns].join("|");

/** Holds for a cell of text that may deserve a warning which the sample did not raise. */
export const oddTextSql = (cell: string, column: Column) =>
  `CASE WHEN ${column.unseen.suspect(cell)} THEN ${matches(cell, oddPattern(column))} END`;

/** Shows each column of text such cells in its copy, and reports subtotals. */
export async function checkTexts(texts: { cell: string; column: Column }[], parquet: string, database: Database) {
  const notes: Note[] = [];
  if (texts.length === 0) return notes;
  // A lone pattern runs on a column's dictionary, rather than on each row.
  const tests = texts.map(({ cell, column }) => `bool_or(${matches(cell, oddPattern(column))})`);
  const [found = []] = await database.rows(`SELECT ${tests} FROM ${parquet}`);
  for (const { cell, column } of texts.filter((_, at) => found[at] === "true")) {
    for (const pattern of column.unseen.patterns) {
      const rows = await database.rows(
        `SELECT ${cell} FROM ${parquet} WHERE ${matches(cell, pattern)} ORDER BY length(${cell}), ${cell} LIMIT 1`,
      );
      column.see(rows.flatMap(([odd]) => odd ?? []));
    }
    notes.push(...(await subtotalNote(column.name, cell, parquet, database)));
  }
  return notes;
}
