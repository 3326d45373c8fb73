import { clipMiddle, groupBy, plural } from "@toolroll/core";
import { MIN_ALIKE } from "../causes.ts";
import type { Places } from "../places.ts";
import { ownFrames, type Stack, StackReader } from "./stacks.ts";

const MAX_LINE = 1000;
const LONG_LINE = 120;
/** What is kept of one test's output, beside the lines that always are. */
export const KEPT_LINES = 200;
const MAX_POSITIONS = 200;
const MAX_LANDMARKS = 50;
const MAX_FRAMES = 8;
/** How many long messages from one line of source are shown. A table of cases can give hundreds. */
const LONG_MESSAGES = 2;
/** A message, such as a diff, may run to this many times the lines that other output gets. */
const MESSAGE_SHARE = 4;

/** What `t.Log` and `t.Error` print. Their further lines are indented by four more. */
export const MESSAGE = /^( +)([^\s:][^:]*\.go:\d+): /;
const PLACED = /^\S+\.go:\d+: /;
const LANDMARK = /^(WARNING: DATA RACE|\s*Failing input written to |\s*go test -run=|(got|want):$)/;
const RULE = /^={18}$/;

interface Entry {
  text: string;
  /** Its place in the whole output. */
  index: number;
  /** 0 is always shown; then the lower, the sooner. Plain lines have none, and rank by their nearness to an end. */
  rank?: number;
  /** Part of a message of several lines, from a line of source that has given some already. */
  isSurplus?: boolean;
}

export const foldFrames = (frames: string[]): string[] =>
  frames.length > MAX_FRAMES ? [...frames.slice(0, MAX_FRAMES - 2), "…", ...frames.slice(-1)] : frames;

const withoutNumbers = (text: string) => text.replace(/-?\d+/g, "0");

/** How the messages that are left out compare with the one that is shown. */
function countOf(shown: string, others: Entry[]): string {
  if (others.every(({ text }) => text === shown)) return `${others.length + 1} times`;
  const areAlike = others.every(({ text }) => withoutNumbers(text) === withoutNumbers(shown));
  return `and ${others.length} ${areAlike ? "more like it" : "others from this line; -v shows them"}`;
}

/**
 * One test's output, in bounded memory. Go does not mark which messages are errors, so the first message from each
 * line of source is always kept: an error outlasts any flood of logs from other lines.
 */
export class Transcript {
  /** Where the log has this output. */
  logLine = 0;
  private entries: Entry[] = [];
  private count = 0;
  private landmarks = 0;
  private readonly positions = new Set<string>();
  private readonly longMessages = new Map<string, number>();
  private message?: { indent: string; position: string; lines: number; opening: Entry; isSurplus?: boolean };
  private readonly stacks = new StackReader((item) =>
    typeof item === "string" ? this.addText(item) : this.addStack(item),
  );

  constructor(
    private readonly places: Places,
    private readonly importPath: string,
  ) {}

  get isEmpty(): boolean {
    this.stacks.end();
    return this.entries.every(({ text }) => text.trim() === "");
  }

  /** Whether the test called `t.Error` or `t.Log`. */
  get hasMessages(): boolean {
    return this.positions.size > 0;
  }

  get size(): number {
    return this.entries.reduce((sum, { text }) => sum + text.length, 0);
  }

  add(line: string, logLine: number): void {
    this.logLine ||= logLine;
    this.stacks.add(clipMiddle(line, MAX_LINE));
  }

  /** The lines that matter most, up to about `limit`, with marks for the rest. */
  lines(limit: number): string[] {
    this.stacks.end();
    const lines: string[] = [];
    let next = 0;
    const markGap = (until: number) => {
      if (until > next) lines.push(`[… ${plural(until - next, "line")}; log offset=${this.logLine + next}]`);
    };
    const wanted = this.entries.filter(({ isSurplus }) => !isSurplus || limit >= KEPT_LINES);
    const entries = this.best(wanted, limit, MESSAGE_SHARE * limit);
    // A check in a loop says the same many times. A message that goes on in further lines may differ there.
    const isWhole = (at: number) => PLACED.test(entries[at]?.text ?? "") && !entries[at + 1]?.text.startsWith(" ");
    const whole = entries.filter((_, at) => isWhole(at));
    // All the logs are wanted only under -v. Otherwise, messages that differ only in their numbers are folded,
    // and so are the long ones from one line of source.
    const outlineOf = (message: string) => (message.length > LONG_LINE ? "" : withoutNumbers(message));
    const shapeOf = ({ text }: Entry) => (limit >= KEPT_LINES ? text : text.replace(/: .*/s, outlineOf));
    const [same, alike] = [groupBy(whole, ({ text }) => text), groupBy(whole, shapeOf)];
    for (const [at, entry] of entries.entries()) {
      const { text, index } = entry;
      const many = alike.get(shapeOf(entry)) ?? [];
      const [first, ...others] = (isWhole(at) && (many.length >= MIN_ALIKE ? many : same.get(text))) || [entry];
      markGap(index);
      if (text.trim() !== "" && entry === first)
        lines.push(others.length > 0 ? `${text} (${countOf(text, others)})` : text);
      next = index + 1;
    }
    markGap(this.count);
    return lines;
  }

  private addText(line: string): void {
    if (RULE.test(line)) return;
    const [, indent, position] = MESSAGE.exec(line) ?? [];
    if (this.message && line.startsWith(`${this.message.indent}    `)) {
      // The first further line often holds the whole message.
      const rank = this.message.lines++;
      this.message.isSurplus ??= this.countLong(this.message.position, this.message.opening);
      this.push(line.slice(this.message.indent.length + 2), rank < KEPT_LINES ? rank : undefined).isSurplus =
        this.message.isSurplus;
    } else if (indent && position) {
      const isNew = this.positions.size < MAX_POSITIONS && !this.positions.has(position);
      if (isNew) this.positions.add(position);
      // The testing package's own position, for a race or a fuzzed panic, tells nothing.
      const opening = this.push(line.trimStart().replace(/^\S*\btesting\.go:\d+: /, ""), isNew ? 0 : undefined);
      this.message = { indent, position, opening, lines: isNew ? 0 : KEPT_LINES };
    } else {
      this.message = undefined;
      this.push(line, LANDMARK.test(line) && this.landmarks++ < MAX_LANDMARKS ? 0 : undefined);
    }
  }

  /** Counts a message that has turned out to be long, and tells whether it is one too many. */
  private countLong(position: string, opening: Entry): boolean {
    const count = (this.longMessages.get(position) ?? 0) + 1;
    if (this.positions.has(position)) this.longMessages.set(position, count);
    opening.isSurplus = count > LONG_MESSAGES;
    return opening.isSurplus;
  }

  private addStack(stack: Stack): void {
    const frames = foldFrames(ownFrames(stack, this.places, this.importPath));
    if (frames.length === 0) return;
    const lines = stack.isRace
      ? [`${stack.label} at ${frames[0]}`, ...frames.slice(1).map((frame) => `  ${frame}`)]
      : frames;
    const text = lines.join("\n");
    const isNew = this.positions.size < MAX_POSITIONS && !this.positions.has(text);
    if (isNew) this.positions.add(text);
    this.push(text, isNew ? 0 : undefined);
  }

  private push(text: string, rank: number | undefined): Entry {
    const entry = { text: this.places.shorten(text), index: this.count++, rank };
    this.entries.push(entry);
    if (this.entries.length > 4 * KEPT_LINES + 2 * MAX_POSITIONS)
      this.entries = this.best(this.entries, 2 * KEPT_LINES, 1);
    return entry;
  }

  /** The `limit` best entries, and the first `depth` further lines of each message. */
  private best(entries: Entry[], limit: number, depth: number): Entry[] {
    if (entries.length <= limit + 1) return entries;
    const rankOf = ({ index, rank = Number.POSITIVE_INFINITY }: Entry) =>
      Math.min(rank, 1 + 2 * Math.min(index + 1, this.count - 1 - index));
    const sorted = entries.toSorted((a, b) => rankOf(a) - rankOf(b));
    return sorted.filter(({ rank = depth }, place) => place < limit || rank < depth).sort((a, b) => a.index - b.index);
  }
}
