import { clipMiddle, formatCount, groupBy, head, plural } from "@toolroll/core";
import { byCause } from "./causes.ts";
import type { Frame } from "./failure.ts";
import { type Located, positionOf } from "./locate.ts";

const MAX_LINE = 400;
const MAX_PRINTED = 5;
const MAX_VARIANTS = 2;
const MAX_VARIANT = 100;
/** Lines for each message. Every message gives up lines before any failure goes to a further page. */
const LIMITS = [12, 8, 3];
/** Mending the first causes often mends the rest, so later messages are kept short. */
const [FULL_CAUSES, LATER_LIMIT] = [5, 6];
/** Of the later tests, so many get a line each. They mostly fail for the same reason as the first. */
const BRIEF_CAUSES = 6;
const MAX_BRIEF = 120;
const CHANGE = /^\s*[-+] /;

const gap = (count: number) => `[… ${plural(count, "line")}]`;

/** Without blank lines, or the indent that all share. */
export function tidy(lines: string[]): string[] {
  const filled = lines.filter((line) => line.trim() !== "");
  const indent = filled.reduce((least, line) => Math.min(least, line.search(/\S/)), MAX_LINE);
  return filled.map((line) => clipMiddle(line.slice(indent).trimEnd(), MAX_LINE));
}

/** The first line, then a diff's changed lines before those around them. */
function abridged(message: string[], limit: number): string[] {
  if (message.length <= limit + 1) return message;
  const changes = message.flatMap((line, index) => (CHANGE.test(line) ? index : []));
  const nearby = changes.flatMap((index) => [index - 1, index + 1]);
  const kept = new Set(
    [...new Set([0, ...changes, ...(changes.length > 0 ? nearby : message.keys())])].slice(0, limit),
  );
  const lines = message.filter((_, index) => kept.has(index));
  return [...lines, gap(message.length - lines.length)];
}

/** `3,9-12` */
function ranges(lines: number[]): string {
  const sorted = [...new Set(lines)].sort((a, b) => a - b);
  const runs = groupBy(sorted.entries(), ([index, line]) => line - index);
  return [...runs.values()].map((run) => [...new Set([run[0]?.[1], run.at(-1)?.[1]])].join("-")).join(",");
}

/** `a.ts:3,9-12 b.ts:1` */
export function compact(places: Frame[]): string {
  const files = [...groupBy(places, ({ file }) => file)];
  return files.map(([file, own]) => `${file}:${ranges(own.map(({ line }) => line))}`).join(" ");
}

/** Where the failures like `first` came up. One that says something else at the same line is told by its test's line. */
function whereElse(first: Located, others: Located[]): string {
  const shown = new Set(first.places.map(positionOf));
  const sites = others.flatMap(({ message, places }) => {
    const telling = message.join("\n") === first.message.join("\n") ? places.slice(0, 1) : places;
    return telling.find((place) => !shown.has(positionOf(place))) ?? [];
  });
  const unplaced = others.flatMap(({ name, places }) => (places.length === 0 && name) || []);
  return [compact(sites), unplaced.join(", ")].filter(Boolean).join(" ");
}

function paragraph(group: Located[], limit: number): string {
  const [first, ...others] = group;
  if (!first) return "";
  const { name, message, places, printed = [] } = first;
  const [title = "", ...body] = [...(name ? [name] : []), ...abridged(message, limit)];
  const count = name ? ` and ${formatCount(others.length)} more like it` : ` (${formatCount(group.length)} times)`;
  const openings = new Set(others.map(({ message: [line = ""] }) => line));
  const variants = [...openings].filter((line) => line && line !== message[0] && line.length <= MAX_VARIANT);
  const elsewhere = whereElse(first, others);
  const output = tidy(printed);
  return [
    others.length > 0 ? title + count : title,
    ...body,
    ...variants.slice(0, MAX_VARIANTS).map((line) => `or ${line}`),
    ...places.map((place) => [positionOf(place), place.source].filter(Boolean).join(" | ")),
    ...(elsewhere ? [`also ${elsewhere}`] : []),
    ...(output.length > MAX_PRINTED ? [`printed: ${gap(output.length - MAX_PRINTED)}`] : []),
    ...output.slice(-MAX_PRINTED).map((line) => `printed: ${line}`),
  ].join("\n  ");
}

function brief([first, ...others]: Located[]): string {
  const [place] = first?.places ?? [];
  const said = first?.message[0] ?? "";
  const count = others.length > 0 ? ` and ${formatCount(others.length)} more` : "";
  return `${first?.name}${count}: ${said.length > MAX_BRIEF ? `${head(said, MAX_BRIEF)}…` : said}${place ? ` (${positionOf(place)})` : ""}`;
}

/** A paragraph for each cause, in `room` characters if they can be made to fit. */
export function presentFailures(failures: Located[], room: number): string {
  const all = byCause(failures);
  // Each of a compiler's errors has to be mended, and so is always shown.
  const later = all.filter(([first]) => first?.name).slice(FULL_CAUSES);
  const isLater = new Set(later);
  const causes = all.filter((group) => !isLater.has(group));
  const unnamed = later.slice(BRIEF_CAUSES).flat().length;
  const rest = [
    ...later.slice(0, BRIEF_CAUSES).map(brief),
    ...(unnamed > 0 ? [`[… ${plural(unnamed, "more failure")} in the log]`] : []),
  ];
  let text = "";
  for (const limit of LIMITS) {
    const limitAt = (index: number) => (index < FULL_CAUSES ? limit : Math.min(limit, LATER_LIMIT));
    text = [...causes.map((group, index) => paragraph(group, limitAt(index))), ...rest].join("\n");
    if (text.length <= room) break;
  }
  return text;
}

/** The start and the end of lines that are too many. */
export function ends(lines: string[], limit: number): string[] {
  if (lines.length <= limit + 1) return lines;
  const start = Math.floor(limit / 3);
  return [...lines.slice(0, start), gap(lines.length - limit), ...lines.slice(start - limit)];
}
