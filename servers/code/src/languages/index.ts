import { c } from "./c.ts";
import { go } from "./go.ts";
import { java } from "./java.ts";
import { javascript, tsx, typescript } from "./javascript.ts";
import type { Language } from "./language.ts";
import type { LanguageName } from "./names.ts";
import { python } from "./python.ts";
import { rust } from "./rust.ts";

export const LANGUAGES: Record<LanguageName, Language> = { go, typescript, tsx, javascript, python, rust, java, c };

const BY_EXTENSION = new Map(
  Object.values(LANGUAGES).flatMap((language) => language.extensions.map((extension) => [extension, language])),
);

export function languageOf(path: string): Language | undefined {
  return BY_EXTENSION.get(path.slice(path.lastIndexOf(".")));
}
