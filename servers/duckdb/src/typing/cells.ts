import { dateConventions, otherConventions } from "./dates.ts";
import { numberConventions } from "./numbers.ts";
import { type Convention, matcher, padded } from "./reading.ts";

/** In order of preference. */
export const CONVENTIONS: Convention[] = [...numberConventions(false), ...dateConventions, ...otherConventions];

/** Words for "no value". They count only among numbers and dates: in a column of text, NA is Namibia. */
export const MISSING = padded(
  "|n/?a|n\\.a\\.?|n/d|null|nil|none|nan|nat|<na>|\\\\N|--?|–|—|\\?|\\.{1,3}|…|:|\\*+|0000-00-00(?: 00:00:00)?|#(?:N/A|DIV/0!|VALUE!|REF!|NAME\\?|NUM!|NULL!|UNCALCULATED)",
);

export const isMissing = matcher(MISSING);

export const isBlank = (cell: string) => cell.trim() === "";

const VALUE_TESTS = [(cell: string) => /^\d+$/.test(cell), ...CONVENTIONS.map(({ fits }) => fits)];

/** Whether a cell is a number, a date or the like, as a column's name seldom is. */
export const isValue = (cell: string) => /\d|^(true|false)$/i.test(cell) && VALUE_TESTS.some((test) => test(cell));

/** A label such as closes a report. */
export const TOTAL = padded(
  "(?:(?:grand |sub-?|sous-)?totals?(?: g[ée]n[ée]ral)?|totaux|totale|totaal|sum|summe|gesamt(?:summe)?) ?:?",
);

export const isTotal = matcher(TOTAL);
