/** No runner's own lines are longer, and patterns stay quick. */
const MAX_MATCHED = 2000;

export interface Block {
  /** The groups of the first line's pattern. */
  head: string[];
  body: string[];
}

const match = (pattern: RegExp, line: string | undefined) =>
  line === undefined ? null : pattern.exec(line.slice(0, MAX_MATCHED));

/** A command's lines. Runners take those that they understand, and the rest is passed on, so that nothing is lost. */
export class Output {
  private readonly lines: (string | undefined)[];

  constructor(lines: string[]) {
    this.lines = [...lines];
  }

  get rest(): string[] {
    return this.lines.filter((line) => line !== undefined);
  }

  has(pattern: RegExp): boolean {
    return this.lines.some((line) => match(pattern, line));
  }

  /** Takes each line that matches, and gives its groups. */
  take(pattern: RegExp): string[][] {
    return this.takeBlocks(pattern, /^/).map(({ head }) => head);
  }

  /** Before the first line that matches `end`, takes those that match `leaf`, and the headings that they are indented under. */
  takeOutline(leaf: RegExp, end: RegExp): void {
    let below = 0;
    for (let index = this.lines.findIndex((line) => match(end, line)) - 1; index >= 0; index--) {
      const line = this.lines[index];
      const indent = line?.search(/\S/) ?? -1;
      const isTaken = match(leaf, line) || (indent > 0 && indent === below - 2);
      if (isTaken) this.lines[index] = undefined;
      below = isTaken ? indent : 0;
    }
  }

  /** Takes each line that matches `start`, and what follows it up to the next such line or one that matches `end`. */
  takeBlocks(start: RegExp, end: RegExp): Block[] {
    const blocks: Block[] = [];
    let open: Block | undefined;
    for (const [index, line] of this.lines.entries()) {
      const head = match(start, line)?.slice(1);
      if (head) {
        open = { head, body: [] };
        blocks.push(open);
      } else if (open && line !== undefined && !match(end, line)) open.body.push(line);
      else open = undefined;
      if (open) this.lines[index] = undefined;
    }
    return blocks;
  }
}
