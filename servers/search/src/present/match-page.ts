import type { Copy } from "../copies/copy.ts";
import type { Context } from "../find/query.ts";
import { type Row, WIDTHS } from "../ripgrep/row.ts";
import { type Block, withoutRepeats } from "./alike.ts";

/** A path on a line of its own, where it must not pass for a row, a notice or two lines. */
export const shownPath = (path: string) => (/\p{Cc}|^(["[]|\d+[:-])/u.test(path) ? JSON.stringify(path) : path);

/** A file that a page has rows from. */
export interface Source {
  shown: string;
  /** Set if it was searched by a copy of its text. */
  copy?: Copy;
  /** For a file that is too large to be searched as masked text. */
  mask?(row: string): string;
}

/** A page of matching lines, filled a row at a time. Each match comes with its context, or waits for the next page. */
export class MatchPage {
  /** How many matches the page has dealt with: the next starts after them. */
  count = 0;
  isFull = false;
  /** The rows that were put on it. */
  readonly rows = new Map<Source, Row[]>();
  private source: Source = { shown: "" };
  private readonly blocks: Block[] = [];
  private file = { heading: "", skip: 0, left: 0 };
  /** The match being read, after the context that leads up to it. */
  private group: Row[] = [];
  private match?: Row;
  private lastLine?: number;
  private lastHeading?: string;

  constructor(
    private room: number,
    private readonly context: Context,
  ) {}

  /** Starts a file, to take `take` of its matches after the first `skip`. */
  begin(source: Source, skip: number, take: number): void {
    this.end();
    this.source = source;
    this.file = { heading: shownPath(source.shown), skip, left: take };
    [this.lastLine, this.lastHeading] = [undefined, undefined];
  }

  /** Whether the rest of the file has nothing for the page. */
  get isFileDone(): boolean {
    return this.isFull || (this.file.left === 0 && (!this.match || this.context.after === 0));
  }

  /** Lets the matches before the page go by without their text being read. */
  wants(isMatch: boolean): boolean {
    if (this.file.skip === 0) return !this.isFileDone;
    if (isMatch) this.file.skip--;
    return false;
  }

  add(row: Row): void {
    if (this.match && (row.isMatch || row.line > this.match.line + this.context.after)) this.flush();
    if (this.isFileDone) return;
    this.group.push(row);
    if (!row.isMatch) return;
    this.match = row;
    this.file.left--;
  }

  /** Ends a file. Matches that were counted but did not come are passed over aloud, so that paging goes on. */
  end(): void {
    this.flush();
    const { heading, left } = this.file;
    if (left > 0 && this.put([], `[${heading} has changed, or cannot be opened by that name]`)) this.count += left;
    this.file.left = 0;
  }

  toString(): string {
    return withoutRepeats(this.blocks).join("\n");
  }

  private flush(): void {
    const { match, group } = this;
    [this.match, this.group] = [undefined, []];
    if (!match) return;
    const { shown, copy, mask = String } = this.source;
    const part = copy?.parts?.findLast(({ line }) => line <= match.line);
    const heading = shownPath(part ? `${shown}#${part.id}` : shown);
    const width = copy?.parts ? WIDTHS.prose : WIDTHS.code;
    // Lines count from the start of the part that the heading names, as read_file counts them.
    const before = (part?.line ?? 1) - 1;
    // Only a page's first match gives up context to fit.
    for (let { reach } = this.context; !this.isFull; reach--) {
      const rows = group.filter(
        ({ line }) => line > before && line >= match.line - this.context.before && Math.abs(line - match.line) <= reach,
      );
      const isApart = this.context.reach > 0 && this.lastLine !== undefined && rows[0]?.line !== this.lastLine + 1;
      const isNew = heading !== this.lastHeading;
      const lines = [...(isApart && !isNew ? ["--"] : []), ...rows.map((row) => mask(row.toString(width, before)))];
      if (this.count === 0 && reach > 0 && [heading, ...lines].join("\n").length >= this.room) continue;
      if (!this.put(lines, isNew ? heading : undefined)) return;
      this.rows.set(this.source, (this.rows.get(this.source) ?? []).concat(rows));
      [this.lastLine, this.lastHeading] = [rows.at(-1)?.line, heading];
      this.count++;
      return;
    }
  }

  private put(rows: string[], heading?: string): boolean {
    this.room -= [heading ?? [], rows].flat().join("\n").length + 1;
    this.isFull ||= this.room < 0 && this.count > 0;
    if (this.isFull) return false;
    if (heading) this.blocks.push({ heading, rows });
    else this.blocks.at(-1)?.rows.push(...rows);
    return true;
  }
}
