import { plural } from "@toolroll/core";
import type { CsvOptions } from "../csv-options.ts";
import { cited, type Note } from "../note.ts";
import { identifier } from "../sql/quote.ts";
import { CONVENTIONS, isBlank, isMissing } from "./cells.ts";
import { numberConventions } from "./numbers.ts";
import { type Convention, matcher, type Reading } from "./reading.ts";
import { isCode, textWarnings, typeOverride } from "./text-warnings.ts";

/** What the rest of the file suggests, where a column's own cells leave a doubt. */
export interface Habits {
  /** Choices that other columns prove. */
  proven: Set<string>;
  /** Choices to fall back on. */
  likely: Set<string>;
}

/** How to read a column, given the cells seen so far. */
export interface Guess {
  convention: Convention;
  reading: Reading;
  /** Another convention that fits as well, and gives other values. */
  rival?: Convention;
}

/**
 * What is known of one column. It starts from a sample; each pass over the file teaches it the cells that
 * its guess could not read, until there are none.
 */
export class Column {
  private readonly cells = new Set<string>();
  private readonly conventions: Convention[];
  private readonly forced?: string;
  /** A cell that looks right and has no value, such as 31/02/2024. */
  private impossible?: string;

  constructor(
    readonly name: string,
    sample: Iterable<string>,
    { types = {}, decimal, dates }: CsvOptions,
    /** The format itself says that the column has numbers, which it writes with a point. */
    private readonly native = false,
  ) {
    this.forced = Object.entries(types).find(([key]) => key.toLowerCase() === name.toLowerCase())?.[1];
    const chosen = { number: native ? "." : decimal, date: dates, other: undefined };
    this.conventions = (this.forced === "number" ? numberConventions(true) : CONVENTIONS).filter(
      ({ kind, choice }) => (this.forced ?? kind) === kind && (!choice || (chosen[kind] ?? choice) === choice),
    );
    for (const cell of sample) if (!this.cells.has(cell) && !isMissing(cell)) this.cells.add(cell);
  }

  /** With no value seen yet, any cell may change the column's type. */
  get isOpen(): boolean {
    return this.cells.size === 0 && this.forced !== "text";
  }

  /** The choice that this column's cells leave no doubt about. */
  get proof(): string | undefined {
    const [only, other] = this.fitting();
    return other || !only?.disputed || !this.disputedCell(only) ? undefined : only.choice;
  }

  /** Undefined for text. */
  guess({ proven, likely }: Habits): Guess | undefined {
    const rank = ({ choice = "" }: Convention) =>
      choice === "ymd" ? 0 : proven.has(choice) ? 3 : likely.has(choice) ? 2 : 1;
    const [convention, other] = this.fitting().sort((a, b) => rank(b) - rank(a));
    const reading = convention?.reading(this.readable(convention));
    if (!convention || !reading) return undefined;
    // Two-digit years seldom come first, and one file keeps to one order of day and month.
    const settled =
      other?.choice === "ymd" ||
      (convention.kind === "date" && proven.has(convention.choice ?? "") && !proven.has(other?.choice ?? ""));
    return { convention, reading, rival: !settled && this.disputedCell(convention) ? other : undefined };
  }

  /** Takes in cells that `guess` failed on. Returns whether the column must be read again. */
  learn(misfits: string[], guess: Guess | undefined, habits: Habits): boolean {
    const values = misfits.filter((cell) => !isMissing(cell));
    if (values.length === 0) return false;
    for (const cell of values) this.cells.add(cell);
    const next = this.guess(habits);
    if (next?.reading.pattern !== guess?.reading.pattern || next?.reading.type !== guess?.reading.type) return true;
    if (!guess || this.forced) return false;
    this.impossible = values[0];
    return true;
  }

  /** `nulled` counts the cells that became NULL. */
  notes(guess: Guess | undefined, nulled: Map<string, number>): Note[] {
    const text = { name: this.name, cells: [...this.cells], impossible: this.impossible, native: this.native };
    const isText = !guess && !this.forced && this.cells.size > 0;
    const warnings = isText
      ? textWarnings(text, this.conventions)
      : [guess?.reading.caution, guess && this.doubt(guess), guess && this.loss(nulled)];
    const manner = isText && isCode(text.cells) ? "keeps leading zeros" : guess?.reading.manner;
    return [
      ...(manner ? [{ column: this.name, text: manner }] : []),
      ...warnings.flatMap((text) =>
        text ? { column: this.name, text: `${identifier(this.name)} ${text}`, warning: true } : [],
      ),
    ];
  }

  private fitting(): Convention[] {
    if (this.cells.size === 0 || this.impossible !== undefined) return [];
    const cells = [...this.cells];
    if (!this.forced) return this.conventions.filter(({ pattern }) => cells.every(matcher(pattern)));
    const counts = this.conventions.map(({ pattern }) => cells.filter(matcher(pattern)).length);
    return this.conventions.filter((_, index) => counts[index] === Math.max(...counts));
  }

  private readable({ pattern }: Convention): string[] {
    return this.forced ? [...this.cells].filter(matcher(pattern)) : [...this.cells];
  }

  private disputedCell(convention: Convention): string | undefined {
    return this.readable(convention).find((cell) => convention.disputed?.test(cell));
  }

  private doubt({ convention, rival, reading }: Guess): string | undefined {
    if (!rival) return undefined;
    const cell = this.disputedCell(convention)?.trim() ?? "";
    if (convention.kind === "date") {
      return `is ambiguous: the order of day and month in ${cell} is not known. Read ${reading.manner}; otherwise pass csv={"dates":"${rival.choice}"}`;
    }
    const role = cell.includes(convention.choice ?? "") ? "a decimal" : "a thousands";
    return `is ambiguous: the mark in ${cell} is read as ${role} mark; otherwise pass csv={"decimal":"${rival.choice}"}`;
  }

  private loss(nulled: Map<string, number>): string | undefined {
    const cells = [...nulled].filter(([cell]) => !isBlank(cell));
    if (cells.length === 0) return undefined;
    const count = cells.reduce((sum, [, times]) => sum + times, 0);
    const examples = cells.slice(0, 3).map(([cell]) => cited(cell));
    return `has ${plural(count, "cell")} read as NULL (${examples.join(", ")}${cells.length > 3 ? ", …" : ""}); to see ${count === 1 ? "it" : "them"}, pass ${typeOverride(this.name, "text")}`;
  }
}
