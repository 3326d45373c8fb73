import { createDocument, type DomNode } from "@mixmark-io/domino";

/** How a run of text is set: the elements around it, outermost first. A link is `a` and its URL. */
export type Style = readonly string[];

const dom = createDocument();

/**
 * Builds the tree that turndown converts. That tree holds only what Markdown can say, in the nesting that Markdown
 * allows: turndown's time grows with depth, and it would wrap a link or emphasis around whole blocks.
 */
export class Writer {
  readonly root = dom.createElement("div");
  /** How many paragraphs, headings, code blocks and table rows have been begun. */
  blocks = 0;
  private container = this.root;
  /** The paragraph, heading or cell that takes text. */
  private line: DomNode | undefined;
  /** Set in a heading or a cell, which cannot be split: what stands for the end of a block there. */
  private joiner: "br" | " " | undefined;
  private open: { style: string; node: DomNode }[] = [];
  private text = "";
  private bullet = "";
  private gap: "br" | " " | undefined;

  /** `onContent` is told the block of everything that is written. */
  constructor(private readonly onContent: (block: number) => void) {}

  get isConfined(): boolean {
    return this.joiner !== undefined;
  }

  write(text: string, style: Style): void {
    const words = text.trim();
    if (/^\s/.test(text)) this.gap ??= " ";
    if (!words) return;
    this.prepare(style);
    this.text += words;
    if (/\s/.test(text.at(-1) ?? "")) this.gap = " ";
  }

  /** Puts a bullet before the next text, whatever blocks begin in between. */
  label(bullet: string): void {
    this.bullet = bullet;
  }

  image(attributes: { alt: string; src: string }, style: Style): void {
    this.prepare(style.filter((name) => name.startsWith("a ")));
    this.flush();
    this.append(this.inner, "img", attributes);
  }

  lineBreak(): void {
    if (this.gap === "br") this.endBlock();
    else this.gap = this.joiner ?? "br";
  }

  endBlock(): void {
    this.gap = this.joiner;
    if (this.joiner) return;
    this.flush();
    this.line = undefined;
    this.open = [];
  }

  code(code: string, language: string): void {
    this.endBlock();
    this.append(this.container, "pre", { language }).appendChild(dom.createTextNode(code));
    this.onContent(this.blocks++);
  }

  rule(): void {
    this.endBlock();
    if (this.container.firstChild && !this.joiner) this.append(this.container, "hr");
  }

  /** Writes `fill`'s blocks inside a list, item, quote, table or row, which is left out if it gets none. */
  nest(tag: string, attributes: Record<string, string>, fill: () => void): void {
    this.endBlock();
    const outer = this.container;
    this.container = this.append(outer, tag, attributes);
    if (tag === "tr") this.onContent(this.blocks++);
    fill();
    this.endBlock();
    if (!this.container.firstChild) this.container.remove();
    this.container = outer;
  }

  /** Writes all of `fill` into one heading or cell. Returns its text. A heading that has none is left out. */
  confine(tag: string, fill: () => void): string {
    this.endBlock();
    const line = this.append(this.container, tag);
    const isCell = tag === "td";
    [this.line, this.joiner] = [line, isCell ? "br" : " "];
    if (!isCell) this.blocks++;
    fill();
    this.joiner = undefined;
    this.endBlock();
    if (isCell) return "";
    if (line.firstChild) return line.textContent;
    line.remove();
    this.blocks--;
    return "";
  }

  private get inner(): DomNode {
    return this.open.at(-1)?.node ?? this.line ?? this.container;
  }

  private append(parent: DomNode, tag: string, attributes?: Record<string, string>): DomNode {
    const node = dom.createElement(tag);
    for (const name in attributes) node.setAttribute(name, attributes[name] ?? "");
    return parent.appendChild(node);
  }

  private flush(): void {
    if (this.text) this.inner.appendChild(dom.createTextNode(this.text));
    this.text = "";
  }

  /** Opens a paragraph if none is open, and closes and opens elements until they match `style`. */
  private prepare(style: Style): void {
    if (!this.line) {
      this.line = this.append(this.container, "p");
      this.blocks++;
    }
    this.onContent(this.blocks - 1);
    const gap = this.text || this.line.firstChild ? this.gap : undefined;
    this.gap = undefined;
    let shared = 0;
    while (gap !== "br" && shared < style.length && this.open[shared]?.style === style[shared]) shared++;
    if (shared < this.open.length) {
      this.flush();
      this.open.length = shared;
    }
    if (gap === "br") {
      this.flush();
      this.append(this.line, "br");
    } else if (gap) this.text += gap;
    this.text += this.bullet;
    this.bullet = "";
    for (const name of style.slice(shared)) {
      const isLink = name.startsWith("a ");
      // Markdown would read the link as an image.
      if (isLink && this.text.endsWith("!")) this.text += " ";
      this.flush();
      const node = isLink ? this.append(this.inner, "a", { href: name.slice(2) }) : this.append(this.inner, name);
      this.open.push({ style: name, node });
    }
  }
}
