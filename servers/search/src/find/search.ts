import { type Call, clipMiddle, formatCount, groupBy, pageNotice, plural, roomIn, ToolError } from "@toolroll/core";
import { charsetNamed } from "@toolroll/core/encoding";
import { maskerOf } from "@toolroll/core/secrets";
import { extensionOf } from "@toolroll/documents/convert/kinds";
import { type CopiedHits, examples } from "../copies/copied-hits.ts";
import { type Hit, type Page, pageOfFiles, pageOfMatches } from "../present/pages.ts";
import { UNSEARCHED } from "../ripgrep/file-kinds.ts";
import { NEEDS_PCRE, type Syntax } from "../ripgrep/flags.ts";
import type { Row } from "../ripgrep/row.ts";
import { InvalidPattern } from "../ripgrep/run.ts";
import type { Finder, Findings } from "./finder.ts";
import { MaskedHits } from "./masked.ts";
import { contextOf, type Query } from "./query.ts";
import { suspectsAmong, worthCopying } from "./suspects.ts";

const DEFAULT_LIMITS = { matches: 50, files: 200, count: 200 };
/** With context, a page of matches has about this many lines in all. */
const DEFAULT_ROWS = 150;
const LEAST_MATCHES = 5;
const MAX_NOTE = 200;
/** The share of a result that its notes may take. */
const NOTES_SHARE = 1 / 3;

function defaultLimit(query: Query): number {
  const { output = "matches" } = query;
  const { before, after, reach } = contextOf(query);
  const fitting = Math.max(Math.floor(DEFAULT_ROWS / (before + 1 + after)), LEAST_MATCHES);
  return reach > 0 ? Math.min(fitting, DEFAULT_LIMITS.matches) : DEFAULT_LIMITS[output];
}

function nothingFound({ pattern, glob, literal, ignore_case, all }: Query): string {
  const loosenings = [
    !literal && /[()[\]{}+*?$]|\\n/.test(pattern) && "literal=true",
    !literal && pattern.includes("\\|") && "| for grep's \\|",
    !ignore_case && "ignore_case=true",
    glob && "a wider glob",
    !all && "all=true for what .gitignore hides",
  ].filter(Boolean);
  return `No matches outside binary files and secrets.${loosenings.length > 0 ? ` Try ${loosenings.join(", or ")}.` : ""}`;
}

/**
 * ripgrep's `--engine=auto` would hand every invalid regex to PCRE2, which takes `func() {` to mean `func {`.
 * So plain text is tried first, unless the pattern has a feature of PCRE2's.
 */
async function findLeniently(
  find: (syntax: Syntax) => Promise<Findings>,
  query: Query,
): Promise<Findings & { note?: string }> {
  const asText = () => find("literal");
  const tryAs = (syntax: "regex" | "pcre") =>
    find(syntax).catch((error) => (error instanceof InvalidPattern ? error : Promise.reject(error)));
  if (query.literal) return asText();
  const strict = await tryAs("regex");
  if (!(strict instanceof InvalidPattern)) return strict;
  const needsPcre = NEEDS_PCRE.test(query.pattern);
  const perl = needsPcre ? await tryAs("pcre") : strict;
  if (!(perl instanceof InvalidPattern)) return perl;

  const text = await asText();
  const loose = text.hits.length === 0 && !needsPcre ? await tryAs("pcre") : perl;
  return loose instanceof InvalidPattern || loose.hits.length === 0
    ? { ...text, note: `searched as literal text, since it is not a valid regex: ${perl.message}` }
    : { ...loose, note: "searched as a PCRE2 regex" };
}

const reasonToSkip = ({ real }: { real: string }) =>
  UNSEARCHED.find(([, extensions]) => extensions.includes(extensionOf(real)))?.[0];

function omissions({ failed, aside }: Findings): string[] {
  const skipped = groupBy(aside.filter(reasonToSkip), reasonToSkip);
  return [
    ...(failed.length > 0
      ? [`${plural(failed.length, "path")} could not be searched, such as ${examples(failed)}`]
      : []),
    ...[...skipped].map(
      ([reason, files]) => `${plural(files.length, "file")} not searched (${reason}): ${examples(files)}`,
    ),
  ];
}

/** ripgrep's order changes from run to run, so a search counts every file, sorts them, and then shows one page. */
export async function search(
  finder: Finder,
  copied: CopiedHits,
  query: Query,
  { budget, signal }: Call,
): Promise<string> {
  const { workspace } = finder;
  if (query.encoding) await charsetNamed(query.encoding);
  async function find(syntax: Syntax): Promise<Findings> {
    const found = await finder.find(query, syntax, signal);
    const aside = found.aside.filter((file) => !reasonToSkip(file));
    const suspects = [...(await worthCopying(workspace, aside)), ...(await suspectsAmong(workspace, found.hits))];
    return { ...found, hits: await finder.sorted(await copied.replace(found.hits, suspects)) };
  }
  const [findings, masker] = await Promise.all([findLeniently(find, query), maskerOf(workspace)]);
  const masked = new MaskedHits(workspace, masker, contextOf(query).reach);

  /** Searches again each file whose rows are in another encoding, or may hold a secret. */
  async function settle(hits: Hit[], rowsOf: (hit: Hit) => Row[] | undefined): Promise<Hit[]> {
    const foreign = hits.filter((hit) => !copied.hasMet(hit) && rowsOf(hit)?.some((row) => !row.isUtf8));
    if (foreign.length === 0) return masked.settle(hits, rowsOf);
    return masked.settle(await finder.sorted(await copied.replace(hits, foreign)), (hit) => hit.rows ?? rowsOf(hit));
  }
  let hits = await settle(findings.hits, ({ rows }) => rows);
  for (;;) {
    const notes = [findings.note ?? [], omissions(findings), copied.notes()].flat();
    const { text, rows } = await present(
      hits,
      notes,
      { ...query, literal: query.literal || findings.note !== undefined },
      budget,
    );
    // In a search with many rows, those of the page have only now been read.
    const settled = await settle(hits, (hit) => (hit.rows ? undefined : rows?.get(hit)));
    if (settled === hits) return text;
    hits = settled;
  }
}

async function present(hits: Hit[], notes: string[], query: Query, budget: number): Promise<Omit<Page, "count">> {
  const { output = "matches", limit = defaultLimit(query) } = query;
  const offset = query.offset || 1;
  const bracketed = notes.map((text) => `[${clipMiddle(text, MAX_NOTE).replaceAll("\n", " ")}]\n`);
  const noted = clipMiddle(bracketed.join(""), budget * NOTES_SHARE);
  if (hits.length === 0) return { text: noted + nothingFound(query) };

  const lines = hits.reduce((sum, { count }) => sum + count, 0);
  const totals = `${plural(lines, "matching line")} in ${plural(hits.length, "file")}`;
  const total = output === "matches" ? lines : hits.length;
  if (offset > total) throw new ToolError(`offset=${offset} is past the end: the search finds ${totals}.`);
  const paging = { offset, limit, room: roomIn(budget, noted) };
  const { text, count, rows } =
    output === "matches"
      ? await pageOfMatches(hits, paging, contextOf(query))
      : pageOfFiles(hits, paging, output === "count");

  const last = offset - 1 + count;
  const notice = pageNotice({
    first: offset,
    last,
    ...(output === "matches"
      ? { total: totals }
      : { unit: "files", total: `${formatCount(total)}, with ${plural(lines, "matching line")}` }),
    next: last < total ? `offset=${last + 1}` : undefined,
  });
  return { text: `${noted}${text}\n${count === total ? `[${totals}]` : notice}`, rows };
}
