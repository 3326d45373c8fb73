import { attribute, classOf, type Element, findAll, HOLDS, wordSet } from "./element.ts";

/** What an element is, if it is not the page's content. Comments are the content of a forum thread. */
export type Clutter = "furniture" | "comments" | "hidden" | "aside";

const TAGS = wordSet("nav footer dialog search");
const ROLES = wordSet(
  "navigation banner contentinfo complementary search dialog alertdialog menu menubar toolbar tooltip",
);

/** Words of a class or an id that mark the furniture of a site. */
const FURNITURE = wordSet(`nav navbar navigation navheader navfooter menu submenu megamenu flyout breadcrumb breadcrumbs
  pagination pager footer masthead sidebar toolbar topbar skip offcanvas editsection noprint copyright
  ad ads advert advertisement sponsor sponsored promo cta newsletter consent gdpr popup modal`);

/** Words that mark furniture too, but that a manual may use for its subject. Code in the element tells the two apart. */
const LIKELY_FURNITURE = wordSet(`banner subscribe subscription signup login cookie cookies dropdown tooltip filters
  facets share sharing social related recommended recommendations trending popular recent teaser swiper
  bio tags feedback disclaimer disclosure avatar badges reactions`);

/** Reference pages call a function's description a `comment`, so that word needs company. */
const COMMENTS = /\b(comments|commentlist|disqus|respond|reviews|comment (list|form|area|section|thread|\d+))\b/;

/** What a forum shows about the writer of each post, and under it. */
const AROUND_POSTS = /\b(signature|user (title|extras|stats))\b/;

/** Who wrote a text and when is part of it. At any more length, it is a profile. */
const CREDITS = /\b(byline|author|meta|user (details|info)|postprofile)\b/;
const CREDITS_SIZE = 100;

/** A class that tells of a state, a subject or a style, such as `has-sidebar`, says nothing of its element's job. */
const NOT_A_JOB = /^(has|no|with|without|is|tag|category|show|hide|enable|language|highlight)[-_]|[:[]/;

/** Whatever these are called, they are part of a text: a column may be `author`, and a term `cookies`. */
const NAMED_FREELY = wordSet("h1 h2 h3 h4 h5 h6 dt dd code pre html");

/** What a manual sets apart from its text, in an aside or a banner, is what its reader most needs. */
const NOTE = /\b(note|footnote|admonition|callout|warning|caution|danger|tip|deprecat\w+)\b/;
const FOR_SCREEN_READERS = /(^|\s)(sr-only|(u-)?visually-?hidden|screen-reader-text)(\s|$)/;

/** The words of a list of classes, or of an id, with a space between them. */
function wordsOf(names: string): string {
  return names
    .split(/\s+/)
    .filter((name) => !NOT_A_JOB.test(name))
    .join(" , ")
    .replace(/([a-z])(?=[A-Z\d])|[-_]+/g, "$1 ")
    .toLowerCase();
}

function clutterByWords(words: string, { holds, size }: Element, isThread: boolean): Clutter | undefined {
  const isTechnical = holds & HOLDS.inlineCode;
  if (words.split(" ").some((word) => FURNITURE.has(word) || (!isTechnical && LIKELY_FURNITURE.has(word))))
    return "furniture";
  if (!isTechnical && size > CREDITS_SIZE && CREDITS.test(words)) return "furniture";
  if (isThread) return AROUND_POSTS.test(words) ? "furniture" : undefined;
  return COMMENTS.test(words) ? "comments" : undefined;
}

/** An id that is made from a heading may well be `cookies` or `navigation`. */
function clutterById(element: Element, isThread: boolean): Clutter | undefined {
  const id = attribute(element, "id");
  if (!id || /^(a|p|span|table)$/.test(element.tag)) return undefined;
  const words = wordsOf(id);
  const clutter = words.split(" ").length > 3 ? undefined : clutterByWords(words, element, isThread);
  if (!clutter || !(element.holds & HOLDS.heading) || element.linked > element.size / 3) return clutter;
  const isSection = /(^|\s)(ref)?sect(ion|\d)?(\s|$)/.test(`${element.tag} ${classOf(element)}`);
  return clutter === "comments" && !isSection ? clutter : undefined;
}

/** Text for screen readers alone: "Skip to content", but also the "Yes" that a table shows as a tick. */
export const isSpoken = (element: Element): boolean => FOR_SCREEN_READERS.test(classOf(element));

/** Whether the page itself declares an element to be navigation, a footer or the like. */
export const isLandmark = (element: Element): boolean =>
  TAGS.has(element.tag) || ROLES.has(attribute(element, "role") ?? "");

function isHidden(element: Element): boolean {
  return (
    attribute(element, "hidden") === "" ||
    attribute(element, "aria-hidden") === "true" ||
    /display:\s*none|visibility:\s*hidden/.test(attribute(element, "style") ?? "") ||
    isSpoken(element)
  );
}

export function clutterOf(element: Element, isThread: boolean): Clutter | undefined {
  const { tag } = element;
  const role = attribute(element, "role") ?? "";
  if (element.holds & HOLDS.main) return undefined;
  if (isLandmark(element)) return "furniture";
  const classes = classOf(element);
  const words = classes && wordsOf(classes);
  const isNote = role === "note" || NOTE.test(words);
  if (!isNote && !NAMED_FREELY.has(tag)) {
    const named = clutterByWords(words, element, isThread) ?? clutterById(element, isThread);
    if (tag === "aside" && (!named || words === "sidebar")) return "aside";
    if (named) return named;
  }
  // A tab that is not the open one is still the page's.
  return tag === "noscript" || (isHidden(element) && role !== "tabpanel") ? "hidden" : undefined;
}

/** Whether all of an element's links lead to places on the same page. */
export function isTableOfContents(element: Element): boolean {
  const links = findAll(element, ({ tag }) => tag === "a").flatMap((link) => attribute(link, "href") ?? []);
  return links.length > 1 && links.every((href) => /#./.test(href) && href.split("#")[0] === links[0]?.split("#")[0]);
}
