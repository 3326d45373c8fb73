import type { CellObject } from "@e965/xlsx";

export interface Cell {
  type: "text" | "number" | "boolean" | "date" | "time" | "duration" | "error";
  /** The value, whatever its format: `1234.5`, `2024-03-05 10:30:00`, `42:00:00` or `#DIV/0!`. */
  text: string;
  /** As the sheet shows it, such as `12%`. */
  shown?: string;
}

/** In place of the value of a formula that was saved with none. */
export const UNCALCULATED = "#UNCALCULATED";

const DAY_MS = 86_400_000;
const HOUR_MS = 3_600_000;
const EPOCH_1900 = Date.UTC(1899, 11, 30);
const EPOCH_1904 = Date.UTC(1904, 0, 1);
/** Excel counts a 29 February 1900, which never was. */
const FALSE_LEAP_DAY = 60;
/** The last day of the year 9999. */
const LAST_DAY = 2_958_465;

const ERRORS: Record<number, string> = {
  0: "#NULL!",
  7: "#DIV/0!",
  15: "#VALUE!",
  23: "#REF!",
  29: "#NAME?",
  36: "#NUM!",
  42: "#N/A",
};

type Meaning = "number" | "date" | "time" | "duration";

const meanings = new Map<string, Meaning>();

/** A date is a number with a date's format. */
function meaningOf(format: string): Meaning {
  const known = meanings.get(format);
  if (known) return known;
  const codes = format.replace(/"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|general|am\/pm|a\/p/gi, "");
  let meaning: Meaning = "number";
  if (/\[[hms]+\]/i.test(codes)) meaning = "duration";
  else if (/[dy]/i.test(codes)) meaning = "date";
  else if (/[hs]/i.test(codes)) meaning = "time";
  else if (/m/i.test(codes) && !/[0#]/.test(codes)) meaning = "date";
  meanings.set(format, meaning);
  return meaning;
}

const isoText = (ms: number) =>
  new Date(ms)
    .toISOString()
    .replace("T", " ")
    .replace(/(\.000)?Z$/, "");

function clockText(days: number): string {
  const ms = Math.round(Math.abs(days) * DAY_MS);
  const hours = String(Math.floor(ms / HOUR_MS)).padStart(2, "0");
  return `${days < 0 ? "-" : ""}${hours}${isoText(ms % HOUR_MS).slice("1970-01-01 00".length)}`;
}

export const dateCell = (ms: number): Cell => ({ type: "date", text: isoText(ms).replace(/ 00:00:00$/, "") });

function momentOf(days: number, from1904: boolean): number {
  const epoch = from1904 ? EPOCH_1904 : EPOCH_1900 + (days >= 1 && days < FALSE_LEAP_DAY ? DAY_MS : 0);
  return epoch + Math.round(days * DAY_MS);
}

export function numberCell(value: number, format: string, from1904: boolean): Cell {
  const meaning = Math.abs(value) > LAST_DAY ? "number" : meaningOf(format);
  // Excel keeps 15 digits: the rest of 0.30000000000000004 is noise that its user never sees.
  if (meaning === "number")
    return { type: "number", text: String(Number.isInteger(value) ? value : Number(value.toPrecision(15))) };
  const isWithinDay = value >= 0 && value < 1;
  if (meaning !== "duration" && isWithinDay && /[hs]/i.test(format)) return { type: "time", text: clockText(value) };
  // A sum of times that passes midnight often keeps the format of a time.
  if (meaning === "duration" || (meaning === "time" && value < FALSE_LEAP_DAY))
    return { type: "duration", text: clockText(value) };
  return dateCell(momentOf(value, from1904));
}

function contentOf(
  { t: type, v: value, z: format, f: formula, w: shown }: CellObject,
  from1904: boolean,
): Cell | undefined {
  if (type === "e") return { type: "error", text: ERRORS[Number(value)] ?? shown ?? "#VALUE!" };
  if (type === "z" || value === undefined || Number.isNaN(value))
    return formula ? { type: "error", text: UNCALCULATED } : undefined;
  if (typeof value === "number") return numberCell(value, String(format ?? ""), from1904);
  if (typeof value === "boolean") return { type: "boolean", text: String(value) };
  if (value instanceof Date) return dateCell(value.getTime());
  return value === "" ? undefined : { type: "text", text: value };
}

/** Undefined for a cell that holds nothing. */
export function cellOf(stored: CellObject, from1904: boolean): Cell | undefined {
  const cell = contentOf(stored, from1904);
  if (cell && stored.w && cell.type !== "error") cell.shown = stored.w;
  return cell;
}
