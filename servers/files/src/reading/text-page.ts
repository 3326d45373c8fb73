import { isUtf8 } from "node:buffer";
import { formatBytes, formatCount, pageNotice, plural, roomIn, ToolError } from "@toolroll/core";
import { type Charset, charsetOf, encodingNote, UTF_8 } from "@toolroll/core/encoding";
import { MARGIN, type Masker } from "@toolroll/core/secrets";
import type { Sight } from "@toolroll/core/workspace";
import { characterStart, type Layout } from "../format.ts";
import { Lines, nextNewline } from "./lines.ts";
import type { Readable } from "./readable.ts";

/** The part of a file that a call asks for. */
export interface Range {
  offset?: number;
  limit?: number;
  /** The end of a range such as `:10-20`. A page that reaches it has nothing to continue. */
  last?: number;
  column?: number;
  max_bytes?: number;
  line_numbers?: boolean;
}

/** Lines are counted unasked only where that takes a few milliseconds. */
const MAX_COUNTED = 16e6;
/** The most bytes that a character takes. */
const WIDEST = 4;
const CHARSET_SAMPLE = 4e6;

interface Start {
  position: number;
  /** Negative, from the end, where counting from the start would mean reading a huge file. */
  line: number;
  /** Bytes of the line that come before `position`. */
  skipped: number;
}

async function locate(file: Readable, lines: Lines, layout: Layout, range: Range): Promise<Start> {
  const { size } = file;
  const { column = 1 } = range;
  let line = range.offset || 1;
  const lineStart = await (line > 0 ? lines.startOf(line) : lines.startOfLast(-line));
  if (lineStart >= size && line > 1) {
    throw new ToolError(`offset=${line} is past the end: ${file.shown} has ${plural(await lines.total(), "line")}.`);
  }
  if (line < 0 && (size <= MAX_COUNTED || range.line_numbers || column > 1 || lineStart === layout.start)) {
    line = await lines.numberAt(lineStart);
  }
  if (column === 1) return { position: lineStart, line, skipped: 0 };

  const wanted = lineStart + column - 1;
  const from = Math.max(lineStart, (wanted - WIDEST) & ~1);
  const position = from + characterStart(await file.read(from, 2 * WIDEST), wanted - from, layout);
  if (wanted >= size || (await lines.numberAt(position)) !== line) {
    throw new ToolError(`column=${column} is past the end of line ${line}.`);
  }
  return { position, line, skipped: position - lineStart };
}

/** How many of `bytes` go on a page: `count` whole lines or, if not even one fits, its start. */
function fit(
  bytes: Buffer,
  layout: Layout,
  { limit, max_bytes = Number.POSITIVE_INFINITY, line_numbers }: Range,
  { room, reachesEnd, labelOf }: { room: number; reachesEnd: boolean; labelOf: (count: number) => string },
): { end: number; count?: number } {
  if (reachesEnd && !line_numbers && !limit && bytes.length <= Math.min(room, max_bytes)) return { end: bytes.length };
  const { newline } = layout;
  let [end, count, labels] = [0, 0, 0];
  while (end < bytes.length && count !== limit) {
    const found = nextNewline(bytes, end, newline);
    const next = found < 0 ? bytes.length : found + newline.length;
    labels += labelOf(count).length * newline.length;
    if ((found < 0 && !reachesEnd) || next > Math.min(room - labels, max_bytes)) break;
    end = next;
    count++;
  }
  if (count > 0 || bytes.length === 0) return { end, count };
  // However small `max_bytes` is, a page holds one character.
  for (let cut = Math.min(room - labels, max_bytes); end === 0; cut++) {
    end = cut >= bytes.length ? bytes.length : characterStart(bytes, cut, layout);
  }
  return { end };
}

/** Any encoding but UTF-8 that the file's start shows. Every page of the file, and an edit, then agree. */
async function knownCharset(file: Readable, { charset }: Layout): Promise<Charset | undefined> {
  if (charset) return charset;
  const found = await charsetOf(await file.read(0, Math.min(file.size, CHARSET_SAMPLE)));
  return found.name === UTF_8.name ? undefined : found;
}

/** Moves a cut in the middle of a line back to the end of a character, in an encoding that gives no other sign. */
function wholeCharacters(bytes: Buffer, end: number, charset: Charset): number {
  if (charset.name.startsWith("utf-")) return end;
  const isWhole = (cut: number) => cut > 0 && !charset.decode(bytes.subarray(0, cut)).endsWith("\uFFFD");
  return [0, -1, -2, -3, 1].map((shift) => end + shift).find(isWhole) ?? end;
}

export interface Paging {
  budget: number;
  /** The argument that names the file in a continuation, where the call named several. */
  naming: string;
  masker: Masker;
  /** What the file holds, if that is not just its lines. */
  total?: string;
  /** Shown only if the file goes on. */
  outline?: string;
  onPage(span: Sight["span"]): void;
}

/** As much of `range` as fits `budget`, and a last line that continues it if the file goes on. */
export async function textPage(file: Readable, given: Layout, range: Range, paging: Paging): Promise<string> {
  const { budget, naming, masker, outline = "" } = paging;
  const { max_bytes = Number.POSITIVE_INFINITY, line_numbers, column = 1 } = range;
  const { size } = file;
  const layout = column > 1 ? { ...given, charset: await knownCharset(file, given) } : given;
  const { newline } = layout;
  const lines = new Lines(file, layout);
  const { position, line, skipped } = await locate(file, lines, layout, range);

  // No encoding makes more characters than it has code units.
  const room = Math.max(roomIn(budget, naming, outline), 50) * newline.length;
  const length = Math.min(room + WIDEST, max_bytes + 2 * WIDEST, size - position);
  // A secret may reach into the page from either side.
  const margin = MARGIN * newline.length;
  const from = Math.max(position - margin, layout.start);
  const around = await file.read(from, Math.min(position + length + margin, size) - from);
  const bytes = around.subarray(position - from, position - from + length);
  const reachesEnd = position + bytes.length >= size || bytes.length < length;
  const labelOf = (count: number) => (line_numbers ? `${line + count}\t` : "");

  const { end: cut, count = 1 } = fit(bytes, layout, range, { room, reachesEnd, labelOf });
  const fitting = bytes.subarray(0, cut);
  const charset =
    layout.charset ?? (isUtf8(fitting) ? UTF_8 : ((await knownCharset(file, layout)) ?? (await charsetOf(fitting))));
  const end = cut < bytes.length ? wholeCharacters(bytes, cut, charset) : cut;
  const textOf = (start: number, stop?: number) => charset.decode(around.subarray(start, stop));
  const [start, stop] = [position - from, position - from + end];
  const plain = masker.maskPart(textOf(0, start), textOf(start, stop), textOf(stop), file.real);
  const lineEnd = newline.includes(13) ? "\r" : "\n";
  const rows = () => plain.split(new RegExp(`(?<=${lineEnd})`)).filter(Boolean);
  const note = encodingNote(charset);
  const text =
    (note ? `[${note}]\n` : "") +
    (line_numbers
      ? rows()
          .map((row, at) => labelOf(at) + row)
          .join("")
      : plain);

  async function ending(): Promise<string> {
    if (reachesEnd && end === bytes.length) return text ? "" : "[empty file]";
    const total =
      paging.total ?? (size <= MAX_COUNTED ? formatCount(await lines.total()) : `a ${formatBytes(size)} file`);
    const aside = outline && `${outline}\n`;
    if (!plain.endsWith(lineEnd)) {
      const onward = `${naming}offset=${line} column=${skipped + end + 1}`;
      return `\n${aside}${pageNotice({ unit: "bytes", first: skipped + 1, last: skipped + end, total: `line ${formatCount(line)} of ${total}`, next: onward })}`;
    }
    const last = line + count - 1;
    // Lines that were named, and have all come, need no word on the rest.
    if (last === range.last && !aside) return "";
    const next = last === range.last ? undefined : `${naming}offset=${last + 1}`;
    return aside + pageNotice({ unit: "lines", first: line, last, total, next });
  }
  const page = text + (await ending());
  const isLast = reachesEnd && end === bytes.length && !paging.total;
  paging.onPage([position === layout.start ? 0 : position, isLast ? Number.POSITIVE_INFINITY : position + end]);
  // A note, and masks that are longer than their values, take room from the lines.
  if (page.length <= budget || end <= WIDEST) return page;
  return textPage(
    file,
    layout,
    { ...range, max_bytes: Math.floor(Math.min(end - 1, (end * budget) / page.length)) },
    paging,
  );
}
