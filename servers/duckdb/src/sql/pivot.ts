import type { Edit, Token } from "./tokens.ts";

const AFTER_COLUMNS = new Set(["USING", "GROUP", "ORDER", "LIMIT", "OFFSET", "UNION", "EXCEPT", "INTERSECT"]);

/**
 * DuckDB gives no syntax tree for a `PIVOT` that must look up its own values. These edits list a value for
 * each of its columns, so that the gate can read a query that differs in nothing else.
 */
export function pivotEdits(tokens: Token[]): Edit[] {
  return tokens.flatMap(({ keyword, depth }, at) => {
    if (keyword !== "PIVOT" && keyword !== "PIVOT_WIDER") return [];
    const after = tokens.slice(at + 1);
    const end = after.findIndex(
      (token) => token.depth < depth || (token.depth === depth && AFTER_COLUMNS.has(token.keyword ?? "")),
    );
    const clause = (end < 0 ? after : after.slice(0, end)).filter((token) => token.depth === depth);
    const on = clause.findLastIndex((token) => token.keyword === "ON");
    if (on < 0) return [];

    const columns: Token[][] = [[]];
    for (const token of clause.slice(on + 1)) token.text === "," ? columns.push([]) : columns.at(-1)?.push(token);
    return columns.flatMap((column) => {
      const [first, last] = [column[0], column.at(-1)];
      if (!first || !last) return [];
      const within = column.find((token) => token.keyword === "IN");
      const insert = (start: number, text: string) => ({ start, end: start, text });
      if (!within) return [insert(first.start, " ("), insert(last.end, ") IN (0)")];
      // A subquery of values becomes one value in a list, where the gate still sees it.
      const looksUp = ["SELECT", "FROM", "WITH", "VALUES"].includes(tokens[tokens.indexOf(within) + 2]?.keyword ?? "");
      return looksUp ? [insert(within.end, " (0, "), insert(last.end, ")")] : [];
    });
  });
}
