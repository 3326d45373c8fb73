import { AS_COUNTS, asRows } from "./flags.ts";
import type { Row } from "./row.ts";
import { RowParser } from "./row-parser.ts";
import { type Run, ripgrep } from "./run.ts";

export interface FileTally {
  /** As ripgrep names it. */
  path: string;
  /** Matching lines. */
  count: number;
  /** All of its rows, if they were kept. */
  rows?: Row[];
}

export interface Tally {
  files: FileTally[];
  failed: string[];
}

/** A search with no more rows than this needs no second pass. */
const MAX_KEPT = 1000;
/** Rows a millisecond above which starting again, to count alone, is quicker than reading on. */
const FLOOD = 100;

export async function tallyCounts(run: Run): Promise<Tally> {
  const chunks: Buffer[] = [];
  const failed = await ripgrep({ ...run, flags: [...run.flags, ...AS_COUNTS] }, (chunk) => chunks.push(chunk) > 0);
  const found = Buffer.concat(chunks)
    .toString()
    .matchAll(/([^\0]+)\0(\d+)\r?\n/gy);
  return { failed, files: Array.from(found, ([, path = "", count]) => ({ path, count: Number(count) })) };
}

/** Counts rows, and keeps them while they are few. Unless `must`, it leaves a flood to `tallyCounts`. */
export async function tallyRows(run: Run, { context, must }: { context?: number; must: boolean }): Promise<Tally> {
  const files: FileTally[] = [];
  let file: FileTally = { path: "", count: 0 };
  let rows = 0;
  const parser = new RowParser({
    file(path) {
      file = { path, count: 0, rows: [] };
      files.push(file);
    },
    binary: () => files.pop(),
    wants(isMatch) {
      if (isMatch) file.count++;
      if (++rows > MAX_KEPT) file.rows = undefined;
      return file.rows !== undefined;
    },
    row: (row) => file.rows?.push(row),
  });
  const started = performance.now();
  let flooded = false;
  const failed = await ripgrep({ ...run, flags: [...run.flags, ...asRows(context)] }, (chunk) => {
    parser.write(chunk);
    flooded = !must && rows > MAX_KEPT && rows > FLOOD * (performance.now() - started);
    return !flooded;
  });
  if (flooded) return tallyCounts(run);
  parser.end();
  return { files, failed };
}
