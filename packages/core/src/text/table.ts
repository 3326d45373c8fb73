import { head } from "./clip.ts";
import { formatCount, plural } from "./numbers.ts";
import { NOTICE_ROOM } from "./page.ts";

export type Cell = string | null;

const ESCAPES: Record<string, string> = { "\t": "\\t", "\n": "\\n", "\r": "\\r", "\\": "\\\\" };
const SPECIAL = /[\t\n\r\\]/;
const CUT_MARK_ROOM = 32;

/** PostgreSQL's COPY text: `\N` is NULL, so that it differs from every string, the empty one too. */
function encode(cell: Cell): string {
  if (cell === null) return "\\N";
  return SPECIAL.test(cell) ? cell.replace(/[\t\n\r\\]/g, (special) => ESCAPES[special] ?? special) : cell;
}

/** Shortens the longest cells until the row fits, marking each cut. */
function squeeze(cells: string[], room: number, omitted: readonly number[] = []): string[] {
  let left = room - cells.length;
  let width = left;
  for (const [index, length] of cells
    .map((cell) => cell.length)
    .sort((a, b) => a - b)
    .entries()) {
    width = Math.floor(left / (cells.length - index));
    if (length > width) break;
    left -= length;
  }
  return cells.map((cell, index) => {
    const lost = omitted[index] ?? 0;
    if (lost === 0 && cell.length <= Math.max(width, CUT_MARK_ROOM)) return cell;
    const kept = head(cell, Math.min(width, cell.length) - CUT_MARK_ROOM);
    return `${kept}[… ${formatCount(cell.length + lost - kept.length)} more chars]`;
  });
}

interface Limits {
  budget: number;
  maxRows: number;
  /** False for rows that a write returned: asking again would repeat the write. */
  resumable?: boolean;
  /** The query's own OFFSET, which the next one must add to; false if no OFFSET is known to continue it. */
  offset?: number | false;
}

/** Rows as TSV under a header, taken one at a time so that a huge result is never held. */
export class Table {
  private readonly lines: string[];
  private room: number;
  private notice?: string;

  constructor(
    columns: readonly string[],
    private readonly limits: Limits,
  ) {
    const header = columns.map(encode).join("\t");
    this.lines = [header];
    this.room = limits.budget - NOTICE_ROOM - header.length;
  }

  get rowCount(): number {
    return this.lines.length - 1;
  }

  /**
   * Returns false once the table is full: the caller can stop reading. Offer one row past `maxRows`, if there is one.
   * For a row over the budget, `omitted` counts the characters that the caller already dropped from each cell.
   */
  add(row: readonly Cell[], omitted?: readonly number[]): boolean {
    if (this.rowCount >= this.limits.maxRows) return this.stop("more exist: raise max_rows");
    const cells = row.map(encode);
    if (this.addLine(cells.join("\t"))) return true;
    if (this.rowCount > 0) return this.stop("no room for more: select fewer columns");
    this.lines.push(squeeze(cells, this.room, omitted).join("\t"));
    this.room = 0;
    return true;
  }

  /** Takes a row that is already a line of TSV, if it fits whole. If it does not, `add` decides what becomes of it. */
  addLine(line: string): boolean {
    if (this.rowCount >= this.limits.maxRows || line.length >= this.room) return false;
    this.lines.push(line);
    this.room -= line.length + 1;
    return true;
  }

  toString(): string {
    const notice = this.rowCount === 0 ? "[no rows]" : this.notice;
    return this.lines.join("\n") + (notice ? `\n${notice}` : "");
  }

  private stop(advice: string): false {
    const { resumable = true, offset = 0 } = this.limits;
    const onward = offset === false ? "" : `, or continue with OFFSET ${offset + this.rowCount}`;
    const next = resumable ? advice + onward : "the rest are not shown";
    this.notice ??= `[first ${plural(this.rowCount, "row")}; ${next}]`;
    this.room = 0;
    return false;
  }
}
