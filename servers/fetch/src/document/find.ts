import { formatCount, plural } from "@toolroll/core";
import type { Cutter } from "./cutter.ts";
import { type Document, type Section, type Span, TERM } from "./document.ts";

/** A longer section is searched and shown in parts, so that one word in a huge table does not bring all of it. */
const MAX_PASSAGE = 3000;

interface Passage extends Span {
  text: string;
  /** The sections that it is in, outermost first. */
  path: Section[];
  isPart: boolean;
}

/** The text between each heading or term and the next. */
function* passagesOf({ sections }: Document, cutter: Cutter, within: Span): Generator<Passage> {
  const edges = sections.flatMap(({ start, end }) => [start, end]).filter((at) => at > within.start && at < within.end);
  let path: Section[] = [];
  let next = 0;
  let start = within.start;
  for (const end of [...new Set([...edges, within.end])].sort((a, b) => a - b)) {
    for (let section = sections[next]; section && section.start <= start; section = sections[++next])
      path.push(section);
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

const wordsOf = (query: string) =>
  [...new Set(searchable(query).split(/\s+/))].map((word) => word.replace(/^["'`(]+|["'`,;:?.()]+$/g, "") || word);

/** The sections within a span that mention the words of `query`, those named for it first. Undefined if none does. */
export function findIn(document: Document, cutter: Cutter, within: Span, query: string): string | undefined {
  const words = wordsOf(query);
  const phrase = words.join(" ");
  const candidates = [...passagesOf(document, cutter, within)].map((passage) => {
    const text = searchable(passage.text);
    // A section is about what its headings say, but everything is under the page's title.
    const headings = passage.path.filter(({ start, end }) => start > 0 || end < document.text.length);
    const titles = searchable(headings.map(({ title }) => title).join(" "));
    const found = words.filter((word) => text.includes(word) || titles.includes(word));
    const named = words.filter((word) => titles.includes(word)).length;
    return { passage, found, rank: named * 2 + Number(text.includes(phrase)) };
  });
  // Failing all the words, the rarest ones count most: a question's "how" and "the" are everywhere.
  const rarity = new Map(
    words.map((word) => [word, 1 / candidates.filter(({ found }) => found.includes(word)).length]),
  );
  const weigh = (found: string[]) => found.reduce((sum, word) => sum + (rarity.get(word) ?? 0), 0);
  const best = candidates.reduce((most, { found }) => Math.max(most, weigh(found)), 0);
  if (best === 0) return undefined;
  const hits = candidates.filter(({ found }) => weigh(found) === best).sort((a, b) => b.rank - a.rank);
  const mentioned = words.filter((word) => hits.some(({ found }) => found.includes(word)));
  const count = plural(hits.length, "section mentions", "sections mention");
  const summary =
    hits[0]?.found.length === words.length
      ? `${count} "${query}"`
      : `No section has all the words; ${count} ${mentioned.map((word) => `"${word}"`).join(", ")}`;
  const shown = hits.map(({ passage }, index) =>
    hits[index - 1]?.passage.end === passage.start && passage.path.at(-1) === hits[index - 1]?.passage.path.at(-1)
      ? passage.text
      : `[${placeOf(passage)}]\n${passage.text}`,
  );
  return [`[${summary}]`, ...shown].join("\n\n");
}

function placeOf({ path, isPart, start }: Passage): string {
  const section = path.at(-1);
  const above = path.slice(0, -1).findLast(({ level, start }) => level < TERM && start > 0);
  const name = section && `#${section.id}${above ? `, under "${above.title}"` : ""}`;
  if (name && !isPart && section.start === start) return name;
  return `${name ? `part of ${name}, ` : ""}at character ${formatCount(start + 1)} of the page`;
}
