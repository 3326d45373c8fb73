import { lineEnd, lineStart, type Replacement, type Span, sharedEnds } from "./spans.ts";

type Reindent = (indent: string) => string | undefined;

const TAB_WIDTHS = [2, 3, 4, 8];

/** The ways that a request may have respelled a file's indentation, each undone. */
const CONVERSIONS: ((indent: string) => string)[] = [
  (indent) => indent,
  ...TAB_WIDTHS.map((width) => (indent: string) => indent.replaceAll(" ".repeat(width), "\t")),
  ...TAB_WIDTHS.map((width) => (indent: string) => indent.replaceAll("\t", " ".repeat(width))),
];

const indentOf = (line: string) => /^[ \t]*/.exec(line)?.[0] ?? "";

/** `trim` would also take bytes that are parts of characters. */
function bare(line: string): string {
  let end = line.length;
  while (line[end - 1] === " " || line[end - 1] === "\t") end--;
  return line.slice(indentOf(line).length, end);
}

/** `convert`, and then whatever constant shift turns `asked` into `actual`. */
function shifted(convert: (indent: string) => string, asked: string, actual: string): Reindent {
  const from = convert(asked);
  if (actual.endsWith(from)) return (indent) => actual.slice(0, actual.length - from.length) + convert(indent);
  const excess = from.slice(0, from.length - actual.length);
  return (indent) => (convert(indent).startsWith(excess) ? convert(indent).slice(excess.length) : undefined);
}

/** `added` with the file's indentation, if every mapping that explains the lines found agrees on it. */
function reindented(asked: string[], actual: string[], added: string[]): string[] | undefined {
  const pairs = asked.flatMap((line, at) =>
    bare(line) ? { at, from: indentOf(line), to: indentOf(actual[at] ?? "") } : [],
  );
  const used = pairs.map(({ to }) => to).join("");
  const isForeign = (indent: string) => used !== "" && [...indent].some((space) => !used.includes(space));
  // Where neither side is indented, nothing suggests a respelling.
  const conversions = pairs.some(({ from, to }) => from + to !== "") ? CONVERSIONS : CONVERSIONS.slice(0, 1);

  function outcomes(shown: typeof pairs, shifts: boolean, firstIndent?: string): string[] {
    const [first] = shown;
    return conversions.flatMap((convert) => {
      const reindent = shifts && first ? shifted(convert, first.from, first.to) : convert;
      if (!shown.every(({ from, to }) => reindent(from) === to)) return [];
      const lines = added.map((line, at) => {
        if (!bare(line)) return "";
        const indent = at === 0 && firstIndent !== undefined ? firstIndent + indentOf(line) : reindent(indentOf(line));
        return indent === undefined || isForeign(indent) ? undefined : indent + line.slice(indentOf(line).length);
      });
      return lines.includes(undefined) ? [] : lines.join("\n");
    });
  }

  let found = outcomes(pairs, false);
  if (found.length === 0) {
    // A first line with no indentation was either dedented with the rest, or quoted from its first word.
    const [first, ...rest] = pairs;
    const fromFirstWord = first?.at === 0 && first.from === "" && rest.length > 0;
    found = [...outcomes(pairs, true), ...(fromFirstWord ? outcomes(rest, false, first.to) : [])];
  }
  return new Set(found).size === 1 ? found[0]?.split("\n") : undefined;
}

/** Each run of lines that is `wanted` once bare. With `ended`, the last one's newline is part of it. */
function* placesOf(text: string, wanted: string[], ended: boolean): Generator<Span> {
  const blank = wanted.findIndex(Boolean);
  const anchor = wanted[blank];
  if (anchor === undefined) return;
  for (let at = text.indexOf(anchor); at >= 0; at = text.indexOf(anchor, lineEnd(text, at))) {
    let start = lineStart(text, at);
    let above = 0;
    for (; above < blank && start > 0; above++) start = lineStart(text, start - 1);
    let end = start - 1;
    const isNext = (expected: string) => {
      const from = end + 1;
      const newline = text.indexOf("\n", from);
      end = newline < 0 ? text.length : newline;
      return from <= text.length && bare(text.slice(from, end)) === expected;
    };
    if (above === blank && wanted.every(isNext) && end + Number(ended) <= text.length) {
      yield { start, end: end + Number(ended) };
    }
  }
}

/**
 * Finds `oldText` as whole lines, whatever the white space at their ends. It gives a replacement only if there is
 * one such place, and one consistent way to give `newText` the indentation of the file.
 */
export function matchIndented(
  text: string,
  oldText: string,
  newText: string,
): { places: Span[]; replacement?: Replacement } {
  const [removed, added] = [oldText.split("\n"), newText.split("\n")];
  // After a last newline, `oldText` asks for nothing of the next line.
  const ended = oldText.endsWith("\n");
  const asked = ended ? removed.slice(0, -1) : removed;
  const places = [...placesOf(text, asked.map(bare), ended)];
  const [place] = places;
  if (!place || places.length > 1) return { places };

  const actual = text.slice(place.start, place.end).split("\n");
  const mapped = reindented(asked, actual, added);
  if (!mapped) return { places };
  // The lines that the edit leaves alone keep their own white space.
  const [same, sameAtEnd] = sharedEnds(removed, added);
  const result = [
    ...actual.slice(0, same),
    ...mapped.slice(same, added.length - sameAtEnd),
    ...actual.slice(actual.length - sameAtEnd),
  ];
  return { places, replacement: { ...place, text: result.join("\n") } };
}
