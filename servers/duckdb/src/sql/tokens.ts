import type { Database } from "../engine/database.ts";

export interface Token {
  text: string;
  /** In upper case, if DuckDB's parser takes it for a keyword here. */
  keyword?: string;
  start: number;
  end: number;
  /** How many brackets it is inside. A bracket is outside itself. */
  depth: number;
}

export interface Edit {
  start: number;
  end: number;
  text: string;
}

/** DuckDB counts bytes where JavaScript counts UTF-16 units. */
export function offsetsIn(sql: string): (byte: number) => number {
  const bytes = Buffer.from(sql);
  if (bytes.length === sql.length) return (byte) => byte;
  const offsets = new Uint32Array(bytes.length + 1);
  for (const [at, byte] of bytes.entries())
    offsets[at + 1] = (offsets[at] ?? 0) + (byte >= 0xf0 ? 2 : byte >> 6 === 2 ? 0 : 1);
  return (byte) => offsets[byte] ?? sql.length;
}

/** The tokens of `sql`, less its comments. */
export async function tokensOf(sql: string, database: Database): Promise<Token[]> {
  const offset = offsetsIn(sql);
  let depth = 0;
  return (await database.rows("FROM sql_tokenize($1)", sql)).flatMap(([at, kind, word]) => {
    const [start, text] = [offset(Number(at)), word ?? ""];
    if (kind === "COMMENT" || text === "") return [];
    if (/^[)\]}]$/.test(text)) depth--;
    const token = {
      text,
      keyword: kind === "KEYWORD" ? text.toUpperCase() : undefined,
      start,
      end: start + text.length,
      depth,
    };
    if (/^[([{]$/.test(text)) depth++;
    return token;
  });
}

/** Applies edits that do not overlap. */
export function edited(sql: string, edits: Edit[]): string {
  let [result, at] = ["", 0];
  for (const { start, end, text } of edits.toSorted((a, b) => a.start - b.start)) {
    result += sql.slice(at, start) + text;
    at = end;
  }
  return result + sql.slice(at);
}
