import { head, plural } from "@toolroll/core";

/** A shorter run is as quickly read as the words that stand for it. */
const MIN_RUN = 200;
const OPENING = 30;
/** Documents of prose. Their text is not edited, so no later call needs it word for word. */
const PROSE = /\.(pdf|doc[xm]|ppt[xm])(#|$)/i;

interface Earlier {
  path: string;
  paragraphs: string[];
  at: number;
}

/** Enough of a paragraph's start to tell it from every other in its file. */
function openingOf(paragraph: string, { paragraphs }: Earlier): string {
  let length = OPENING;
  const isShared = (start: string) => paragraphs.some((other) => other !== paragraph && other.startsWith(start));
  while (length < paragraph.length && isShared(head(paragraph, length))) length += OPENING;
  return head(paragraph, length);
}

/** Finds the paragraphs that documents share, such as a company's standard terms, so that a result has them once. */
export class Boilerplate {
  private readonly seen = new Map<string, Earlier>();

  /** A file's text, less each run of paragraphs that an earlier file has word for word, and in that order. */
  without(path: string, text: string): string {
    if (!PROSE.test(path)) return text;
    const paragraphs = text.trimEnd().split("\n\n");
    const kept: string[] = [];
    const fresh = new Map<string, Earlier>();
    for (let at = 0; at < paragraphs.length; at++) {
      const first = paragraphs[at] ?? "";
      const earlier = this.seen.get(first);
      let length = 0;
      while (
        earlier &&
        at + length < paragraphs.length &&
        paragraphs[at + length] === earlier.paragraphs[earlier.at + length]
      )
        length++;
      if (earlier && paragraphs.slice(at, at + length).join("").length >= MIN_RUN) {
        kept.push(
          `[${plural(length, "paragraph")} as in ${earlier.path}, from ${JSON.stringify(openingOf(first, earlier))}]`,
        );
        at += length - 1;
      } else {
        kept.push(first);
        if (!earlier && !fresh.has(first)) fresh.set(first, { path, paragraphs, at });
      }
    }
    for (const [paragraph, place] of fresh) this.seen.set(paragraph, place);
    const short = `${kept.join("\n\n")}\n`;
    return short.length < text.length ? short : text;
  }
}
