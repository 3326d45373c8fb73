import type { Language } from "../languages/language.ts";
import type { Facts } from "../syntax/facts.ts";

/** A file, or pasted code, as the checks see it. */
export interface Parsed {
  path: string;
  shown: string;
  language: Language;
  facts: Facts;
}
