import type { Range } from "@toolroll/documents/workbook/range";
import type { Cell, Sheet } from "@toolroll/documents/workbook/read";
import { isEmpty } from "../layout/records.ts";
import { tableSize, tablesIn } from "../layout/tables.ts";
import { isValue } from "../typing/cells.ts";

const ROWS_ABOVE_SEARCHED = 1000;
/** The name of a column whose numbers are labels. */
const LABEL_NAME = /(^|[\W_])(id|no|nr|number|code|zip|year|quarter|month|week|day|#)($|[\W_])/i;

export const plainSheet = (name: string, records: string[][]): Sheet => ({
  name,
  hidden: false,
  rows: records.map((record) => Array.from(record, (text) => (text ? { type: "text", text } : undefined))),
  merges: [],
  hiddenRows: [],
  hiddenColumns: [],
});

/** A sheet as records of text, in which a merged label holds for every row that it spans. */
export class Grid {
  readonly records: string[][];
  /** Amounts that span rows. Repeating one would multiply it in a sum. */
  readonly mergedAmounts: Range[] = [];
  private found?: Range[];

  constructor(
    readonly sheet: Sheet,
    /** A text file has a `delimiter`. */
    readonly about: { isOneTable?: boolean; caption?: string; delimiter?: string } = {},
  ) {
    this.records = sheet.rows.map((row) => row.map((cell) => cell?.text ?? ""));
    const blank = this.records.map(isEmpty);
    for (const merge of sheet.merges) {
      const cell = sheet.rows[merge.top]?.[merge.left];
      if (!cell || merge.bottom === merge.top) continue;
      if (this.isAmount(cell, merge)) this.mergedAmounts.push(merge);
      else this.fillDown(cell, merge, blank);
    }
  }

  get whole(): Range {
    const right = this.records.reduce((widest, { length }) => Math.max(widest, length), 1) - 1;
    return { top: 0, left: 0, bottom: this.records.length - 1, right };
  }

  get tables(): Range[] {
    this.found ??= this.about.isOneTable && !this.records.every(isEmpty) ? [this.whole] : tablesIn(this.records);
    return this.found;
  }

  /** The size of its largest table. A cover sheet's is 0. */
  get size(): number {
    return this.tables.reduce((most, table) => Math.max(most, tableSize(this.records, table)), 0);
  }

  private fillDown({ text }: Cell, { top, left, bottom }: Range, blank: boolean[]): void {
    for (let row = top + 1; row <= bottom && row < this.records.length; row++) {
      const record = this.records[row] ?? [];
      if (blank[row]) continue;
      while (record.length < left) record.push("");
      record[left] = text;
    }
  }

  private isAmount({ type, text }: Cell, { top, left }: Range): boolean {
    const isNumber =
      type === "number" ||
      type === "duration" ||
      (type === "text" && isValue(text) && !/\d[-/.]\d+[-/.]|\p{L}{4}|:/u.test(text));
    const isFirst = isEmpty(this.records[top]?.slice(0, left) ?? []);
    if (!isNumber || isFirst) return false;
    const above = this.records.slice(Math.max(top - ROWS_ABOVE_SEARCHED, 0), top);
    const name = above.findLast((record) => /^\P{N}*\p{L}|^#/u.test(record[left] ?? ""))?.[left];
    return !LABEL_NAME.test(name ?? "") || /number of/i.test(name ?? "");
  }
}
