import { formatBytes, formatCount, plural, ToolError } from "@toolroll/core";
import { writeInCache } from "@toolroll/core/scratch";
import { isBreakdown, isTotal } from "../typing/cells.ts";
import type { CsvOptions } from "../typing/csv-options.ts";
import { cited, type Note } from "../typing/note.ts";
import { FOOTER_REACH, withoutFooter } from "./footer.ts";
import { distinctNames, type Header, unnamed } from "./header.ts";
import { type Dialect, filled, hasSplitQuotes, holdsRows, isEmpty, MAX_RECORD, span } from "./records.ts";

export const TIDY_DIALECT: Dialect = { delimiter: "\t", quote: '"', escape: '"' };

/** A longer table is a list of records, in which "Davon" is a name, and is not worth a search for totals. */
const REPORT_ROWS = 10_000;

/** What is said of each kind of irregular row, and whether queries repeat it. */
const FINDINGS = {
  blank: { warning: false, say: (rows: string) => `skipped ${rows} with no value` },
  repeated: { warning: true, say: (rows: string) => `skipped ${rows} repeating the header` },
  comment: { warning: true, say: (rows: string) => `skipped ${rows} of comment` },
  short: { warning: true, say: (rows: string) => `${rows} with too few cells, filled with NULL` },
  shifted: { warning: true, say: (rows: string) => `${rows} that may lack a separator, with values shifted` },
  joined: {
    warning: true,
    say: (rows: string) => `${rows} whose quotes may enclose other rows; if so, pass csv={"quote":""}`,
  },
  long: {
    warning: true,
    say: (rows: string, extra: string) => `${rows} with too many cells, perhaps shifted; the surplus is in ${extra}`,
  },
};

const quoted = (cell: string) => (/[\t\r\n"]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);

const keyOf = (record: string[]) => filled(record).join("\0");

/** A test for records that are unlike all of `others`. */
export function isNoneOf(others: string[][]): (record: string[]) => boolean {
  const keys = new Set(others.map(keyOf));
  return (record) => keys.size === 0 || !keys.has(keyOf(record));
}

/** Rewrites a table's records as strict TSV, with a last column for surplus cells, and reports all it changed. */
export async function tidy(
  batches: AsyncIterable<string[][]> | Iterable<string[][]>,
  { header, delimiter, csv, to }: { header: Header; delimiter: string; csv: CsvOptions; to: string },
): Promise<{ names: string[]; notes: Note[]; footer: string[][] }> {
  const width = header.names.length;
  const names = distinctNames([...header.names, unnamed(width)]);
  const found = new Map<keyof typeof FINDINGS, { count: number; first: number }>();
  const notes: Note[] = [];
  const wanted = span(header.cells ?? []) || width;
  let footer: string[][] = [];
  let [position, totalsAbove, partsAbove] = [0, false, false];

  function find(kind: keyof typeof FINDINGS): "" {
    const finding = found.get(kind) ?? { count: 0, first: header.offset + position };
    finding.count++;
    found.set(kind, finding);
    return "";
  }

  /** Of a row that has a cell for each name all the same, as it does where rows end with a separator. */
  function lacksSeparator(record: string[]): boolean {
    const endsEarly = record.length < header.usualLength && span(record) < wanted && record.at(-1) === "";
    return endsEarly || (csv.quote !== "" && hasSplitQuotes(record));
  }

  function lineOf(record: string[]): string {
    if (++position <= header.start) return "";
    const label = record.find((cell) => cell !== "" && cell.trim() !== "");
    if (label === undefined) return find("blank");
    if (width > 1 && record.length < wanted && /^(#|\/\/) /.test(record[0] ?? "")) return find("comment");
    if (width > 1 && header.cells?.every((cell, index) => cell === (record[index] ?? ""))) return find("repeated");
    totalsAbove ||= isTotal(label);
    partsAbove ||= position < REPORT_ROWS && isBreakdown(label);
    if (record.length < wanted) find("short");
    else if (delimiter !== " " && lacksSeparator(record)) find("shifted");
    const surplus =
      record.length > width && span(record) > width ? record.slice(width, span(record)).join(delimiter) : "";
    if (surplus) find("long");
    if (delimiter !== " " && record.some((cell) => holdsRows(cell, delimiter, width))) find("joined");
    const cells = header.padded ? record.map((cell) => cell.trim()) : record;
    const kept = cells.length > width ? cells.slice(0, width) : cells;
    let line = "";
    for (const cell of kept) line += cell === "" ? "\t" : `${quoted(cell)}\t`;
    if (line.length > MAX_RECORD / 4 && Buffer.byteLength(line) > MAX_RECORD)
      throw new ToolError(
        `Row ${formatCount(header.offset + position)} of the file is over ${formatBytes(MAX_RECORD)} long.`,
      );
    return `${line}${"\t".repeat(width - kept.length)}${quoted(surplus)}\n`;
  }

  async function* lines() {
    let held: string[][] = [];
    for await (const batch of batches) {
      held = held.concat(batch);
      // Empty rows after a footer must not push it out of reach.
      const end = held.findLastIndex((record) => !isEmpty(record)) + 1;
      const ready = Math.max(end - Math.max(FOOTER_REACH, csv.footer ?? 0), held.length - 1e5 - (csv.footer ?? 0), 0);
      yield held.splice(0, ready).map(lineOf).join("");
    }
    yield held
      .splice(0, Math.max(header.start - position, 0))
      .map(lineOf)
      .join("");
    const needsTotal = totalsAbove || (partsAbove && position < REPORT_ROWS);
    footer = held.splice(withoutFooter(held, width, csv, needsTotal).length).filter((record) => !isEmpty(record));
    if (footer[0] && csv.footer === undefined) {
      const text = `skipped ${plural(footer.length, "line")} under the table (${cited(filled(footer[0]).join(" "))}); to keep all, pass csv={"footer":0}`;
      notes.push({ text, warning: true });
    }
    yield held.map(lineOf).join("");
  }

  await writeInCache(to, lines());
  for (const [kind, { count, first }] of found) {
    const { warning, say } = FINDINGS[kind];
    notes.push({
      warning,
      text: `${say(plural(count, "row"), names[width] ?? "")} (${count > 1 ? "first at " : ""}row ${formatCount(first)} of the file)`,
    });
  }
  return { names: found.has("long") ? names : header.names, notes, footer };
}
