import { fenceAround, fencesOf } from "./fences.ts";

/** A shorter passage is quicker read than asked for again. */
const MIN_LENGTH = 700;
const GAP = "[…]";
/** A heading, or a term such as a function's signature. */
const TITLE = /^(#{1,6} |\*\*.*\*\*$)/;
const TABLE_HEAD = /^\|.*\n\|[:| ]*-[-:| ]*\n/;

/** Paragraphs, lists, tables and code blocks. What a colon leads up to belongs with it. */
function blocksOf(markdown: string): string[] {
  const fences = fencesOf(markdown);
  const breaks = [...markdown.matchAll(/(?<![:\n])\n\n+/g)].filter(({ index }) => !fenceAround(fences, index));
  const starts = [0, ...breaks.map((found) => found.index + found[0].length)];
  return starts.map((start, at) => markdown.slice(start, breaks[at]?.index));
}

/** A table's header, and the rows that are wanted. */
function wantedPartOf(block: string, isWanted: (text: string) => boolean): string {
  const [head] = TABLE_HEAD.exec(block) ?? [];
  if (!head || isWanted(head)) return block;
  const rows = block.slice(head.length).split("\n");
  const wanted = rows.filter(isWanted);
  return head + [...wanted, ...(wanted.length < rows.length ? [GAP] : [])].join("\n");
}

/** A long passage, cut down to its titles and the blocks that are wanted, with a mark for each gap. */
export function abridged(markdown: string, isWanted: (text: string) => boolean): string {
  if (markdown.length < MIN_LENGTH) return markdown;
  const blocks = blocksOf(markdown);
  if (!blocks.some(isWanted)) return markdown;
  const kept = blocks.map((block) =>
    TITLE.test(block) ? block : isWanted(block) ? wantedPartOf(block, isWanted) : GAP,
  );
  return kept.filter((block, at) => block !== GAP || kept[at - 1] !== GAP).join("\n\n");
}
