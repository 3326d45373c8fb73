import { formatCount, plural } from "@toolroll/core";
import { abridged } from "./abridge.ts";
import type { Cutter } from "./cutter.ts";
import { type Document, type Section, type Span, TERM } from "./document.ts";
import { outlineOf } from "./outline.ts";

/** A longer section is searched and shown in parts, so that one word in a huge table does not bring all of it. */
const MAX_PASSAGE = 3000;
const OTHER_ENTRIES = 8;

interface Passage extends Span {
  text: string;
  /** The sections that it is in, outermost first. */
  path: Section[];
  isPart: boolean;
}

interface Found {
  text: string;
  /** No section has all the words. */
  isPartial: boolean;
}

/** The text between each heading or term and the next. */
function* passagesOf({ sections }: Document, cutter: Cutter, within: Span): Generator<Passage> {
  // Terms that share one definition are one passage.
  const edges = sections
    .filter(
      ({ level, end }, index) =>
        level < TERM || sections[index - 1]?.level !== TERM || sections[index - 1]?.end !== end,
    )
    .flatMap(({ start, end }) => [start, end])
    .filter((at) => at > within.start && at < within.end);
  let path: Section[] = [];
  let next = 0;
  let start = within.start;
  for (const end of [...new Set([...edges, within.end])].sort((a, b) => a - b)) {
    for (let section = sections[next]; section && section.start < end; section = sections[++next]) path.push(section);
    path = path.filter((section) => section.end > start);
    const isPart = end - start > MAX_PASSAGE;
    while (start < end) {
      const piece = cutter.piece({ start, end }, MAX_PASSAGE);
      yield { start, ...piece, path: [...path], isPart };
      start = piece.end;
    }
  }
}

/** Text as it is compared: without link targets, escapes, accents or capitals. */
function searchable(text: string): string {
  const bare = text.replace(/\]\(\w+:\S*?\)|\\(?=[^\w\s]|_)/g, "").toLowerCase();
  return /[^\0-\x7f]/.test(bare)
    ? bare
        .normalize("NFKD")
        .replace(/[\u0300-\u036f]/g, "")
        .replaceAll("’", "'")
    : bare;
}

/** The words that make a question of a search. */
const FILLERS = new Set("a an and are as can do does for how i in is it my of on or the to what when with".split(" "));

/** The words of a query that tell what it is about. */
export function wordsOf(query: string): string[] {
  const words = searchable(query)
    .split(/\s+/)
    .map((word) => word.replace(/^["'`(]+|["'`,;:?.()]+$/g, "") || word);
  const telling = words.filter((word) => !FILLERS.has(word));
  return [...new Set(telling.length > 0 ? telling : words)];
}

/** The parameter `max_size` is the flag `--max-size`. */
const JOINER = /(?<=[a-z])[-_](?=[a-z])/g;

/** A long word may be part of a name, as in `removeprefix`. A short one must start a word, or `id` would find `width`. */
function patternOf(word: string): RegExp {
  const literal = word.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&").replace(JOINER, "[-_]");
  return new RegExp(/^[a-z\d]{1,3}$/.test(word) ? `(?<![a-z\\d])${literal}` : literal);
}

/** An entry for a function is about the function, and only in part about each of its parameters. */
const subjectOf = ({ title, level }: Section) => (level < TERM ? title : title.replace(/(?<=\w)\(.*/s, ""));

/** The sections within a span that mention the words of `query`, those named for it first. Undefined if none does. */
export function findIn(document: Document, cutter: Cutter, within: Span, query: string): Found | undefined {
  const words = wordsOf(query).map((word) => ({ word, pattern: patternOf(word) }));
  const phrase = searchable(query);
  const candidates = [...passagesOf(document, cutter, within)].map((passage) => {
    const text = searchable(passage.text);
    // A section is about what its headings say, but everything is under the page's title.
    const headings = passage.path.filter(({ title }) => title !== document.title);
    const titles = searchable(headings.map(subjectOf).join(" "));
    const named = words.filter(({ pattern }) => pattern.test(titles));
    const found = words.filter((word) => named.includes(word) || word.pattern.test(text));
    return {
      passage,
      found,
      unnamed: found.filter((word) => !named.includes(word)),
      rank: named.length * 2 + Number(text.includes(phrase)),
    };
  });
  const most = candidates.reduce((most, { found }) => Math.max(most, found.length), 0);
  if (most === 0) return undefined;
  const hits = candidates.filter(({ found }) => found.length === most).sort((a, b) => b.rank - a.rank);
  const count = plural(hits.length, "section mentions", "sections mention");
  const absent = words.filter((word) => !hits.some(({ found }) => found.includes(word))).map(({ word }) => `"${word}"`);
  const summary =
    most === words.length
      ? `${count} "${query}"`
      : `No section has all the words; ${count} ${most} of them${absent.length > 0 ? `, but not ${absent.join(" or ")}` : ""}`;
  const shown = hits.map(({ passage, unnamed }, index) => {
    const mentions = (text: string) => unnamed.some(({ pattern }) => pattern.test(searchable(text)));
    const text = document.isMarkdown ? abridged(passage.text, mentions) : passage.text;
    const previous = hits[index - 1]?.passage;
    const runsOn = previous?.end === passage.start && previous.path.at(-1) === passage.path.at(-1);
    return runsOn ? text : `[${placeOf(passage)}]\n${text}`;
  });
  return { text: [`[${summary}]`, ...shown].join("\n\n"), isPartial: most < words.length };
}

/** The one entry that `query` fits best, and the names of the next best. Undefined if none has any of its words. */
export function findEntry({ text, entries = [] }: Document, within: Span, query: string): Found | undefined {
  const words = wordsOf(query);
  const patterns = words.map(patternOf);
  const rated = entries
    .filter(({ start }) => start >= within.start && start < within.end)
    .map((entry) => {
      const name = searchable(`${entry.title} ${entry.id}`);
      const body = searchable(text.slice(entry.start, entry.end));
      const nameWords = name.split(/:? /);
      const isExact = searchable(entry.id) === words.join(" ") || name.startsWith(`${words.join(" ")}:`);
      const found = patterns.filter((pattern) => pattern.test(name) || pattern.test(body)).length;
      const named = patterns.filter((pattern) => pattern.test(name)).length;
      const whole = words.filter((word) => nameWords.includes(word)).length;
      return { entry, found, rank: Number(isExact) * 100 + found + 2 * named + whole / 2 };
    })
    .filter(({ found }) => found > 0)
    .sort((a, b) => b.rank - a.rank || a.entry.title.length - b.entry.title.length);
  const [best, ...rest] = rated;
  if (!best) return undefined;
  const others = rest.filter(({ found }) => found >= best.found).map(({ entry }) => entry);
  const unnamed = others.length - OTHER_ENTRIES;
  const isPartial = best.found < words.length;
  const parts = [
    isPartial && `[This is the nearest, with ${best.found} of the ${words.length} words]`,
    text.slice(best.entry.start, best.entry.end).trimEnd(),
    others.length > 0 &&
      `Other matches:\n${outlineOf(others.slice(0, OTHER_ENTRIES))}${unnamed > 0 ? `\n… and ${formatCount(unnamed)} more` : ""}`,
  ];
  return { text: parts.filter(Boolean).join("\n\n"), isPartial };
}

function placeOf({ path, isPart, start }: Passage): string {
  const section = path.at(-1);
  const above = path.slice(0, -1).findLast(({ level, start }) => level < TERM && start > 0);
  const name = section && `#${section.id}${above ? `, under "${above.title}"` : ""}`;
  if (name && !isPart && section.start >= start) return name;
  return `${name ? `part of ${name}, ` : ""}at character ${formatCount(start + 1)} of the page`;
}
