import { isToolError } from "@toolroll/core";
import type { Found } from "./match.ts";
import { applied, type Change, composed, lineCounter, lineEnd } from "./spans.ts";

const CHUNK = 2 ** 17;

/** A row of chunks. */
interface Window {
  first: number;
  end: number;
}

/** Pieces that end at line ends. They share the text's memory. */
function chunksOf(text: string): string[] {
  const chunks: string[] = [];
  for (let start = 0, end = 0; start < text.length; start = end) {
    end = lineEnd(text, start + CHUNK);
    chunks.push(text.slice(start, end));
  }
  return chunks;
}

/** The longest stretch of `oldText` that a match must hold as it is, whatever its line ends and accents. */
function longestRun(oldText: string, run: RegExp): string {
  const runs: string[] = oldText.normalize().match(run) ?? [];
  return runs.reduce((longest, one) => (one.length > longest.length ? one : longest), "");
}

function unlessRefused(find: () => Found): Found | undefined {
  try {
    return find();
  } catch (error) {
    if (isToolError(error)) return undefined;
    throw error;
  }
}

const lengthOf = (chunks: string[]) => chunks.reduce((sum, { length }) => sum + length, 0);

/** A text under a row of edits. Each copies only the part where it could match, not all of a large file. */
export class Draft {
  changes: Change[] = [];
  private chunks: string[];

  constructor(text: string) {
    this.chunks = chunksOf(text);
  }

  get length(): number {
    return lengthOf(this.chunks);
  }

  /** Makes the replacements that `find` gives, in the smallest part of the text that is sure to hold them. */
  edit(oldText: string, find: (text: string) => Found): Found {
    const exact = longestRun(oldText, /[\t -~]+/g);
    // A loose match may have other white space at the ends of its lines.
    for (const anchor of [exact, exact.trim()]) {
      const window = this.windowFor(anchor, oldText.length);
      if (!window || window.end - window.first === this.chunks.length) continue;
      const text = this.chunks.slice(window.first, window.end).join("");
      const found = unlessRefused(() => find(text));
      if (found && (!found.isLoose || anchor === exact.trim())) return this.apply(window, text, found);
    }
    // An error names lines, and the nearest text, so it has to come from the whole.
    const text = this.toString();
    return this.apply({ first: 0, end: this.chunks.length }, text, find(text));
  }

  /** A part of the text, with no copy made of the rest. */
  slice(start: number, end: number): string {
    let passed = 0;
    const parts = this.chunks.map((chunk) => {
      const from = passed;
      passed += chunk.length;
      return chunk.slice(Math.max(start - from, 0), Math.max(end - from, 0));
    });
    return parts.filter(Boolean).join("");
  }

  /** The number of the line that holds each of some rising positions. */
  linesAt(positions: number[]): number[] {
    const lines: number[] = [];
    let [start, linesBefore] = [0, 0];
    for (const [index, chunk] of this.chunks.entries()) {
      const lineAt = lineCounter(chunk);
      const end = index === this.chunks.length - 1 ? Number.POSITIVE_INFINITY : start + chunk.length;
      for (const at of positions) if (at >= start && at < end) lines.push(linesBefore + lineAt(at - start));
      if (lines.length === positions.length) return lines;
      linesBefore += lineAt(chunk.length) - 1;
      start = end;
    }
    // Nothing is left of the text.
    return positions.map(() => 1);
  }

  toString(): string {
    return this.chunks.join("");
  }

  private apply({ first, end }: Window, text: string, found: Found): Found {
    const shift = lengthOf(this.chunks.slice(0, first));
    const inWhole = found.replacements.map((one) => ({ ...one, start: one.start + shift, end: one.end + shift }));
    this.changes = composed(this.changes, inWhole);
    this.chunks.splice(first, end - first, ...chunksOf(applied(text, found.replacements)));
    return found;
  }

  /** The chunks from the first that holds the anchor to the last, with room on each side for the rest of a match. */
  private windowFor(anchor: string, matchLength: number): Window | undefined {
    const { chunks } = this;
    let first = chunks.findIndex((chunk) => chunk.includes(anchor));
    if (first < 0) return undefined;
    let end = chunks.findLastIndex((chunk) => chunk.includes(anchor)) + 1;
    const margin = CHUNK / 2 + 8 * matchLength;
    for (let room = 0; first > 0 && room < margin; ) room += chunks[--first]?.length ?? 0;
    for (let room = 0; end < chunks.length && room < margin; ) room += chunks[end++]?.length ?? 0;
    return { first, end };
  }
}
