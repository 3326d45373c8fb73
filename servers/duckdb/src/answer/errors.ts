import { hintFor } from "./hints.ts";
import { UNKNOWN_COLUMN } from "./real-columns.ts";

/** Among this many characters of columns, the nearest name is found at a glance. */
const FEW_COLUMNS = 400;

/** Whether the way a file was read may be the cause, as it cannot be of a misspelt function or a missing GROUP BY. */
const mayBeTheFiles = (message: string) =>
  !/^(Binder|Catalog) Error/.test(message) || UNKNOWN_COLUMN.test(message) || message.includes("VARCHAR");

/** One of DuckDB's errors, less what the next call has no use for, and with what it needs. */
export function errorText(message: string, columns: string[], warnings: string[]): string {
  const hint = hintFor(message);
  const cuts = [
    // DuckDB's own advice is about settings that no query can change here.
    /\s*Possible solutions:.*/s,
    / You might need to add explicit type casts\./,
    hint ? /\n\tCandidate functions:(\n\t.*)+/ : /(?<=(\n\t.*\) -> .*){4})(\n\t.*)+/,
    ...(columns.length > 0 ? [/\s*\nLINE \d+:.*/s] : []),
    ...(columns.length > 0 && columns.join().length < FEW_COLUMNS ? [/\nCandidate bindings:.*/] : []),
  ];
  const text = cuts
    .reduce((left, cut) => left.replace(cut, ""), message)
    // The query ran inside parentheses, a line further down.
    .replace(/\n+LINE (\d+):/, (_, line) => `\nLINE ${String(Math.max(line - 1, 1)).padStart(line.length)}:`);
  const notes = mayBeTheFiles(message) ? warnings.map((warning) => `[${warning}]`) : [];
  return [text.trim(), hint ?? [], columns, notes].flat().join("\n");
}
