import { streamOf } from "@toolroll/core/scratch";
import { filled, Splitter } from "./records.ts";

export const wrapsFirstLine = (text: string) => /^'.*'\r?\n/.test(text) && !text.startsWith("''");

export const hasDoubleQuotes = (delimiter: string, text: string) =>
  text.includes('"') && text.split(delimiter).some((part) => /^ *"/m.test(part));

/** An apostrophe is a quote if it wraps the whole first line or, where no cell has another, a cell of nearly every row. */
export function hasSingleQuotes(delimiter: string, text: string): boolean {
  if (wrapsFirstLine(text)) return true;
  if (!text.includes("'") || hasDoubleQuotes(delimiter, text)) return false;
  const wrapsCell = (line: string) => {
    const splitter = new Splitter({ delimiter, quote: "'", escape: "'" });
    splitter.split(line, true);
    return splitter.quotedCells > 0 && splitter.strayQuotes === 0;
  };
  const rows = text.split("\n").filter((line) => filled(line.split(delimiter)).length > 1);
  const wrapped = rows.map(wrapsCell);
  const count = wrapped.filter(Boolean).length;
  // Titles and a header may come before them, and a total after.
  const reach = wrapped.lastIndexOf(true) - wrapped.indexOf(true) + 1;
  return count > 1 && count > reach * 0.9 && count > rows.length / 2;
}

/** Looking for one byte is ten times as fast as having DuckDB look inside every cell. */
export async function holdsQuote(path: string, quote: string, signal?: AbortSignal): Promise<boolean> {
  if (quote === "") return false;
  for await (const chunk of streamOf(path)) {
    signal?.throwIfAborted();
    if (chunk.includes(quote.charCodeAt(0))) return true;
  }
  return false;
}
