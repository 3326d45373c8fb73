import { eachWord, hashOf, mix } from "./words.ts";

/** Shorter bodies repeat by chance, unless their names do too. */
const LEAST = { lines: 6, words: 25 };
const LEAST_IF_NAMED = { lines: 3, words: 8 };

/** Words that look like variables, but change what code does. */
const RESERVED = new Set(
  `if else elif for while do loop switch match case default break continue return yield await throw raise try catch
  except finally go defer select range in of is not and or new delete typeof instanceof true false null nil undefined
  this self super min max`
    .split(/\s+/)
    .map(hashOf),
);

/**
 * A hash of a function's body, in which each variable stands for the order of its first use.
 * `text` has no comments, and `code` is the same without strings either. A small body's hash includes its `name`.
 */
export function fingerprintOf(text: string, code: string, lines: number, name?: string): number {
  if (lines < (name ? LEAST_IF_NAMED : LEAST).lines) return 0;
  const variables = new Map<number, number>();
  let [first, second, words, done] = [1, 2, 0, 0];
  const add = (value: number) => {
    first = mix(first, value);
    second = (Math.imul(second, 31) + value) | 0;
  };
  const addUpTo = (end: number) => {
    for (; done < end; done++) if (text.charCodeAt(done) > 32) add(text.charCodeAt(done));
  };
  eachWord(code, (hash, start, end) => {
    addUpTo(start);
    const initial = code.charCodeAt(start);
    const isVariable =
      initial >= 97 && code[start - 1] !== "." && code[start - 1] !== ">" && code[end] !== "(" && code[end] !== ":";
    if (isVariable && !RESERVED.has(hash) && !variables.has(hash)) variables.set(hash, -1 - variables.size);
    add((isVariable && variables.get(hash)) || hash);
    done = end;
    words++;
  });
  addUpTo(text.length);
  if (lines < LEAST.lines || words < LEAST.words) {
    if (!name || words < LEAST_IF_NAMED.words) return 0;
    add(hashOf(name));
  }
  return (first >>> 0) * 2 ** 21 + (second >>> 11);
}
