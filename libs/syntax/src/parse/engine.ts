import { formatCount, head, ToolError } from "@toolroll/core";
import { Language as Grammar, type Node, Parser, type Tree } from "web-tree-sitter";
import type { Language } from "../languages/language.ts";
import { TOO_TANGLED } from "./limits.ts";

/** Gives the URL of `web-tree-sitter.wasm`, or of a grammar such as `tree-sitter-go.wasm`. */
export type Locate = (file: string) => string | URL;

/** Given a longer piece, the parser cuts it itself, even in the middle of an emoji. */
const CHUNK = 5000;

/**
 * Text that a grammar cannot make sense of costs minutes, and gigabytes. The limits count work, so that a busy machine
 * skips no other files than an idle one: pieces read (25 times the largest file), pages of 64 kB, and lastly CPU time.
 */
const MAX_READS = 20_000;
const MEMORY_PAGES = { initial: 512, maximum: 8192 };
const MAX_CPU_MS = 15_000;
const CHECK_MS = 100;

/** Asking a node for its parent costs its depth, so deeper trees would take quadratic time. */
const MAX_DEPTH = 2000;

/** Only a node with enough descendants can reach the limit, so few are visited. */
function isTooDeep(root: Node): boolean {
  let level = [root];
  for (let room = MAX_DEPTH; room > 0 && level.length > 0; room--) {
    level = level.filter(({ descendantCount }) => descendantCount > room).flatMap(({ namedChildren }) => namedChildren);
  }
  return level.length > 0;
}

/** Parses `text` and lends its tree to `use`. No node may outlive the call. */
export type Parse = <Result>(text: string, use: (root: Node) => Result) => Result;

function treeOf(parser: Parser, text: string, clock: () => number): Tree {
  let [reads, isParsing, checked] = [0, true, performance.now()];
  let started: number | undefined;
  const isLate = () => {
    // The clock of CPU time is slow to read, and few parses last long enough to need it.
    if (performance.now() - checked < CHECK_MS) return false;
    checked = performance.now();
    started ??= clock();
    return clock() - started > MAX_CPU_MS;
  };
  // The tree goes on reading its nodes' text through this.
  const read = (index: number) => (isParsing && ++reads > MAX_READS ? "" : head(text.slice(index), CHUNK));
  const tree = parser.parse(read, null, { progressCallback: isLate });
  isParsing = false;
  if (tree && reads <= MAX_READS) return tree;
  tree?.delete();
  // Otherwise the next parse would resume this one.
  parser.reset();
  throw new ToolError(TOO_TANGLED);
}

// Every host has it, but only the DOM's types declare it.
declare const WebAssembly: { Memory: new (pages: typeof MEMORY_PAGES) => object };

let runtime: Promise<void> | undefined;

/** tree-sitter, with each grammar loaded at its first use. */
export class Engine {
  private readonly parsers = new Map<string, Promise<Parse>>();

  /** `clock` gives the milliseconds of CPU time used, where the host can tell. */
  constructor(
    private readonly locate: Locate,
    private readonly clock = () => performance.now(),
  ) {}

  parserFor({ name }: Language): Promise<Parse> {
    const parser = this.parsers.get(name) ?? this.load(name);
    this.parsers.set(name, parser);
    parser.catch(() => this.parsers.delete(name));
    return parser;
  }

  private async load(name: string): Promise<Parse> {
    runtime ??= Parser.init({
      locateFile: () => String(this.locate("web-tree-sitter.wasm")),
      wasmMemory: new WebAssembly.Memory(MEMORY_PAGES),
    }).catch((error) => {
      runtime = undefined;
      throw error;
    });
    await runtime;
    const parser = new Parser().setLanguage(await Grammar.load(this.locate(`tree-sitter-${name}.wasm`)));
    return (text, use) => {
      const tree = treeOf(parser, text, this.clock);
      try {
        const root = tree.rootNode;
        if (isTooDeep(root)) throw new ToolError(`nested over ${formatCount(MAX_DEPTH)} deep`);
        return use(root);
      } finally {
        tree.delete();
      }
    };
  }
}

/** The first line that the grammar could not parse. */
export function unparsedLineOf(root: Node): number | undefined {
  if (!root.hasError) return undefined;
  let node = root;
  for (let inner: Node | undefined = root; inner; inner = inner.children.find((child) => child.hasError)) node = inner;
  // An error may have swallowed whole statements before the token that is out of place.
  const stray = node.isError ? node.children.find((child) => child.childCount === 0 && !child.isExtra) : undefined;
  return (stray ?? node).startPosition.row + 1;
}

/** The first line that is not valid code: one that the grammar could not parse, or should not have. */
export function syntaxErrorIn(root: Node, language: Language): number | undefined {
  return unparsedLineOf(root) ?? language.faultIn?.(root);
}

/** A parser that gets further, where it can, by the language's `mend`. Indexes and lines stay true to the text. */
export function mending(parse: Parse, { mend, misreads }: Language): Parse {
  return (text, use) =>
    parse(text, (root) => {
      const isMisread = misreads?.test(text) ?? false;
      const mended = (root.hasError || isMisread) && mend ? mend(text) : text;
      if (mended === text) return use(root);
      return parse(mended, (other) => use(isMisread || errorsIn(other) < errorsIn(root) ? other : root));
    });
}

const errorsIn = (root: Node) =>
  root.hasError
    ? root.descendantsOfType("ERROR").reduce((sum, { startIndex, endIndex }) => sum + endIndex - startIndex, 1)
    : 0;
