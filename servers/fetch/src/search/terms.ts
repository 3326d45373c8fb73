import { wordsOf } from "@toolroll/documents/document/find";
import { stemmer } from "stemmer";

const MAX_TERMS = 12;
/** Chinese and Japanese have no spaces, so each character is a word. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}])+/gu;

/** A name such as `read_file`, which a site's index holds whole. */
const JOINED = /[\p{L}\p{N}]+(?:_[\p{L}\p{N}]+)+/gu;

/** A text's words, and then its joined names. */
const wordsIn = (text: string) => [
  ...(text.match(WORD) ?? []),
  ...(text.includes("_") ? (text.match(JOINED) ?? []) : []),
];

/** A query's words, by their stems. What a text has of them is a number for each, in this order. */
export class Terms {
  readonly words: string[];
  readonly stems: string[];
  private readonly known = new Map<string, number>();

  constructor(query: string) {
    const words = wordsIn(wordsOf(query).join(" "));
    const byStem = [...new Map(words.map((word) => [stemmer(word), word]))].slice(0, MAX_TERMS);
    this.stems = byStem.map(([stem]) => stem);
    this.words = byStem.map(([, word]) => word);
  }

  /** How often `text` has each term, and how many words it has in all. */
  countIn(text: string): { counts: number[]; length: number } {
    const counts = this.stems.map(() => 0);
    const plain = /[^\0-\x7f]/.test(text) ? text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "") : text;
    const words = wordsIn(plain.toLowerCase());
    for (const word of words) {
      const index = this.known.get(word) ?? this.stems.indexOf(stemmer(word));
      this.known.set(word, index);
      if (index >= 0) counts[index] = (counts[index] ?? 0) + 1;
    }
    return { counts, length: words.length };
  }

  /** How strongly a title or a link's text is about each term, up to `weight`. Its other words dilute that. */
  inLabel(label: string, weight = 1): number[] {
    const { counts, length } = this.countIn(label);
    const focus = counts.filter(Boolean).length / (length || 1);
    return counts.map((count) => (count > 0 ? weight * (0.6 + 0.4 * focus) : 0));
  }
}

/** The strongest of several signs for each term. */
export const strongest = (first: number[], ...others: number[][]): number[] =>
  first.map((strength, term) => others.reduce((most, other) => Math.max(most, other[term] ?? 0), strength));
