import { fenceAround, fencesOf } from "./fences.ts";

/** A shorter passage is quicker read than asked for again. */
const MIN_LENGTH = 700;
const MAX_WHOLE_LINES = 25;
const GAP = "[…]";
/** A heading, or a term such as a function's signature. */
const TITLE = /^(#{1,6} |\*\*.*\*\*$)/;
const WARNING = /^\W*(warning|caution|danger|important|deprecated)\b/i;
/** The title of a box, whose text is the next block. */
const BARE_WARNING = /^\W*(warning|caution|danger|important)\W*$/i;
const TABLE_HEAD = /^(?:.*:\n\n)?\|.*\n\|[:| ]*-[-:| ]*\n/;
const LIST_HEAD = /^.*:\n\n(?=- )/;
const NEXT_ITEM = /\n(?=- )/;
/** A manual links each name that it mentions, and the address costs more than the sentence. */
const CROSS_REFERENCE = /\[(`[^`\n]+`)\]\((\w+:[^\s()]+)\)/g;
/** A link to a file that is no page, such as a download, is not one of those. */
const FILE = /[^/]\/[^/#?]*\.(?!html?$)\w+$/;

/** Paragraphs, lists, tables and code blocks. What a colon leads up to belongs with it. */
function blocksOf(markdown: string): string[] {
  const fences = fencesOf(markdown);
  const breaks = [...markdown.matchAll(/(?<![:\n])\n\n+/g)].filter(({ index }) => !fenceAround(fences, index));
  const starts = [0, ...breaks.map((found) => found.index + found[0].length)];
  return starts.map((start, at) => markdown.slice(start, breaks[at]?.index));
}

const withOneGap = (parts: string[]) => parts.filter((part, at) => part !== GAP || parts[at - 1] !== GAP);

/** Of a long listing, its first lines, which may name columns, and those that are wanted, each with its neighbours. */
function wantedLinesOf(block: string, isWanted: (text: string) => boolean): string {
  const [fence, ...others] = fencesOf(block);
  if (!fence || others.length > 0) return block;
  const [lead, lines] = [block.slice(0, fence.start), block.slice(fence.start, fence.end).split("\n")];
  if (lines.length <= MAX_WHOLE_LINES || isWanted(lead)) return block;
  const hits = lines.map(isWanted);
  const isKept = (at: number) => at <= 2 || at === lines.length - 1 || hits[at - 1] || hits[at] || hits[at + 1];
  return lead + withOneGap(lines.map((line, at) => (isKept(at) ? line : GAP))).join("\n") + block.slice(fence.end);
}

/** Of a table, its header and the rows that are wanted. Of a list, such items, unless it is what leads up to them that is. */
function wantedPartOf(block: string, isWanted: (text: string) => boolean): string {
  const [head = ""] = TABLE_HEAD.exec(block) ?? LIST_HEAD.exec(block) ?? [];
  const items = block.slice(head.length).split(head.endsWith("|\n") ? "\n" : NEXT_ITEM);
  if (fencesOf(block).length > 0) return wantedLinesOf(block, isWanted);
  return isWanted(head) ? block : head + withOneGap(items.map((item) => (isWanted(item) ? item : GAP))).join("\n");
}

function withFewerLinks(block: string, isWanted: (text: string) => boolean): string {
  if (fencesOf(block).length > 0) return block;
  return block.replace(CROSS_REFERENCE, (link, name, url) => (isWanted(name) || FILE.test(url) ? link : name));
}

/** The titles, the warnings and the blocks that are wanted, with a mark for each gap. */
function wantedOf(blocks: string[], isWanted: (text: string) => boolean): string[] {
  const isWarning = (at: number) => WARNING.test(blocks[at] ?? "") || BARE_WARNING.test(blocks[at - 1] ?? "");
  const isExample = (at: number) => blocks[at]?.startsWith("```") && isWanted(blocks[at - 1] ?? "");
  const kept = blocks.map((block, at) => {
    if (TITLE.test(block) || isWarning(at)) return block;
    return isWanted(block) || isExample(at) ? wantedPartOf(block, isWanted) : GAP;
  });
  return withOneGap(kept);
}

/** A passage without the addresses of names that are not wanted. A long one is cut down to what is. */
export function abridged(markdown: string, isWanted: (text: string) => boolean): string {
  const blocks = blocksOf(markdown);
  const kept = markdown.length >= MIN_LENGTH && blocks.some(isWanted) ? wantedOf(blocks, isWanted) : blocks;
  return kept.map((block) => withFewerLinks(block, isWanted)).join("\n\n");
}
