import type { CellKind } from "../typing/cells.ts";
import type { CsvOptions } from "../typing/csv-options.ts";
import type { Note } from "../typing/note.ts";

export type Format = Source["format"] | "parquet" | "duckdb" | "zip";

/** A file on this machine: the user's, or a download. */
export interface DataFile {
  path: string;
  shown: string;
  bytes: number;
  /** Differs whenever the content may. */
  version: string;
  /** The endings of the files beside an SQLite database that belong to it. */
  logs?: string[];
}

/** A table that must be converted, from one file or several. */
export interface Source {
  format: "csv" | "json" | "workbook" | "html" | "sqlite";
  files: DataFile[];
  /** What follows the `#`: a sheet, a range, a table, or the path of a JSON list. */
  member?: string;
  csv: CsvOptions;
}

export const bytesOf = ({ files }: Source) => files.reduce((sum, { bytes }) => sum + bytes, 0);

/** How much of a source to convert: its first rows, the columns with these lower-case names, or all. */
export type Extent = "peek" | { names: string[]; mayBeLive: boolean } | "all";

/** A source as a typed table. */
export interface Conversion {
  /** A table expression, and the files that it opens. */
  from: string;
  paths: string[];
  /** It is no copy, but the source itself under its sample's types, and fails at any cell that does not fit them. */
  live?: boolean;
  /** It is right only if these files hold no quote, which is left to the caller to find out meanwhile. */
  unquoted?: string[];
  /** A live one is handed out while its files are still being searched for what would make it wrong. */
  isSound?: Promise<boolean>;
  /** One that was left out has no `type`. A `virtual` one exists only for a query that names it. */
  columns: { name: string; stored: string; type?: string; virtual: boolean }[];
  notes: Note[];
  /** A line on its sheets or tables. */
  contents?: string;
  /** Present if only the first rows were read. */
  peek?: { estimatedRows?: number };
}

/** A table's rows, ready for DuckDB to read as text. */
export interface Part {
  /** A table expression whose columns are `c0`, `c1` and so on. */
  sql: string;
  /** The path that `sql` reads, as SQL. Parts that differ in nothing else are read together. */
  path?: string;
  names: string[];
  /** Cells from across the file, by column. */
  sample: string[][];
  /** By column. A `verbatim` one is copied as it is: nested values, and the joined surplus of long rows. */
  kinds?: Map<number, CellKind | "verbatim">;
  /** Where it is in its file, and columns that tell it from the file's other parts. */
  place?: string;
  constants?: Record<string, string>;
  /** Conditions that hold for a row which needs a closer look, if only these columns are read. */
  irregular?(columns: number[], live: boolean): Promise<string[]>;
  /** The sample has no quote. The conditions for a live query then trust that the file has none. */
  unquoted?: boolean;
  delimiter?: string;
  contents?: string;
  estimatedRows?: number;
  notes: Note[];
}

/** The error that a row raises if its file cannot be read as it lies. */
export const IRREGULAR = "The file needs tidying";

/** What a format's reader is given. */
export interface Task {
  member?: string;
  csv: CsvOptions;
  /** `direct` trusts a file to be regular if its sample is. So does `quick`, which otherwise gives up. */
  mode: "peek" | "quick" | "direct" | "tidy";
  /** A path that is free for a working copy. */
  spare: string;
}
