import { fileURLToPath } from "node:url";
import type { Edit } from "@toolroll/lsp/edits";
import { byFile } from "./batches.ts";
import type { Lookup } from "./lookup.ts";

const COMMENTS_AND_STRINGS = /\/\/.*|\/\*[\s\S]*?\*\/|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`/g;
const PLAIN_WORD = /^\p{Ll}+$/u;
const BEFORE_A_NAME = [
  // A doc comment starts with the name. After "The", it is as often a plain word: "The size in bytes".
  /^\s*(\/[/*]\s*)+(An? )?$/,
  // So may a later sentence, which "e.g." does not start.
  /(?<!\.\w)[.!?]\s+(\/\/\s*)*$/,
  // A link, a selector or a quote.
  /(\[\*?|\w\.|`)$/,
  // cgo's directive must name its function.
  /\/\/export $/,
];

/** The text with its comments and strings blanked out. */
export const codeOf = (text: string): string =>
  text.replace(COMMENTS_AND_STRINGS, (prose) => prose.replace(/[^\n]/g, " "));

/** gopls changes every such word in a symbol's own comment, so renaming `input` would also rewrite "the input text". */
export async function editsOfProse({ project }: Lookup, edits: Edit[], word: string): Promise<Edit[]> {
  if (!PLAIN_WORD.test(word)) return [];
  const found: Edit[] = [];
  for (const [uri, inFile] of byFile(edits)) {
    const text = await project.read(fileURLToPath(uri));
    const [rows, code] = [text.split("\n"), codeOf(text).split("\n")];
    const isProse = ({ range: { start, end } }: Edit) => {
      const [above = "", row = ""] = [rows[start.line - 1], rows[start.line]];
      if (code[start.line]?.[start.character] !== " " || row[end.character] === "(") return false;
      const commentAbove = code[start.line - 1]?.trim() ? "" : above;
      const before = `${commentAbove} ${row.slice(0, start.character)}`;
      return !BEFORE_A_NAME.some((pattern) => pattern.test(before));
    };
    found.push(...inFile.filter(isProse));
  }
  return found;
}
