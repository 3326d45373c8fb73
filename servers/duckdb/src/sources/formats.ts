import { ToolError } from "@toolroll/core";
import type { DataFile, Format } from "../convert/source.ts";
import { readRange } from "../disk.ts";

const EXTENSIONS: [RegExp, Format][] = [
  [/\.(csv|tsv|tab|psv|txt|dat)(\.gz)?$/i, "csv"],
  [/\.(json|jsonl|ndjson|geojson)(\.gz)?$/i, "json"],
  [/\.(parquet|pq)$/i, "parquet"],
  [/\.(xlsx|xlsm)$/i, "xlsx"],
  [/\.(duckdb|ddb)$/i, "duckdb"],
];

/** By a file's first bytes, as Latin-1. */
const SIGNATURES: [RegExp, Format][] = [
  [/^PAR1[^\w ,;]/, "parquet"],
  [/^PK\cC\cD/, "xlsx"],
  [/^.{8}DUCK.\0/s, "duckdb"],
];

const UNREAD: [RegExp, string][] = [
  [/^\xd0\xcf\cQ\xe0/, "an old or password-protected Excel file: save it as plain .xlsx"],
  [/^SQLite format 3/, "an SQLite database: export its tables as CSV"],
  [/^version https:\/\/git-lfs/, "a Git LFS pointer: run git lfs pull"],
  [/^\s*<(!doctype html|html|\?xml)/i, "HTML or XML, not a table"],
];

export const formatByName = (name: string) => EXTENSIONS.find(([pattern]) => pattern.test(name))?.[1];

/** What a file is by its content, or else by its name. */
export async function formatOf({ path, shown }: DataFile, asked?: Format): Promise<Format> {
  const start = (await readRange(path, 0, 64)).toString("latin1");
  const unread = UNREAD.find(([pattern]) => pattern.test(start));
  if (unread) throw new ToolError(`${shown} is ${unread[1]}.`);
  const signed = SIGNATURES.find(([pattern]) => pattern.test(start))?.[1];
  const named = formatByName(shown);
  const looksLikeJson = /^\s*(\[\s*)?\{\s*"/.test(start) && !/\.[ct]sv$/i.test(shown);
  return signed ?? asked ?? (looksLikeJson ? "json" : (named ?? "csv"));
}
