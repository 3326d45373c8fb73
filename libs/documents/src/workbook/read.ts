import { read, set_cptable, type WorkSheet } from "@e965/xlsx";
import * as codePages from "@e965/xlsx/dist/cpexcel.full.mjs";
import { formatBytes, messageOf, ToolError } from "@toolroll/core";
import { strFromU8, unzipSync } from "fflate";
import { type Cell, cellOf } from "./cell.ts";
import { odsSheets } from "./ods/read.ts";
import type { Sheet } from "./sheet.ts";

export type { Cell, Sheet };

const MAX_UNPACKED = 500e6;
const ODS_PARTS = ["META-INF/manifest.xml", "styles.xml", "content.xml"];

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

function excelSheets(bytes: Uint8Array, name: string, shown: boolean): Sheet[] {
  // Hidden rows come only with styles, and formulas with no value only with stubs.
  const { SheetNames, Sheets, Workbook } = read(bytes, {
    dense: true,
    cellNF: true,
    cellStyles: true,
    sheetStubs: true,
    cellHTML: false,
    cellText: shown,
  });
  const from1904 = Boolean(Workbook?.WBProps?.date1904);
  return SheetNames.flatMap((sheetName, index) => {
    const sheet = Sheets[sheetName];
    // The library passes over a sheet that it cannot parse.
    if (!sheet) throw new ToolError(`${name} cannot be read: its sheet "${sheetName}" is damaged.`);
    if (sheet["!type"] && sheet["!type"] !== "sheet") return [];
    return {
      name: sheetName,
      hidden: Boolean(Workbook?.Sheets?.[index]?.Hidden),
      rows: rowsOf(sheet, from1904),
      merges: (sheet["!merges"] ?? []).map(({ s, e }) => ({ top: s.r, left: s.c, bottom: e.r, right: e.c })),
      hiddenRows: hiddenAmong(sheet["!rows"]),
      hiddenColumns: hiddenAmong(sheet["!cols"]),
    };
  });
}

/** The XML of an OpenDocument zip, and none of any other. */
function odsParts(zip: Uint8Array): string[] {
  const files = unzipSync(zip, { filter: ({ name }) => ODS_PARTS.includes(name) });
  const [manifest = "", styles, content] = ODS_PARTS.map((name) => files[name] && strFromU8(files[name]));
  if (manifest.includes(":encryption-data")) throw new Error("encrypted");
  return content ? [styles || [], content].flat() : [];
}

/** The worksheets of an xlsx, xlsb, xls or ods file. `name` is for errors. */
export function readWorkbook(bytes: Uint8Array, name: string, { shown = false } = {}): Sheet[] {
  const refusal = (reason: string) =>
    new ToolError(`${name} cannot be read: ${reason}.`, "Save it again as .xlsx with no password, or as CSV.");
  const start = String.fromCharCode(...bytes.subarray(0, 2000));
  const isBinary = bytes[0] === 0xd0 || (bytes[0] === 0x09 && (bytes[1] ?? 0) <= 8);
  try {
    if (isZip(bytes)) {
      if (unpackedSize(bytes) > MAX_UNPACKED) throw refusal(`it unpacks to over ${formatBytes(MAX_UNPACKED)}`);
      const parts = odsParts(bytes);
      return parts.length > 0 ? odsSheets(parts, name) : excelSheets(bytes, name, shown);
    }
    // Given anything else, the library would guess at text, and make a sheet of it.
    if (isBinary || /<(\w+:)?Workbook/.test(start)) return excelSheets(bytes, name, shown);
    if (start.includes("<office:document")) return odsSheets([strFromU8(bytes)], name);
  } catch (error) {
    if (error instanceof ToolError) throw error;
    if (/password|encrypt/i.test(messageOf(error))) throw refusal("it has a password");
  }
  throw refusal("it is damaged, or is no workbook");
}
