import { type Replacement, sharedEnds } from "./spans.ts";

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

  function outcomes(shown: typeof pairs, shifts: boolean, firstIndent?: string): string[] {
    const [first] = shown;
    return CONVERSIONS.slice(0, used === "" && pairs.every(({ from }) => from === "") ? 1 : undefined).flatMap(
      (convert) => {
        const reindent = shifts && first ? shifted(convert, first.from, first.to) : convert;
        if (!shown.every(({ from, to }) => reindent(from) === to)) return [];
        const lines = added.map((line, at) => {
          if (!bare(line)) return "";
          const indent =
            at === 0 && firstIndent !== undefined ? firstIndent + indentOf(line) : reindent(indentOf(line));
          return indent === undefined || isForeign(indent) ? undefined : indent + line.slice(indentOf(line).length);
        });
        return lines.includes(undefined) ? [] : lines.join("\n");
      },
    );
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

/**
 * Finds `oldText` as whole lines, whatever the white space at their ends. It gives a replacement only if there is
 * one such place, and one consistent way to give `newText` the indentation of the file.
 */
export function matchIndented(
  text: string,
  oldText: string,
  newText: string,
): { starts: number[]; replacement?: Replacement } {
  const linesOf = (piece: string, ended: boolean) => (ended ? piece : `${piece}\n`).split("\n").slice(0, -1);
  const ended = oldText.endsWith("\n");
  const asked = linesOf(oldText, ended);
  const wanted = asked.map(bare);
  if (wanted.every((line) => line === "")) return { starts: [] };

  const lines = text.split("\n");
  const places: { line: number; start: number }[] = [];
  for (let [line, start] = [0, 0]; line + wanted.length <= lines.length; start += (lines[line++]?.length ?? 0) + 1) {
    if (wanted.every((expected, at) => bare(lines[line + at] ?? "") === expected)) places.push({ line, start });
  }
  const starts = places.map(({ start }) => start);
  const [place] = places;
  if (!place || places.length > 1) return { starts };

  const actual = lines.slice(place.line, place.line + asked.length);
  const added = newText.split("\n");
  const mapped = reindented(asked, actual, added);
  if (!mapped) return { starts };
  // The lines that the edit leaves alone keep their own white space.
  const [same, sameAtEnd] = sharedEnds(oldText.split("\n"), added);
  const end = Math.min(place.start + actual.join("\n").length + Number(ended), text.length);
  const kept = text.slice(place.start, end).split("\n");
  const result = [...kept.slice(0, same), ...mapped.slice(same, added.length - sameAtEnd)];
  const unchanged = [...actual, ...(ended && kept.length > actual.length ? [""] : [])];
  const tail = unchanged.slice(oldText.split("\n").length - sameAtEnd);
  return { starts, replacement: { start: place.start, end, text: [...result, ...tail].join("\n") } };
}
