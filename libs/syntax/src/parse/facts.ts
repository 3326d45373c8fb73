/** What one parse learns of a file. Plain data: it leaves the worker, and is kept until the file changes. */
export interface Facts {
  lines: number;
  /** The first line that the grammar could not parse. */
  unparsedLine?: number;
  /** The first line that is not valid code, as far as the grammar knows its language. */
  syntaxError?: number;
  /** It may build names at run time. */
  reflects: boolean;
  /** The package that it declares. */
  namespace?: string;
  definitions: Definition[];
  functions: Measured[];
  /** Pairs of word hashes: a definition that could be dead (or 0, for all other code), and a name that it mentions. */
  mentions: Int32Array;
  unreachable: { line: number; after: number }[];
  /** Left out of a partial parse, which may differ from a parse of the imports alone. */
  imports?: Imports;
  /** Empty unless one of them is unused or repeated. */
  importStatements: ImportStatement[];
  exports: { name: string; line: number }[];
}

/** A `prototype` declares a function that is defined elsewhere; a `scope` only groups, like a Rust `impl`. */
export type Kind = "function" | "prototype" | "type" | "value" | "scope";

/**
 * Who could use a definition:
 * - `local`: only its file or, in Go, its package;
 * - `private`: only this project;
 * - `dynamic`: perhaps a framework or a base class that never names it here, so it is only a candidate;
 * - `public`: anyone, so it is never more than a candidate;
 * - `kept`: something that need not name it, so it is never reported.
 */
export type Exposure = "local" | "private" | "dynamic" | "public" | "kept";

export interface Definition {
  name: string;
  hash: number;
  /** With its owners: `Mux.Mount`. */
  qualified: string;
  kind: Kind;
  signature: string;
  /** Where its doc comment starts. */
  firstLine: number;
  line: number;
  lastLine: number;
  /** How many definitions are around it. */
  depth: number;
  inFunction: boolean;
  exposure: Exposure;
}

export interface Measured {
  name: string;
  line: number;
  /** Lines that hold code. */
  length: number;
  complexity: number;
  nesting: number;
  parameters: number;
  /** Equal for bodies that differ only in layout, comments and variable names; 0 for one too small to tell. */
  fingerprint: number;
}

export interface Imports {
  edges: Import[];
  /** A line among them that could not be parsed, so that some may be missing. */
  unparsedLine?: number;
}

export interface Import {
  source: string;
  line: number;
  /** Only a `static` import runs when its file loads, and so can form a cycle. */
  kind: "static" | "type" | "lazy" | "test";
  /** The names taken; `*` for the whole module. */
  names: string[];
  /** Names that may be taken later, as in `module.name`. */
  members?: string[];
  /** `export *`: whatever is asked of this file is asked of `source`. */
  forwards?: boolean;
  /** The names under which other files can take from this one what it has imported. */
  offers?: string[];
  /** `source` is the fixed start of a path that is computed. */
  computed?: boolean;
}

export interface Binding {
  local: string;
  /** As written, such as `a as b`. */
  text: string;
  used?: boolean;
  /** Why it may be needed although it is never named. */
  doubt?: string;
}

export interface ImportStatement {
  line: number;
  /** Statements of one group import from the same place into the same scope. */
  group: string;
  /** Whether two of a group are one too many, even with different bindings. */
  merges?: boolean;
  /** The text around the bindings. */
  before: string;
  after: string;
  /** What must stand in its place, if its block would be empty without it. */
  filler?: string;
  bindings: Binding[];
}
