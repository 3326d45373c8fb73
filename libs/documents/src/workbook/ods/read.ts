// SheetJS reads ods too, but misdates early days, drops the text under a picture and takes hidden sheets for visible.
import { plural, ToolError } from "@toolroll/core";
import type { Sheet } from "../sheet.ts";
import { cellOf } from "./cell.ts";
import { Styles } from "./styles.ts";
import { type Element, elementsIn, readElements } from "./xml.ts";

/** A few bytes can repeat a value over billions of cells. */
const MAX_CELLS = 20e6;

interface Book {
  name: string;
  styles: Styles;
  from1904: boolean;
  /** So far, up to the last value of each row. */
  cells: number;
}

const countOf = ({ attributes }: Element, name: string) => Number(attributes[`table:number-${name}`] ?? 1);
const isHidden = ({ attributes }: Element) => (attributes["table:visibility"] ?? "visible") !== "visible";

/** Rows or columns that are alike are stored once. */
interface Run<Item> {
  start: number;
  end: number;
  item: Item;
}

const endOf = (runs: Run<unknown>[]) => runs.at(-1)?.end ?? 0;

function append<Item>(runs: Run<Item>[], item: Item, count: number): void {
  const start = endOf(runs);
  runs.push({ start, end: start + count, item });
}

/** The items of runs, up to the last that `isFilled`. Empty ones may go on for a million rows. */
function itemsOf<Item>(runs: Run<Item>[], isFilled: (item: Item) => unknown): Item[] {
  const items = new Array<Item>(runs.findLast(({ item }) => isFilled(item))?.end ?? 0);
  for (const { start, end, item } of runs) items.fill(item, start, end);
  return items;
}

class Table {
  private readonly columns: Run<Element>[] = [];
  private readonly rows: Run<{ cells: Sheet["rows"][number]; hidden: boolean }>[] = [];
  private readonly merges: Sheet["merges"] = [];

  constructor(private readonly book: Book) {}

  addColumn(column: Element): void {
    append(this.columns, column, countOf(column, "columns-repeated"));
  }

  addRow(row: Element): void {
    const [top, repeats] = [endOf(this.rows), countOf(row, "rows-repeated")];
    const runs: Run<Sheet["rows"][number][number]>[] = [];
    for (const stored of elementsIn(row)) {
      const [left, count] = [endOf(runs), countOf(stored, "columns-repeated")];
      // A merge covers the other kind of cell.
      const cell = stored.name === "table:table-cell" ? this.cellAt(stored, row, left) : undefined;
      if (cell) this.checkRoom((left + count) * repeats);
      append(runs, cell, cell ? 1 : count);
      // Each column may have a style of its own.
      for (let at = 1; cell && at < count; at++) append(runs, this.cellAt(stored, row, left + at), 1);
      this.addMerge(stored, top, left);
    }
    const cells = itemsOf(runs, Boolean);
    this.book.cells += cells.length * repeats;
    append(this.rows, { cells, hidden: isHidden(row) }, repeats);
  }

  sheet({ attributes }: Element): Sheet {
    const rows = itemsOf(this.rows, ({ cells }) => cells.length);
    return {
      name: attributes["table:name"] ?? "",
      hidden: this.book.styles.hidesSheet(attributes["table:style-name"]),
      rows: rows.map(({ cells }) => cells),
      merges: this.merges,
      hiddenRows: rows.flatMap(({ hidden }, at) => (hidden ? at : [])),
      hiddenColumns: itemsOf(this.columns, isHidden).flatMap((column, at) => (isHidden(column) ? at : [])),
    };
  }

  private checkRoom(more: number): void {
    const { name, cells } = this.book;
    if (cells + more > MAX_CELLS)
      throw new ToolError(`${name} cannot be read: it has over ${plural(MAX_CELLS, "cell")}.`, "Save it as CSV.");
  }

  private addMerge(stored: Element, top: number, left: number): void {
    const bottom = top + countOf(stored, "rows-spanned") - 1;
    const right = left + countOf(stored, "columns-spanned") - 1;
    if (bottom > top || right > left) this.merges.push({ top, left, bottom, right });
  }

  private cellAt(stored: Element, row: Element, column: number) {
    const style =
      stored.attributes["table:style-name"] ??
      row.attributes["table:default-cell-style-name"] ??
      this.columns.find(({ end }) => column < end)?.item.attributes["table:default-cell-style-name"];
    return cellOf(stored, this.book.styles.formatOf(style), this.book.from1904);
  }
}

/** The sheets of an OpenDocument file, from its XML parts with the styles first. `name` is for errors. */
export function odsSheets(parts: string[], name: string): Sheet[] {
  const book = { name, styles: new Styles(), from1904: false, cells: 0 };
  const sheets: Sheet[] = [];
  let table = new Table(book);
  for (const xml of parts) {
    readElements(xml, {
      ...book.styles.readers,
      "table:null-date": ({ attributes }) => {
        book.from1904 = attributes["table:date-value"] === "1904-01-01";
      },
      "table:table-column": (column) => table.addColumn(column),
      "table:table-row": (row) => table.addRow(row),
      "table:table": (element) => {
        sheets.push(table.sheet(element));
        table = new Table(book);
      },
    });
  }
  if (sheets.length === 0) throw new Error("no sheets");
  return sheets;
}
