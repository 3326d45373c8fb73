import { type Cell, Table } from "@toolroll/core";
import { readRange, type SavedTable } from "@toolroll/core/scratch";

/** How much is read beyond what an answer can hold, so that a long first row can still be shown in part. */
const SPARE_BYTES = 2 ** 20;

/** The whole rows at the start of what `COPY` wrote as CSV. */
function* rowsIn(csv: string): Generator<Cell[]> {
  let row: Cell[] = [];
  for (const [, quoted, bare, end] of csv.matchAll(/(?:"([^"]*(?:""[^"]*)*)"|([^",\n]*))([,\n])/gy)) {
    row.push(quoted?.replaceAll('""', '"') ?? (bare || null));
    if (end === ",") continue;
    yield row;
    row = [];
  }
}

/** Read from the saved table itself: to run the query again could give other rows. */
export async function firstRows({ file, columns }: SavedTable, maxRows: number, budget: number): Promise<string> {
  const names = columns.map(({ name }) => name);
  const table = new Table(names, { budget, maxRows, resumable: false });
  const start = await readRange(file, 0, budget * 4 + SPARE_BYTES);
  for (const row of rowsIn(start.toString())) if (!table.add(row) || table.rowCount === maxRows) break;
  return table.rowCount > 0 ? table.toString() : "[the first row is too long to show]";
}
