import { fileURLToPath } from "node:url";
import type { Edit } from "@toolroll/lsp/edits";
import { byFile } from "./batches.ts";
import type { Lookup } from "./lookup.ts";

const COMMENTS_AND_STRINGS = /\/\/.*|\/\*[\s\S]*?\*\/|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`/g;
const PLAIN_WORD = /^\p{Ll}+$/u;
/** A doc comment starts with the name, and so may a later sentence. A link, a selector or a quote marks one too. */
const BEFORE_A_NAME = /(^\s*(\/[/*]\s*)+((An?|The) )?|[.!?]\s+(\/\/\s*)*|\[\*?|\w\.|`)$/;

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
      return !BEFORE_A_NAME.test(`${commentAbove} ${row.slice(0, start.character)}`);
    };
    found.push(...inFile.filter(isProse));
  }
  return found;
}
