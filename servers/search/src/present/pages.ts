import type { Context } from "../find/query.ts";
import { asRows } from "../ripgrep/flags.ts";
import { RowParser } from "../ripgrep/row-parser.ts";
import { type Run, ripgrep } from "../ripgrep/run.ts";
import type { FileTally } from "../ripgrep/tally.ts";
import { MatchPage, type Source, shownPath } from "./match-page.ts";

/** A file that matches and may be shown. */
export interface Hit extends FileTally, Source {
  real: string;
  /** The search that found it. */
  run: Run;
}

export interface Paging {
  offset: number;
  limit: number;
  room: number;
}

export interface Page {
  text: string;
  count: number;
  /** The rows that it shows of each file. */
  rows?: MatchPage["rows"];
}

/** Keeps a command line within what every system takes. */
const MAX_PATH_CHARACTERS = 16_000;

export function pageOfFiles(hits: Hit[], { offset, limit, room }: Paging, withCounts: boolean): Page {
  const lines: string[] = [];
  let left = room;
  for (const { shown, count } of hits.slice(offset - 1, offset - 1 + limit)) {
    const line = shownPath(shown) + (withCounts ? `:${count}` : "");
    left -= line.length + 1;
    if (left < 0 && lines.length > 0) break;
    lines.push(line);
  }
  return { text: lines.join("\n"), count: lines.length };
}

interface Share extends Hit {
  hit: Hit;
  skip: number;
  take: number;
}

/** Which matches of which files a page holds. */
function sharesOf(hits: Hit[], { offset, limit }: Paging): Share[] {
  const shares: Share[] = [];
  let [skip, left, characters] = [offset - 1, limit, 0];
  for (const hit of hits) {
    if (left === 0 || characters > MAX_PATH_CHARACTERS) break;
    const take = Math.min(hit.count - skip, left);
    if (take > 0) {
      shares.push({ ...hit, hit, skip, take });
      left -= take;
      characters += hit.path.length + 1;
    }
    skip = Math.max(skip - hit.count, 0);
  }
  return shares;
}

/** Searches just these files again, in order, and stops as soon as the page has what it needs. */
async function fetchRows(run: Run, shares: Share[], page: MatchPage, context: number): Promise<void> {
  const waiting = [...shares];
  const beginUpTo = (count: number) => {
    for (const { hit, skip, take } of waiting.splice(0, count)) page.begin(hit, skip, take);
  };
  const parser = new RowParser({
    file: (path) => beginUpTo(waiting.findIndex((share) => share.path === path) + 1),
    binary() {},
    wants: (isMatch) => page.wants(isMatch),
    row: (row) => page.add(row),
  });
  const flags = [...run.flags, ...asRows(run.pattern, context), "--threads=1", "--text"];
  await ripgrep({ ...run, flags, paths: shares.map(({ path }) => path) }, (chunk) => {
    parser.write(chunk);
    return !page.isFull && !(waiting.length === 0 && page.isFileDone);
  });
  beginUpTo(waiting.length);
}

export async function pageOfMatches(hits: Hit[], paging: Paging, context: Context): Promise<Page> {
  const page = new MatchPage(paging.room, context);
  const shares = sharesOf(hits, paging);
  for (let start = 0, share = shares[0]; share; share = shares[start]) {
    const { run } = share;
    const end = shares.findIndex((other, at) => at > start && other.run !== run);
    const own = shares.slice(start, end < 0 ? undefined : end);
    start += own.length;
    if (own.every(({ rows }) => rows)) {
      for (const { hit, skip, take, rows = [] } of own) {
        page.begin(hit, skip, take);
        for (const row of rows) if (page.wants(row.isMatch)) page.add(row);
      }
    } else if (!page.isFull) await fetchRows(run, own, page, context.reach);
  }
  page.end();
  return { text: String(page), count: page.count, rows: page.rows };
}
