export interface Dialect {
  /** A space stands for any run of spaces. */
  delimiter: string;
  quote: string;
  /** The quote itself, or a backslash. */
  escape: string;
}

/** A quote still open after this many characters was a stray one. */
export const MAX_RECORD = 16e6;

const escaped = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/**
 * Splits delimited text into records of cells, for samples and for files too irregular for DuckDB, whose
 * lenient mode drops cells and quotes without a word. A stray quote stays in its cell, as written.
 */
export class Splitter {
  strayQuotes = 0;
  quotedCells = 0;
  private rest = "";
  private readonly separator: string | RegExp;
  private readonly quoted: RegExp;
  private readonly unclosed: RegExp;
  private readonly bare: RegExp;
  private readonly escapes: RegExp;

  constructor(private readonly dialect: Dialect) {
    const { quote, escape: mark } = dialect;
    const delimiter = dialect.delimiter === " " ? " +" : escaped(dialect.delimiter);
    const inside =
      mark === quote ? `[^${quote}]*(?:${quote}${quote}[^${quote}]*)*` : `[^${quote}\\\\]*(?:\\\\[^][^${quote}\\\\]*)*`;
    const end = `(?:(${delimiter})|\\r*\\n|\\r|$)`;
    this.separator = dialect.delimiter === " " ? / +/ : dialect.delimiter;
    this.quoted = new RegExp(` *${quote}(${inside})${quote} *?${end}`, "y");
    this.unclosed = new RegExp(` *${quote}${inside}$`, "y");
    this.bare = new RegExp(`([^\\r\\n]*?)${end}`, "y");
    this.escapes = new RegExp(mark === quote ? `${quote}(${quote})` : `\\\\([${quote}\\\\])`, "g");
  }

  /** The records that `piece` completes. Each piece but the last ends at a line's end. */
  split(piece: string, last: boolean): string[][] {
    const text = this.rest + piece;
    const { quote, delimiter } = this.dialect;
    const line = /([^\r\n]*)(?:\r*\n|\r|$)/y;
    const records: string[][] = [];
    let at = 0;
    while (at < text.length) {
      line.lastIndex = at;
      const content = line.exec(text)?.[1] ?? "";
      if (!quote || !content.includes(quote)) {
        records.push((delimiter === " " ? content.trim() : content).split(this.separator));
        at = line.lastIndex;
        continue;
      }
      const record = this.withQuotes(text, at, last || text.length - at > MAX_RECORD);
      if (!record) break;
      records.push(record.cells);
      at = record.end;
    }
    this.rest = text.slice(at);
    return records;
  }

  private withQuotes(text: string, start: number, last: boolean): { cells: string[]; end: number } | undefined {
    const { quoted, unclosed, bare } = this;
    const cells: string[] = [];
    for (let at = start; ; ) {
      quoted.lastIndex = unclosed.lastIndex = bare.lastIndex = at;
      const inQuotes = quoted.exec(text);
      if (!inQuotes && !last && unclosed.test(text)) return undefined;
      const [whole = "", cell = "", more] = inQuotes ?? bare.exec(text) ?? [];
      if (inQuotes) this.quotedCells++;
      else if (cell.trimStart().startsWith(this.dialect.quote)) this.strayQuotes++;
      cells.push(inQuotes ? cell.replace(this.escapes, "$1") : cell);
      at += whole.length;
      if (more === undefined) return { cells, end: at };
    }
  }
}

/** Two stray quotes in one column, such as ditto marks, make the rows between them into one valid cell. */
export function holdsRows(cell: string, delimiter: string, width: number): boolean {
  if (width < 2 || !cell.includes("\n")) return false;
  return cell.split(delimiter).length - 1 === (cell.split("\n").length - 1) * (width - 1);
}

/** Joins a record's cells for `SPLIT_QUOTES`. */
export const JOINT = "\x1f";

const IN_CELL = `[^"${JOINT}]`;
const ACROSS_CELLS = `${IN_CELL}*(?:""${IN_CELL}*)*${JOINT}[^"]*(?:""[^"]*)*`;

/**
 * A quoted cell that has lost the separator before or after it is split at one of its own, so that its row may still
 * have the right width: `2"c, d"` or `"c, d"2`. An inch mark has a space or the cell's end after it.
 */
export const SPLIT_QUOTES = `(?:^|${JOINT})(?:${IN_CELL}+"[^" ${JOINT}]${ACROSS_CELLS}"(?:${JOINT}|$)|"${IN_CELL}${ACROSS_CELLS}"${IN_CELL})`;

const splitQuotes = new RegExp(SPLIT_QUOTES);

export const hasSplitQuotes = (record: string[]) =>
  record.some((cell) => cell.includes('"')) && splitQuotes.test(record.join(JOINT));

export const isEmpty = (record: string[]) => record.every((cell) => cell.trim() === "");

export const filled = (record: string[]) => record.filter((cell) => cell.trim() !== "");

/** How many cells a record has, less the empty ones at its end. */
export const span = (record: string[]) => record.findLastIndex((cell) => cell.trim() !== "") + 1;
