import { plural, ToolError } from "@toolroll/core";
import { sizeOf } from "@toolroll/core/scratch";
import { type Range, rangeName } from "@toolroll/documents/workbook/range";
import type { Cell } from "@toolroll/documents/workbook/read";
import { byColumn, tidySql } from "../convert/text-table.ts";
import { withoutFooter } from "../layout/footer.ts";
import { checkWidth, type Header, headerOf } from "../layout/header.ts";
import { isEmpty } from "../layout/records.ts";
import { cellsIn } from "../layout/tables.ts";
import { tidy } from "../layout/tidy.ts";
import type { Part, Task } from "../sources/source.ts";
import { identifier } from "../sql/quote.ts";
import type { CellKind } from "../typing/cells.ts";
import type { CsvOptions } from "../typing/csv-options.ts";
import { type Note, someOf } from "../typing/note.ts";
import { type Book, type Choice, choose, contentsOf, placeOf } from "./choose.ts";

const SAMPLE_ROWS = 1000;

/** What a column's cells say of themselves. Beside text such as `1,5`, its numbers get a decimal comma too. */
function kindOf(cells: (Cell | undefined)[], rows: string[][], column: number): CellKind | undefined {
  if (cells.some((cell) => cell?.type === "duration")) return "duration";
  const fractions = rows.filter((row, at) => cells[at]?.type === "number" && row[column]?.includes("."));
  if (fractions.length === 0) return undefined;
  if (!rows.some((row) => /^-?[\d. ]+,\d\d?$/.test(row[column] ?? ""))) return "number";
  for (const row of fractions) row[column] = row[column]?.replace(".", ",") ?? "";
  return undefined;
}

/** What the sheet's reader sees and a table cannot hold. `body` is the range under the header. */
function notesOnLooks({ grid }: Choice, body: Range, { names }: Header): Note[] {
  const isInBody = (row: number) => row >= body.top && row <= body.bottom;
  const hidden = grid.sheet.hiddenRows.filter((row) => isInBody(row) && !isEmpty(grid.records[row] ?? []));
  const merged = new Map(
    grid.mergedAmounts.filter(({ top }) => isInBody(top)).map((merge) => [names[merge.left - body.left], merge]),
  );
  const hiddenColumns = grid.sheet.hiddenColumns.flatMap((column) => names[column - body.left] ?? []);
  const notes: Note[] = [];
  if (hidden.length > 0) {
    const places = someOf(hidden.map((row) => String(row + 1)));
    notes.push({
      warning: true,
      text: `includes ${plural(hidden.length, "row")} hidden or filtered out in the sheet (row ${places})`,
    });
  }
  if (hiddenColumns.length > 0) notes.push({ text: `hidden in the sheet: ${someOf(hiddenColumns)}` });
  for (const [column, merge] of merged) {
    if (column === undefined) continue;
    const text = `${identifier(column)} has numbers merged over rows, such as ${rangeName(merge)}: each is in its first row only, and counts once`;
    notes.push({ warning: true, column, kind: "merged", text });
  }
  return notes;
}

async function partOf(choice: Choice, csv: CsvOptions, to: string): Promise<Part | undefined> {
  const { grid, range, constants } = choice;
  checkWidth(range.right - range.left + 1);
  const records = cellsIn(grid.records, range);
  if (records.every(isEmpty)) return undefined;
  const header = headerOf(records, csv, range.top);
  const body = { ...range, top: range.top + header.start };
  const rows = withoutFooter(records.slice(header.start), header.names.length, csv);
  const stored = grid.sheet.rows.slice(body.top, body.top + rows.length);
  const kinds: Part["kinds"] = new Map();
  for (const column of header.names.keys()) {
    const kind = kindOf(
      stored.map((row) => row[range.left + column]),
      rows,
      column,
    );
    if (kind) kinds.set(column, kind);
  }
  const { delimiter } = grid.about;
  // In a text file, a row that ends early may have lost a separator.
  const unpadded = (record: string[], at: number) =>
    record.slice(0, Math.max((grid.records[range.top + at]?.length ?? 0) - range.left, 0));
  const written = delimiter ? records.map(unpadded) : records;
  const { names, notes } = await tidy([written], { header, delimiter: delimiter ?? " ", csv, to });
  return {
    sql: tidySql(to, header.names.length, await sizeOf(to)),
    names,
    sample: byColumn(written.slice(header.start, header.start + Math.min(rows.length, SAMPLE_ROWS)), header),
    kinds,
    constants,
    place: placeOf(grid, range),
    notes: [
      ...(constants.section ? header.notes.filter(({ kind }) => kind !== "title") : header.notes),
      ...notes,
      ...notesOnLooks(choice, body, header),
    ],
  };
}

/** The tables of a book that `member` names. */
export async function sheetParts(book: Book, { member, csv, spare }: Task): Promise<Part[]> {
  const { choices, notes } = choose(book, member, csv);
  const parts: Part[] = [];
  for (const [at, choice] of choices.entries()) {
    const part = await partOf(choice, csv, `${spare}-${at}`);
    if (part) parts.push({ ...part, notes: [...notes, ...part.notes], contents: contentsOf(book) });
  }
  if (parts.length === 0) throw new ToolError(`${book.shown}${member ? `#${member}` : ""} is empty.`, contentsOf(book));
  return parts;
}
