import { braced, distinctBy, groupBy, plural, ToolError } from "@toolroll/core";
import type { Masker } from "@toolroll/core/secrets";
import { type Edit, type Splice, spliced } from "@toolroll/lsp/edits";
import { baseOf } from "@toolroll/syntax/modules/layout";
import { type Source, Spot } from "../types/source.ts";
import type { TypeLookup } from "../types/type-lookup.ts";

const MAX_FILES_NAMED = 4;
const MAX_LINES_QUOTED = 15;

/** The edits that a rename or a move will make. */
export class Plan {
  private readonly edits = new Map<string, { spot: Spot; splice: Splice }>();

  textAt({ key }: Spot): string | undefined {
    return this.edits.get(key)?.splice.text;
  }

  set(spot: Spot, length: number, text: string): void {
    this.edits.set(spot.key, { spot, splice: { start: spot.at, end: spot.at + length, text } });
  }

  get size(): number {
    return this.edits.size;
  }

  get files(): { source: Source; splices: Splice[] }[] {
    return [...groupBy(this.edits.values(), ({ spot }) => spot.source.path)]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .flatMap(([, edits]) =>
        edits.slice(0, 1).map(({ spot }) => ({ source: spot.source, splices: edits.map(({ splice }) => splice) })),
      );
  }

  /** Each changed file's new text. */
  get texts(): Map<string, string> {
    return new Map(this.files.map(({ source, splices }) => [source.uri, spliced(source.document.text, splices)]));
  }

  get extent(): string {
    return `${plural(this.size, "place")} in ${plural(this.files.length, "file")}`;
  }

  /** The files, each with its changed lines if `withLines`, and otherwise only if they are few. */
  list(withLines: boolean): string[] {
    const { files } = this;
    if (withLines) {
      return files.map(({ source, splices }) => {
        const lines = splices.map(({ start }) => source.lines.at(start)).sort((a, b) => a - b);
        return `${source.shown}: ${[...new Set(lines)].join(" ")}`;
      });
    }
    return files.length > 0 && files.length <= MAX_FILES_NAMED ? [braced(files.map(({ source }) => source.shown))] : [];
  }
}

export const someOf = (names: string[]) =>
  names.slice(0, MAX_FILES_NAMED).join(", ") +
  (names.length > MAX_FILES_NAMED ? ` and ${names.length - MAX_FILES_NAMED} more` : "");

/** The first lines in full, and the rest by number. */
export function quoted(title: string, spots: Spot[], masker: Masker): string[] {
  const lines = distinctBy(spots, ({ shown }) => shown);
  if (lines.length === 0) return [];
  const rest = groupBy(lines.slice(MAX_LINES_QUOTED), ({ source }) => source.shown);
  return [
    `${title}:`,
    ...lines.slice(0, MAX_LINES_QUOTED).map((spot) => ` ${spot.shown}: ${spot.excerpt(masker)}`),
    ...[...rest].map(([shown, inFile]) => ` ${shown}:${inFile.map(({ line }) => line).join(",")}`),
  ];
}

/** Where a language server's edit falls. One that may not be made stops the whole change. */
export async function placeOf(lookup: TypeLookup, { uri, range }: Edit): Promise<{ spot: Spot; length: number }> {
  const source = await lookup.sourceAt(uri);
  if (!source) {
    const file = lookup.isOwn(uri)
      ? "a file that is denied or unreadable"
      : `${baseOf(decodeURIComponent(uri))}, which belongs to a library`;
    throw new ToolError(`Nothing was changed: this would have to edit ${file}.`);
  }
  const start = source.indexOf(range.start);
  return { spot: new Spot(source, start), length: source.indexOf(range.end) - start };
}
