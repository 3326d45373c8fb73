import { clipMiddle, formatBytes, formatCount, ToolError } from "@toolroll/core";
import { matchIndented } from "./indentation.ts";
import { nearestText } from "./nearest-text.ts";
import { lineCounter, MAX_EDITED, type Replacement, type Span, sharedEnds, withLineEnds } from "./spans.ts";
import type { Units } from "./units.ts";

export interface Edit {
  old_text: string;
  new_text: string;
  replace_all?: boolean;
}

export interface Found {
  replacements: Replacement[];
  /** The text was not quite as the edit gave it. */
  isLoose: boolean;
}

const MAX_OCCURRENCES = 1e6;
const MAX_LINES_NAMED = 10;
const MAX_QUOTED = 3000;
/** With one of these, the nearest text can look just like `old_text`. */
const INVISIBLE = /(?![ \t\r\n])[\p{Z}\p{Cc}\p{Cf}]/u;
/** Shorter text could be in the file by chance. */
const MIN_TELLING = 20;

const withLf = (text: string) => withLineEnds(text, "\r\n", "\n");

function occurrences(text: string, wanted: string, step: number): number[] {
  const starts: number[] = [];
  for (let at = text.indexOf(wanted); at >= 0; at = text.indexOf(wanted, at + step)) {
    if (starts.push(at) > MAX_OCCURRENCES) {
      throw new ToolError(`old_text occurs more than ${formatCount(MAX_OCCURRENCES)} times.`, "Make it longer.");
    }
  }
  return starts;
}

/** A word of a notebook's `[cell 2: code]` is not in the file, so a match takes all of such a line or none. */
function splitsNoMarker(starts: number[], length: number, markers: Span[] = []): number[] {
  const isInside = (at: number) => markers.some(({ start, end }) => start < at && at < end);
  return starts.filter((start) => !isInside(start) && !isInside(start + length));
}

function ambiguous(text: string, starts: number[], how: string, hint: string): ToolError {
  const lines = [...new Set(starts.slice(0, MAX_LINES_NAMED).map(lineCounter(text)))];
  const more = starts.length > MAX_LINES_NAMED ? ", …" : "";
  const where = `line${lines.length > 1 ? "s" : ""} ${lines.join(", ")}${more}`;
  return new ToolError(`${how}old_text occurs ${formatCount(starts.length)} times, at ${where}.`, hint);
}

function quoting(text: string, { start, end }: Span, units: Units, why: string): ToolError {
  const quote = clipMiddle(units.readable(text.slice(start, end)).replace(/\n$/, ""), MAX_QUOTED);
  const code = INVISIBLE.exec(quote)?.[0].codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0");
  const unseen = code ? `, and holds the invisible character U+${code}` : "";
  return new ToolError(`${why} The nearest text is at line ${lineCounter(text)(start)}${unseen}:`, quote);
}

function notFound(text: string, oldText: string, newText: string, units: Units): ToolError {
  const near = nearestText(text, oldText);
  const done = newText.length >= MIN_TELLING && text.includes(newText) ? " new_text is there already." : "";
  return near
    ? quoting(text, near, units, `old_text was not found.${done}`)
    : new ToolError(`old_text was not found, nor anything like it.${done}`, "Read the file again.");
}

/** The places in `text` that an edit means. An exact match wins; the looser kinds count only without one. */
function locate(text: string, { old_text, new_text, replace_all }: Edit, units: Units): Found {
  const [oldText, newText] = [units.from(old_text), units.from(new_text)];
  // Accents are stored in two ways that look the same.
  for (const spelling of new Set([old_text, old_text.normalize("NFC"), old_text.normalize("NFD")])) {
    const wanted = spelling === old_text ? oldText : units.fromIfAble(spelling);
    if (!wanted) continue;
    const all = occurrences(text, wanted, replace_all ? wanted.length : 1);
    const starts = splitsNoMarker(all, wanted.length, units.markersIn?.(text));
    if (starts.length === 0) continue;
    if (starts.length > 1 && !replace_all) {
      throw ambiguous(text, starts, "", "Add the lines around the one that you mean, or set replace_all.");
    }
    const replacements = starts.map((start) => ({ start, end: start + wanted.length, text: newText }));
    return { replacements, isLoose: spelling !== old_text };
  }
  const { places, replacement } = matchIndented(text, oldText, newText);
  if (replacement) return { replacements: [replacement], isLoose: true };
  const [place] = places;
  if (!place) throw notFound(text, oldText, newText, units);
  if (places.length === 1) {
    throw quoting(text, place, units, "The edit's indentation does not map onto the file's.");
  }
  const starts = places.map(({ start }) => start);
  throw ambiguous(text, starts, "With other indentation, ", "Copy it exactly, with the lines around it.");
}

/** Less whatever it would put back unchanged, so that such lines keep their own ends in a file that mixes them. */
function narrowed(text: string, { start, end, text: added }: Replacement): Replacement {
  const [before, after] = sharedEnds(text.slice(start, end), added);
  return { start: start + before, end: end - after, text: added.slice(before, added.length - after) };
}

/** Carries replacements from the text with LF line ends over to `text`. New lines end as the line they are put in. */
function withOwnLineEnds(text: string, replacements: Replacement[]): Replacement[] {
  let [dropped, next, newline] = [0, text.indexOf("\r\n"), text.indexOf("\n")];
  function positionOf(position: number): number {
    for (; next >= 0 && next < position + dropped; next = text.indexOf("\r\n", next + 2)) dropped++;
    return position + dropped;
  }
  const lastNewline = text.lastIndexOf("\n");
  // Those of a `replace_all` then share one text, however many they are.
  let last = { given: "", withCrlf: "" };
  function withCrlf(given: string): string {
    if (given !== last.given) last = { given, withCrlf: given.replace(/\r?\n/g, "\r\n") };
    return last.withCrlf;
  }
  return replacements.map((replacement) => {
    const [start, end] = [positionOf(replacement.start), positionOf(replacement.end)];
    while (newline < start && newline < lastNewline) newline = text.indexOf("\n", newline + 1);
    return {
      start,
      end,
      text: text[newline - 1] === "\r" ? withCrlf(replacement.text) : replacement.text,
    };
  });
}

function refuseGrowth(size: number, growth: number): void {
  if (size + growth <= MAX_EDITED) return;
  throw new ToolError(`It would grow to ${formatBytes(size + growth)}, and the limit is ${formatBytes(MAX_EDITED)}.`);
}

const growthOf = (replacements: Replacement[]) =>
  replacements.reduce((sum, { start, end, text }) => sum + text.length - (end - start), 0);

/**
 * What one edit replaces in `text`, which is part of a file of `size` units, in order. Throws, with what would help,
 * unless its meaning is certain.
 */
export function replacementsFor(text: string, edit: Edit, units: Units, size: number): Found {
  const { old_text, new_text } = edit;
  if (old_text === "") {
    throw new ToolError(
      "old_text is empty.",
      "To insert, quote a line beside the place. To add at the end, use write_file with append.",
    );
  }
  const isAboutLineEnds = old_text.endsWith("\r") || (old_text.includes("\r") && withLf(old_text) === new_text);
  const plain = isAboutLineEnds ? text : withLf(text);
  const request = {
    ...edit,
    old_text: withLf(old_text),
    new_text: old_text.includes("\r\n") ? withLf(new_text) : new_text,
  };
  const found = locate(plain, isAboutLineEnds ? edit : request, units);
  refuseGrowth(size, growthOf(found.replacements));
  if (isAboutLineEnds) return found;
  const replacements = found.replacements.map((replacement) => narrowed(plain, replacement));
  if (plain.length === text.length) return { ...found, replacements };
  const own = withOwnLineEnds(text, replacements);
  refuseGrowth(size, growthOf(own));
  return { ...found, replacements: own };
}
