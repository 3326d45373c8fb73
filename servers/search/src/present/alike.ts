import { braced, groupBy, plural } from "@toolroll/core";

const MIN_ALIKE = 3;
/** Folding must save enough to be worth a second form. */
const MAX_SHARE = 2 / 3;
/** A mask or a cut may stand for different text in each file. */
const INCOMPLETE = /\[secret: |…/;
const NUMBER = /^\d+(?=[:-])/;

/** One file's rows on a page, or a notice, which has none. */
export interface Block {
  heading: string;
  rows: string[];
}

const startOf = ({ rows }: Block) => rows[0]?.match(NUMBER)?.[0];

const linesOf = ({ heading, rows }: Block) => [heading, ...rows];

/** The first file's rows, and the others' names, each with its first row's number if that differs. */
function folded([first, ...others]: Block[]): string[] {
  if (!first) return [];
  const places = others.map((block) => block.heading + (startOf(block) === startOf(first) ? "" : `:${startOf(block)}`));
  return [...linesOf(first), `[the same in ${plural(others.length, "more file")}: ${braced(places)}]`];
}

/** Files whose rows read the same, and lie as far apart, are shown once. */
export function withoutRepeats(blocks: Block[]): string[] {
  const textOf = (block: Block) => {
    const text = block.rows
      .map((row) => row.replace(NUMBER, (line) => String(Number(line) - Number(startOf(block)))))
      .join("\n");
    return text && !INCOMPLETE.test(text) ? text : block;
  };
  const folds = new Map<Block, string[]>();
  for (const group of groupBy(blocks, textOf).values()) {
    const lines = group.length < MIN_ALIKE ? undefined : folded(group);
    if (!lines || lines.join().length > group.flatMap(linesOf).join().length * MAX_SHARE) continue;
    for (const [at, block] of group.entries()) folds.set(block, at === 0 ? lines : []);
  }
  return blocks.flatMap((block) => folds.get(block) ?? linesOf(block));
}
