import { head } from "@toolroll/core";
import type { Document } from "@toolroll/documents/document/document";
import { lastFrom } from "@toolroll/documents/document/fences";
import { strongest, type Terms } from "./terms.ts";

/** A paragraph that has some of the terms. */
export interface Excerpt {
  text: string;
  /** The section that it is in. */
  fragment?: string;
  /** How strongly it, with its heading, has each term. */
  strengths: number[];
}

/** What a page that has been read has of each term, from 0 to 1. */
export interface Survey {
  title: string;
  inTitle: number[];
  inText: number[];
  excerpts: Excerpt[];
}

const LINE = 160;
/** The constants of BM25, and the words of a usual page. */
const [SATURATION, LENGTH_BIAS, USUAL_LENGTH] = [2.5, 0.6, 1500];
const IN_PARAGRAPH = 0.7;

const LINK = /!?\[([^[\]]*)\]\([^()\s]*\)/g;
/** Its groups are the text that stays: an escaped character, and code. */
const MARKUP = /\\(\W|_)|^#+ |```\w*([^`]*)|``(.+?)``|`([^`]*)`|[*`]/g;

/** A paragraph as plain words. One that is mostly links is about other pages, and has none. */
function wordsIn(paragraph: string): string {
  const plain = paragraph.replace(LINK, "$1");
  if (paragraph.replace(LINK, "").length < plain.length / 2) return "";
  return plain.replace(MARKUP, "$1$2$3$4").replace(/\s+/g, " ").trim();
}

/** A line of `text`, from the sentence that has most of the terms. */
function lineOf(text: string, terms: Terms): string {
  const sentences = text.split(/(?<=[.!?|]) /);
  const found = sentences.map((sentence) => terms.countIn(sentence).counts.filter(Boolean).length);
  const rest = sentences.slice(found.indexOf(found.reduce((most, count) => Math.max(most, count)))).join(" ");
  return rest.length > LINE ? `${head(rest, LINE).replace(/ \S*$/, "")}…` : rest;
}

export function surveyOf({ text, title = "", sections }: Document, terms: Terms): Survey {
  const totals = terms.stems.map(() => 0);
  let words = 0;
  /** Of the paragraphs that have the same terms, the first is as good as any. */
  const excerpts = new Map<string, Excerpt>();
  for (const { 0: paragraph, index } of text.matchAll(/.+(?:\n.+){0,20}/g)) {
    const plain = wordsIn(paragraph);
    const { counts, length } = terms.countIn(plain);
    words += length;
    for (const [term, count] of counts.entries()) totals[term] = (totals[term] ?? 0) + count;
    if (length === 0 || /^#+ /.test(paragraph)) continue;
    const section = lastFrom(sections, index);
    const inParagraph = counts.map((count) => Math.min(count, 1) * IN_PARAGRAPH);
    const strengths = strongest(inParagraph, terms.inLabel(section?.title ?? ""));
    const key = `${strengths} ${length > 6}`;
    const fragment =
      section && section.start > 0 && section.title !== title && index < section.end ? section.id : undefined;
    if (!excerpts.has(key)) excerpts.set(key, { text: lineOf(plain, terms), fragment, strengths });
  }
  const damping = SATURATION * (1 - LENGTH_BIAS + (LENGTH_BIAS * words) / USUAL_LENGTH);
  const inText = totals.map((count) => count / (count + damping));
  return { title, inTitle: terms.inLabel(title), inText, excerpts: [...excerpts.values()] };
}
