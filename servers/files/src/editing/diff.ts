import { type Change, lineCounter, lineEnd, lineStart, sharedEnds } from "./spans.ts";

const MAX_LINE = 240;
/** How much of a long line to show before its first change. */
const LEAD = 60;

const linesOf = (text: string) => text.match(/[^\n]*\n|[^\n]+/g) ?? [];
const isOpen = (lines: string[]) => lines.at(-1)?.endsWith("\n") === false;

/** Changes widened to whole lines, and joined where they then meet. */
function* blocksOf(text: string, changes: Change[]): Generator<Change> {
  let block: Change | undefined;
  for (const { start, end, growth } of changes) {
    if (block && start < block.end + Number(block.end === text.length)) {
      block.growth += growth;
      if (end >= block.end) block.end = lineEnd(text, end);
      continue;
    }
    if (block) yield block;
    block = { start: lineStart(text, start), end: lineEnd(text, end), growth };
  }
  if (block) yield block;
}

function row(mark: string, line: string, readable: (units: string) => string, focus = 0): string {
  const body = line.replace(/\r?\n$/, "");
  const from = body.length > MAX_LINE ? Math.max(focus - LEAD, 0) : 0;
  const window = readable(body.slice(from, from + MAX_LINE));
  return `${mark}${from > 0 ? "…" : ""}${window}${from + MAX_LINE < body.length ? "…" : ""}`;
}

/** The lines of a unified diff, a hunk for each block. They come from the offsets of the edits: nothing is searched. */
export function* diffLines(
  before: string,
  after: string,
  changes: Change[],
  readable: (units: string) => string,
): Generator<string> {
  const lineAt = lineCounter(after);
  let [shift, lineShift, shownUpTo] = [0, 0, 0];
  const blocks = blocksOf(after, changes);
  for (let next = blocks.next(); !next.done; ) {
    const { start, end, growth } = next.value;
    next = blocks.next();
    const old = linesOf(before.slice(start - shift, end - shift - growth));
    const now = linesOf(after.slice(start, end));
    shift += growth;
    const [same, sameAtEnd] = sharedEnds(old, now);
    const [removed, added] = [old.slice(same, old.length - sameAtEnd), now.slice(same, now.length - sameAtEnd)];
    if (removed.length + added.length === 0) continue;

    const from = start + now.slice(0, same).join("").length;
    const to = from + added.join("").length;
    const above = linesOf(after.slice(Math.max(lineStart(after, from - 1), shownUpTo), from));
    const below = linesOf(after.slice(to, Math.min(lineEnd(after, to), next.done ? after.length : next.value.start)));
    shownUpTo = to + below.join("").length;
    const first = lineAt(from) - above.length;
    const context = above.length + below.length;
    yield `@@ -${first - lineShift},${removed.length + context} +${first},${added.length + context} @@`;
    lineShift += added.length - removed.length;
    const [focus] = sharedEnds(removed[0] ?? "", added[0] ?? "");
    const endDiffers = removed.length > 0 && added.length > 0 && isOpen(removed) !== isOpen(added);
    for (const [mark, lines] of [
      [" ", above],
      ["-", removed],
      ["+", added],
      [" ", below],
    ] as const) {
      for (const [at, line] of lines.entries()) yield row(mark, line, readable, at === 0 && mark !== " " ? focus : 0);
      if (endDiffers && mark !== " " && isOpen(lines)) yield "\\ No newline at end of file";
    }
  }
}
