import { read, set_cptable, type WorkBook, type WorkSheet } from "@e965/xlsx";
import * as codePages from "@e965/xlsx/dist/cpexcel.full.mjs";
import { formatBytes, messageOf, ToolError } from "@toolroll/core";
import { unzipSync } from "fflate";
import { type Cell, cellOf } from "./cell.ts";
import { hiddenRunsOf, rowsIn } from "./ods.ts";
import type { Range } from "./range.ts";

export type { Cell };

/** Rows and columns count from 0, at A1. */
export interface Sheet {
  name: string;
  hidden: boolean;
  /** Each ends at its last value. A merged value is in its first cell only. */
  rows: (Cell | undefined)[][];
  merges: Range[];
  hiddenRows: number[];
  hiddenColumns: number[];
}

const MAX_UNPACKED = 500e6;

// Workbooks from before Excel 97 keep their text in a code page.
set_cptable(codePages);

const isZip = (bytes: Uint8Array) => bytes[0] === 0x50 && bytes[1] === 0x4b;

function unpackedSize(zip: Uint8Array): number {
  let size = 0;
  unzipSync(zip, {
    filter({ originalSize }) {
      size += originalSize;
      return false;
    },
  });
  return size;
}

function parse(bytes: Uint8Array, name: string, shown: boolean): WorkBook {
  // Given anything else, the library would guess at text, and make a sheet of it.
  const isBinary = bytes[0] === 0xd0 || (bytes[0] === 0x09 && (bytes[1] ?? 0) <= 8);
  const isXml = /<(\w+:)?Workbook|<office:document/.test(String.fromCharCode(...bytes.subarray(0, 2000)));
  let reason = "it is damaged, or is no workbook";
  try {
    if (isZip(bytes) && unpackedSize(bytes) > MAX_UNPACKED) reason = `it unpacks to over ${formatBytes(MAX_UNPACKED)}`;
    // Hidden rows come only with styles, and formulas with no value only with stubs.
    else if (isZip(bytes) || isBinary || isXml)
      return read(bytes, {
        dense: true,
        cellNF: true,
        cellStyles: true,
        sheetStubs: true,
        cellHTML: false,
        cellText: shown,
      });
  } catch (error) {
    if (/password|encrypt/i.test(messageOf(error))) reason = "it has a password";
  }
  throw new ToolError(`${name} cannot be read: ${reason}.`, "Save it again as .xlsx with no password, or as CSV.");
}

const hiddenAmong = (lines: ({ hidden?: boolean } | undefined)[] = []) =>
  lines.flatMap((line, index) => (line?.hidden ? index : []));

function withoutEnd<Item>(items: Item[], isFilled: (item: Item) => unknown): Item[] {
  items.length = items.findLastIndex(isFilled) + 1;
  return items;
}

function rowsOf(sheet: WorkSheet, from1904: boolean): Sheet["rows"] {
  const rows = Array.from(sheet["!data"] ?? [], (row = []) =>
    withoutEnd(
      Array.from(row, (stored) => stored && cellOf(stored, from1904)),
      Boolean,
    ),
  );
  return withoutEnd(rows, ({ length }) => length);
}

/** The worksheets of an xlsx, xlsb, xls or ods file. `name` is for errors. */
export function readWorkbook(bytes: Uint8Array, name: string, { shown = false } = {}): Sheet[] {
  const { SheetNames, Sheets, Workbook } = parse(bytes, name, shown);
  const from1904 = Boolean(Workbook?.WBProps?.date1904);
  const hiddenRuns = isZip(bytes) ? hiddenRunsOf(bytes) : [];
  return SheetNames.flatMap((sheetName, index) => {
    const sheet = Sheets[sheetName];
    // The library passes over a sheet that it cannot parse.
    if (!sheet) throw new ToolError(`${name} cannot be read: its sheet "${sheetName}" is damaged.`);
    if (sheet["!type"] && sheet["!type"] !== "sheet") return [];
    const rows = rowsOf(sheet, from1904);
    const runs = hiddenRuns[index];
    return {
      name: sheetName,
      hidden: Boolean(Workbook?.Sheets?.[index]?.Hidden),
      rows,
      merges: (sheet["!merges"] ?? []).map(({ s, e }) => ({ top: s.r, left: s.c, bottom: e.r, right: e.c })),
      hiddenRows: runs ? rowsIn(runs, rows.length) : hiddenAmong(sheet["!rows"]),
      hiddenColumns: hiddenAmong(sheet["!cols"]),
    };
  });
}
