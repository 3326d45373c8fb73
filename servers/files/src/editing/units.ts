import { isAscii, isUtf8 } from "node:buffer";
import { ToolError } from "@toolroll/core";
import { type Charset, charsetNamed, encodingNote, UTF_8 } from "@toolroll/core/encoding";
import { extensionOf } from "@toolroll/documents/convert/kinds";
import type { Layout } from "../format.ts";
import { codecOf, MULTI_BYTE } from "./codecs.ts";
import { encode, layoutOf, onlyGuessed } from "./content.ts";
import { applied, type Replacement, type Span, withLineEnds } from "./spans.ts";

/** Bytes to put in the place of those from `start` to `end`. */
export interface Splice {
  start: number;
  end: number;
  bytes: Uint8Array;
}

/** A file as a string to edit. Edits are translated into its units, so even its invalid bytes come through unchanged. */
export interface Units {
  text: string;
  /** Each unit is known to be its own character, so `text` needs no decoding. */
  isPlain?: boolean;
  /** What a result should say of the file's encoding. */
  note?: string;
  /** A request's text in units. */
  from(text: string): string;
  fromIfAble(text: string): string | undefined;
  /** Units as text to show. They may have been cut in the middle of a character. */
  readable(units: string): string;
  /** The lines of `text`, or of a part of it, that only show the file's structure. */
  markersIn?(text: string): Span[];
  /** The changes of the file's bytes that make all of these, which are in order. Throws if they are not safe. */
  splices(replacements: Replacement[]): Splice[];
}

/** Whether `after` has a character beyond ASCII more often than `before` has. */
function gainsCharacters(before: string, after: string): boolean {
  const counts = new Map<string, number>();
  const count = (character: string, by: number) => counts.set(character, (counts.get(character) ?? 0) + by);
  for (const character of before.replace(/\p{ASCII}+/gu, "")) count(character, 1);
  for (const character of after.replace(/\p{ASCII}+/gu, "")) count(character, -1);
  return [...counts.values()].some((left) => left < 0);
}

/** The encodings that a file may be in, if the guess is wrong and it matters where a character ends. */
async function rivalsOf(charset: Charset, bytes: Buffer): Promise<Charset[]> {
  if (!charset.isGuess) return [];
  const others = await Promise.all(MULTI_BYTE.map(charsetNamed));
  return [charset, ...others.filter((other) => !other.decode(bytes).includes("\uFFFD"))];
}

async function textUnits(bytes: Buffer, shown: string, { charset, start: bom }: Required<Layout>): Promise<Units> {
  if (charset.name === "iso-2022-jp") throw new ToolError(`${shown} is in ${charset.name}, which cannot be edited.`);
  const codec = codecOf(charset);
  const rivals = await rivalsOf(charset, bytes);
  const stored = codec.toUnits(bytes.subarray(bom));
  // Such lines end in a bare `\r`, which `text` has as `\n`.
  const isClassicMac = !stored.includes("\n") && stored.includes("\r");
  const text = isClassicMac ? withLineEnds(stored, "\r", "\n") : stored;
  const from = (given: string) => codec.toUnits(encode(isClassicMac ? given.replace(/\r\n?/g, "\n") : given, charset));

  function refuseGuesswork(replacements: Replacement[]): void {
    const [before, after] = [codec.toBytes(text), codec.toBytes(applied(text, replacements))];
    if (rivals.some((rival) => gainsCharacters(rival.decode(before), rival.decode(after))))
      throw onlyGuessed(shown, charset);
  }
  return {
    text,
    isPlain: charset.name === UTF_8.name && isAscii(bytes),
    note: encodingNote(charset),
    from,
    fromIfAble: (given) => charset.encode(given) && from(given),
    readable: (units) => charset.decode(codec.toBytes(units)).toWellFormed(),
    splices(replacements) {
      if (rivals.length > 0) refuseGuesswork(replacements);
      let [unit, byte] = [0, bom];
      function byteAt(position: number): number {
        [unit, byte] = [position, byte + codec.byteLength(text.slice(unit, position))];
        return byte;
      }
      return replacements.map(({ start, end, text: added }) => ({
        start: byteAt(start),
        end: byteAt(end),
        bytes: codec.toBytes(isClassicMac ? withLineEnds(added, "\n", "\r") : added),
      }));
    },
  };
}

/** The cells as `read_file` shows them, less their outputs. */
async function notebookUnits(bytes: Buffer, bom: number): Promise<Units | undefined> {
  const { EditableNotebook } = await import("@toolroll/documents/notebook/edit");
  const { markersIn } = await import("@toolroll/documents/notebook/cells");
  const notebook = isUtf8(bytes) ? EditableNotebook.of(bytes.toString("utf8", bom)) : undefined;
  if (!notebook) return undefined;
  const { text } = notebook;
  return {
    text,
    from: (given) => UTF_8.decode(encode(given, UTF_8)),
    fromIfAble: (given) => given,
    readable: (units) => units,
    markersIn,
    splices: (replacements) => [
      { start: bom, end: bytes.length, bytes: Buffer.from(notebook.with(applied(text, replacements))) },
    ],
  };
}

/** Refuses a file that is neither text nor a notebook. `encoding` overrides what the file seems to be in. */
export async function unitsOf(bytes: Buffer, shown: string, encoding?: string): Promise<Units> {
  const layout = await layoutOf(bytes, shown, encoding);
  const notebook = extensionOf(shown) === "ipynb" && (await notebookUnits(bytes, layout.start));
  return notebook || textUnits(bytes, shown, layout);
}
