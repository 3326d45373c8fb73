import { isBreakdown, isMissing, isTotal, isValue } from "../typing/cells.ts";
import type { CsvOptions } from "../typing/csv-options.ts";
import { filled, isEmpty } from "./records.ts";

/** How many of a file's last records can be a footer. */
export const FOOTER_REACH = 20;

const REMARK =
  /^\s*(#|\*|```|©|\(?\d+ (rows?|records?)\b|(sources?|notes?|quelle|total)\b.*:|(generated|exported|printed|created) \S|end of )/i;

function isTotalRow(record: string[]): boolean {
  const [label = "", ...others] = filled(record);
  return isTotal(label) && others.every((cell) => isValue(cell) || isMissing(cell));
}

/** Where notes start that are strewn under a table: rows with few cells and no value, and words where it has numbers. */
function proseStart(records: string[][], width: number): number {
  const start = records.findLastIndex((record) => filled(record).length > width / 2 || record.some(isValue)) + 1;
  const last = records[start - 1] ?? [];
  const isAstray = (record: string[]) =>
    record[0] === "" && record.some((cell, at) => !isMissing(cell) && isValue(last[at] ?? ""));
  return records.slice(start).some(isAstray) ? start : records.length;
}

/** Where the totals and remarks under a table start among its last records, or their count if it has none. */
function footerStart(records: string[][], width: number, totalsAbove: boolean): number {
  if (width < 2) return records.length;
  const isLone = (record: string[]) =>
    filled(record).length === 1 && filled(record)[0] === record[0] && !isValue(record[0] ?? "");
  let start = proseStart(records, width);
  for (let at = start - 1; at >= 0; at--) {
    const record = records[at] ?? [];
    if (isEmpty(record)) continue;
    if (isTotalRow(record)) {
      // Among other rows labelled "Total", the last is one of a kind and no footer.
      // Under an "of which" row, it is the proof that this row is no data.
      const isNeeded = records.slice(0, at).some((above) => isTotalRow(above) || isBreakdown(filled(above)[0] ?? ""));
      return totalsAbove || at === 0 || isNeeded ? start : at;
    }
    if (!isLone(record)) break;
    const standsApart = at > 0 && isEmpty(records[at - 1] ?? []) && /\s/.test(record[0]?.trim() ?? "");
    if (standsApart || REMARK.test(record[0] ?? "")) start = at;
  }
  return start;
}

/** Rows that run to the end of a table, less its footer and the empty rows after that. */
export function withoutFooter(
  rows: string[][],
  width: number,
  { footer, totals }: CsvOptions,
  totalsAbove = false,
): string[][] {
  const end = rows.findLastIndex((record) => !isEmpty(record)) + 1;
  const reach = Math.max(end - (footer ?? FOOTER_REACH), 0);
  return rows.slice(
    0,
    footer === undefined ? reach + footerStart(rows.slice(reach, end), width, totalsAbove || totals === "keep") : reach,
  );
}
