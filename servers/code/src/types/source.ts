import { distinctBy } from "@toolroll/core";
import type { Masker } from "@toolroll/core/secrets";
import { type Location, type Position, uriOf } from "@toolroll/lsp/protocol";
import type { Document, Placed } from "@toolroll/syntax/parse/document";
import { Lines } from "@toolroll/syntax/parse/lines";
import { occurrencesOf } from "@toolroll/syntax/parse/words";

const MAX_LIST = 4000;
const LOOK_UP = /\b(get|has|set|del)attr\([^,]*,\s*["']$/;

/** One version of a file. It converts between indexes into its text and a language server's positions. */
export class Source {
  readonly uri: string;
  readonly lines: Lines;

  constructor(
    readonly path: string,
    readonly shown: string,
    readonly document: Document,
  ) {
    this.uri = uriOf(path);
    this.lines = new Lines(document.text);
  }

  indexOf({ line, character }: Position): number {
    return this.lines.startOf(line + 1) + character;
  }

  /** Where a name stands outside comments and strings. */
  spotsOf(name: string): Spot[] {
    return [...occurrencesOf(name, this.document.code)].map((at) => new Spot(this, at));
  }

  /** Where a string names an attribute to look up, as in `getattr(thing, "name")`. */
  lookUpsOf(name: string): Spot[] {
    const { text } = this.document;
    return [...occurrencesOf(name, text)]
      .filter((at) => /["']/.test(text.charAt(at + name.length)) && LOOK_UP.test(text.slice(Math.max(at - 200, 0), at)))
      .map((at) => new Spot(this, at));
  }
}

/** A place in a source. */
export class Spot {
  constructor(
    readonly source: Source,
    readonly at: number,
  ) {}

  get key(): string {
    return `${this.source.path}:${this.at}`;
  }

  get line(): number {
    return this.source.lines.at(this.at);
  }

  get shown(): string {
    return `${this.source.shown}:${this.line}`;
  }

  excerpt(masker: Masker): string {
    return this.source.lines.excerpt(this.at, masker.slicerOf(this.source.path));
  }

  get location(): Location {
    const { line, source } = this;
    const start = { line: line - 1, character: this.at - source.lines.startOf(line) };
    return { uri: source.uri, range: { start, end: start } };
  }

  /** The definitions around it, innermost last. */
  get around(): Placed[] {
    return this.source.document.definitions.filter(({ start, end }) => start <= this.at && this.at < end);
  }

  /** The definition whose name stands here. */
  get defined(): Placed | undefined {
    return this.source.document.definitions.find(({ at, kind }) => at === this.at && kind !== "scope");
  }

  /** Whether it is written as `x.name` or `x->name`. */
  get isSelected(): boolean {
    return /(?<!\.)(\.|->)\s*$/.test(this.source.document.code.slice(Math.max(this.at - 80, 0), this.at));
  }

  /** Whether it is in `module.exports = { … }` or `{ … } = require(…)`, which are to CommonJS what exports and imports are. */
  get isCommonJsList(): boolean {
    const { code } = this.source.document;
    const [before, after] = [
      code.slice(Math.max(this.at - MAX_LIST, 0), this.at),
      code.slice(this.at, this.at + MAX_LIST),
    ];
    const isShorthand = /[{,]\s*$/.test(before) && /^[\w$]+\s*[,}]/.test(after);
    return (
      isShorthand && (/\bmodule\.exports\s*=\s*\{[^;()]*$/.test(before) || /^[^{}]*\}\s*=\s*require\(/.test(after))
    );
  }

  /** Whether it is in `import { … }`. */
  get isImported(): boolean {
    return /\bimport\b[^;=(){}]*\{[^{}]*$/.test(
      this.source.document.code.slice(Math.max(this.at - MAX_LIST, 0), this.at),
    );
  }

  holds(name: string): boolean {
    const { text } = this.source.document;
    return text.startsWith(name, this.at) && !/[\w$]/.test(text.charAt(this.at + name.length));
  }
}

export const inOrder = (spots: Iterable<Spot>): Spot[] =>
  distinctBy(spots, ({ key }) => key).sort((a, b) =>
    a.source.path === b.source.path ? a.at - b.at : a.source.path < b.source.path ? -1 : 1,
  );
