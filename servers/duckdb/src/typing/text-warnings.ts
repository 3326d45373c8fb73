import { cited } from "../note.ts";
import { isTotal } from "./cells.ts";
import { type Convention, matcher } from "./reading.ts";

/** A column that no convention can read, by the distinct cells seen in it. */
interface TextColumn {
  name: string;
  cells: string[];
  impossible?: string;
  /** Its format says that it holds some numbers. */
  native: boolean;
}

const CELLS_WEIGHED = 200;

/** Values in a spelling that is not read. */
const LOOKALIKES: [RegExp, string][] = [
  [/^[^\p{L}\d]{0,2}\d[\d.,]* ?\p{L}{1,4}[²³.]?$/u, "numbers with a unit"],
  [/^\d\d?([/.-])\d\d?\1\d{4}\b|^\d\d?\/\d{4}$/, "dates in an unknown spelling"],
];

export const typeOverride = (name: string, type: string) => `csv=${JSON.stringify({ types: { [name]: type } })}`;

export const isCode = (cells: string[]) => cells.every((cell) => /^\d{1,38}$/.test(cell));

/** Text sorts 9 after 10, so a column of mostly numbers or dates must not pass for one unsaid. */
function whyText({ name, cells, impossible, native }: TextColumn, conventions: Convention[]): string | undefined {
  if (isCode(cells)) {
    if (cells.every((cell) => cell.length === cells[0]?.length)) return undefined;
    const cell = cited(cells.find((cell) => /^0./.test(cell)) ?? "");
    return `is text, to keep the zero of ${cell}, and sorts as text; for numbers pass ${typeOverride(name, "number")}`;
  }
  const weighed = cells.slice(0, CELLS_WEIGHED);
  const [best] = conventions
    .map(({ kind, pattern }) => ({ kind, fits: matcher(pattern), count: weighed.filter(matcher(pattern)).length }))
    .sort((a, b) => b.count - a.count);
  if (!best || best.kind === "other" || best.count < weighed.length / (native ? 4 : 2)) {
    const [, what] =
      LOOKALIKES.find(([pattern]) => weighed.filter((cell) => pattern.test(cell)).length > weighed.length * 0.9) ?? [];
    return what && `holds ${what}, such as ${cited(cells[0] ?? "")}: it is text, and sorts as text`;
  }
  const odd = cells.filter((cell) => !best.fits(cell));
  const culprit = impossible ?? odd.find((cell) => !/^\d+$/.test(cell)) ?? odd[0];
  if (culprit === undefined) return "is text because it mixes units or has over 38 digits, and sorts as text";
  return `is text because of ${cited(culprit)}, and sorts as text; to read such cells as NULL, pass ${typeOverride(name, best.kind)}`;
}

export function textWarnings(column: TextColumn, conventions: Convention[]): (string | undefined)[] {
  const total = column.cells.find(isTotal);
  const spaced = column.cells.find((cell) => cell.length < 40 && cell !== cell.trim());
  return [
    whyText(column, conventions),
    total && `has rows labelled ${cited(total)}, which a sum may count twice`,
    spaced && `has spaces around some cells, such as ${cited(spaced)}: trim() it to compare or group`,
  ];
}
