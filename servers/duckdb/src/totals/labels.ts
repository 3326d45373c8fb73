import type { Database } from "../engine/database.ts";
import { literal, matches } from "../sql/quote.ts";
import { TOTAL } from "../typing/cells.ts";
import { matcher, padded, trimmed } from "../typing/reading.ts";

const WORD = "(?:sub-?|sous-)?total";
const AFFIX = `^${WORD}:? | ${WORD}$`;

/** A spreadsheet labels its subtotals as in `North Total`, which only a `North` elsewhere tells from a name. */
export const MAY_BE_TOTAL = `${TOTAL}|${padded(`.+ ${WORD}|${WORD}:? .+`)}`;

/** Prose is no label. */
const MAX_LABEL = 100;
const isLabel = matcher(MAY_BE_TOTAL);

export const mayBeTotal = (cell: string) => cell.length <= MAX_LABEL && isLabel(cell);

/** The `North` of `North Total`. */
export const groupOf = (label: string) => label.replace(new RegExp(AFFIX, "i"), "");

/** The same test in SQL. Codes and numbers are spared the pattern. */
export const mayBeTotalSql = (cell: string) =>
  `CASE WHEN strlen(${cell}) BETWEEN 3 AND ${MAX_LABEL} AND (${cell} > ':' OR contains(${cell}, ' ')) THEN ${matches(cell, MAY_BE_TOTAL)} ELSE false END`;

/** A label of totals that a column of text holds. */
export async function totalLabel(cell: string, table: string, database: Database): Promise<string | undefined> {
  const group = `regexp_replace(${trimmed(cell)}, ${literal(AFFIX)}, '', 'i')`;
  const [[label] = []] = await database.rows(`SELECT min(${cell}) FROM ${table} WHERE ${mayBeTotalSql(cell)}
    AND (${matches(cell, TOTAL)} OR ${group} IN (SELECT ${cell} FROM ${table} WHERE strlen(${cell}) <= ${MAX_LABEL}))`);
  return label ?? undefined;
}
