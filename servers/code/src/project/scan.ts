import { languageOf } from "../languages/index.ts";
import { isGenerated, reasonToSkip } from "../syntax/limits.ts";
import { hashOf, vocabularyOf } from "../syntax/words.ts";

/** What a file's text shows without a parse, at a twentieth of the cost. */
export interface Scan {
  /** Every word, in comments and strings too, and a `fileWord` for each script that it names. */
  words: Int32Array;
  /** Words that may reach a name which is local to another package. */
  backDoors?: Int32Array;
  isGenerated: boolean;
  /** It says that it is run, not imported. */
  isProgram: boolean;
  skipped?: string;
}

const SCRIPT_EXTENSION = /\.(?:[cm]?[jt]sx?|py)\b/g;
const PROGRAM = /^#!|\b__name__ *== *["']__main__/;
const MAX_STEM = 80;

const spell = (stem: string) => `file$${stem.replaceAll("-", "$")}`;

/** The word that stands for a mention of `stem.js`, `stem.py` and so on. */
export const fileWord = (stem: string) => hashOf(spell(stem));

function stemsIn(text: string): string[] {
  return [...text.matchAll(SCRIPT_EXTENSION)].map(({ index }) => {
    let start = index;
    while (start > index - MAX_STEM && /[\w.-]/.test(text.charAt(start - 1))) start--;
    return spell(text.slice(start, index).replace(/\..*/, ""));
  });
}

export function scan(path: string, text: string): Scan {
  const rule = languageOf(path)?.backDoors;
  const backDoors = /\.s$/i.test(path) ? text : rule && text.match(rule)?.join("\n");
  return {
    words: vocabularyOf(text, stemsIn(text).join(" ")),
    backDoors: backDoors ? vocabularyOf(backDoors) : undefined,
    isGenerated: isGenerated(text),
    isProgram: PROGRAM.test(text),
    skipped: reasonToSkip(text),
  };
}
