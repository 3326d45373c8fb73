import { dateConventions, durations, otherConventions } from "./dates.ts";
import { numberConventions, numbersAsWritten } from "./numbers.ts";
import { type Convention, matcher, padded } from "./reading.ts";

/** As PostgreSQL and R write them. A column with only one of the letters may be a code, such as F for female. */
const letterBooleans: Convention = {
  kind: "other",
  pattern: "t|f",
  fits: matcher("t|f"),
  reading: (cells) =>
    cells.some(matcher("t")) && cells.some(matcher("f"))
      ? { type: "BOOLEAN", pattern: "t|f", cast: (cell) => `${cell} IN ('t', 'T')` }
      : undefined,
};

/** In order of preference. */
export const CONVENTIONS: Convention[] = [
  ...numberConventions(false),
  ...dateConventions,
  ...otherConventions,
  letterBooleans,
];

/** Words for "no value". They count only among numbers and dates: in a column of text, NA is Namibia. */
export const MISSING = padded(
  "|n/?a|n\\.a\\.?|n/d|null|nil|none|nan|nat|missing|<na>|\\\\N|--?|–|—|\\?|\\.{1,3}|…|:|\\*+|0000-00-00(?: 00:00:00)?|#(?:N/A|DIV/0!|VALUE!|REF!|NAME\\?|NUM!|NULL!|UNCALCULATED)",
);

export const isMissing = matcher(MISSING);

export const isBlank = (cell: string) => cell.trim() === "";

/**
 * What a file's format says of a column's cells, beyond their text. A JSON `string` may hold a number, and a
 * database's `text` is not meant to.
 */
export type CellKind = "number" | "duration" | "string" | "text";

/** The conventions that may apply to cells of a kind. */
export function conventionsFor(kind?: CellKind): Convention[] {
  if (kind === "text") return [...dateConventions, ...otherConventions.filter(({ kind }) => kind === "date")];
  if (kind === "string") return [numbersAsWritten, ...dateConventions, ...otherConventions];
  return kind === "duration" ? [durations, ...CONVENTIONS] : CONVENTIONS;
}

const VALUE_TESTS = [(cell: string) => /^\d+$/.test(cell), ...CONVENTIONS.map(({ fits }) => fits)];

/** Whether a cell is a number, a date or the like, as a column's name seldom is. */
export const isValue = (cell: string) => /\d|^(true|false)$/i.test(cell) && VALUE_TESTS.some((test) => test(cell));

export const TOTAL_WORDS = `total totals totaux totale totaal subtotaal sum summe zwischensumme gesamtsumme gesamt
  insgesamt suma summa razem итого всего 合計 合计 小計 小计 总计 합계`.split(/\s+/);

/** A label such as closes a report. */
export const TOTAL = padded(`(?:(?:grand |sub-?|sous-)?totals?(?: g[ée]n[ée]ral)?|${TOTAL_WORDS.join("|")}) ?:?`);

export const isTotal = matcher(TOTAL);

const BREAKDOWN =
  /^\W*(of which|of whom|thereof|dont(?! know)|davon|darunter|waarvan|di cui|de l[oa]s cuales|varav|heraf|w tym)\b/i;

/** The label of a row that tells a share of the one above it. */
export const isBreakdown = (cell: string) => BREAKDOWN.test(cell);
