import { groupBy, head, plural, take } from "@toolroll/core";
import { lineCounter, type Replacement } from "../editing/spans.ts";

const MAX_DISTINCT = 20_000;
const MAX_PLACES = 25;
const SAMPLES = 3;
/** How much of a long line to show on each side of a change. */
const MARGIN = 70;
const MAX_SHOWN = 300;
const MAX_SAMPLE = 160;

interface ChangedLine {
  old: string;
  now: string;
  /** What went, if that was whole lines. The line that is there now says nothing of it. */
  removed?: string;
  count: number;
  places: { shown: string; line: number }[];
}

/** The line around a span, as far as it is worth showing. */
function surroundings(text: string, start: number, end: number): [before: string, after: string] {
  const [before, after] = [text.slice(Math.max(start - MARGIN, 0), start), text.slice(end, end + MARGIN)];
  return [
    before.includes("\n") || start <= MARGIN ? before.slice(before.lastIndexOf("\n") + 1) : `…${before}`,
    after.includes("\n") || after.length < MARGIN ? after.replace(/\r?\n.*/s, "") : `${after}…`,
  ];
}

function onOneLine(text: string): string {
  const line = text.trim().replace(/\r?\n/g, "\\n");
  return (line.length > MAX_SHOWN ? `${line.slice(0, MAX_SHOWN)}…` : line).replace(/\p{Cs}/gu, "");
}

/** The distinct lines that a replace changes. */
export class Preview {
  private readonly lines = new Map<string, ChangedLine>();
  private isCut = false;

  constructor(private readonly isDryRun: boolean) {}

  add(shown: string, text: string, replacements: Replacement[]): void {
    const most = this.isDryRun ? MAX_DISTINCT : SAMPLES;
    if (!this.isDryRun && this.lines.size >= most) return;
    const lineAt = lineCounter(text);
    for (const [line, onLine] of groupBy(replacements, ({ start }) => lineAt(start))) {
      const [start, end] = [onLine[0]?.start ?? 0, onLine.at(-1)?.end ?? 0];
      const [before, after] = surroundings(text, start, end);
      const middle = onLine
        .slice(0, MAX_SHOWN)
        .map((one, at) => text.slice(onLine[at - 1]?.end ?? start, one.start) + one.text);
      const [old, now] = [
        onOneLine(before + text.slice(start, end) + after),
        onOneLine(before + middle.join("") + after),
      ];
      const key = `${old}\n${now}`;
      const gone = text.slice(start, end);
      const removed = middle.join("") === "" && gone.includes("\n") ? onOneLine(gone) : undefined;
      const known = this.lines.get(key) ?? { old, now, removed, count: 0, places: [] };
      if (known.count === 0 && this.lines.size >= most) this.isCut = true;
      else this.lines.set(key, known);
      if (++known.count <= MAX_PLACES) known.places.push({ shown, line });
    }
  }

  samples(): string[] {
    return [...this.lines.values()].map(({ now, removed, places: [place] }) => {
      const text = removed ? `removed ${removed}` : now;
      return `${place?.shown}:${place?.line}: ${text.length > MAX_SAMPLE ? `${head(text, MAX_SAMPLE)}…` : text}`;
    });
  }

  /** Each with its places, the rarest first: a mistake is seldom among the common ones. */
  distinct(room: number, showsOld: boolean): string[] {
    const entries = [...this.lines.values()]
      .sort((a, b) => a.count - b.count)
      .map(({ old, now, count, places }) => {
        const byFile = [...groupBy(places, ({ shown }) => shown)].map(
          ([shown, inFile]) => `${shown}:${inFile.map(({ line }) => line)}`,
        );
        const where = byFile.join(" ") + (count > places.length ? ` (+${count - places.length} more)` : "");
        return showsOld ? `${where}:\n-${old}\n+${now}` : `${where}: ${now}`;
      });
    const fitting = take(entries, room).taken;
    const left = entries.length - fitting.length;
    if (left === 0) return fitting;
    return [
      ...fitting,
      `[${this.isCut ? "over " : ""}${plural(left, "more distinct line")}; narrow with path or glob]`,
    ];
  }
}
