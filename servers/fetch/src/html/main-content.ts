import { type Clutter, clutterOf, isLandmark, isSpoken, isTableOfContents } from "./clutter.ts";
import {
  attribute,
  BLOCKS,
  classOf,
  createElement,
  type Element,
  findAll,
  HOLDS,
  isElement,
  isHeading,
} from "./element.ts";
import { isLayout } from "./tables.ts";

/** Clutter still counts for a little, so that a page that is all inside it is found. */
const CLUTTER_WEIGHT = 0.15;
/** The content is the innermost element with this share of the prose, or with the smaller one if it is `<main>`. */
const SHARE = { any: 0.75, main: 0.3 };
/** Text in a block shorter than a sentence counts for less. */
const SENTENCE = 120;
/** Hidden text of this length is a folded panel, not a label or a message kept in reserve. */
const PANEL = 200;
/** A page that only lists other pages has no prose, but still has content. */
const LINK_WEIGHT = 0.1;
/** What holds this share of a page's text is not its furniture. */
const WRAPPER = 0.5;
/** A thread's opening post has at most this many characters outside links. */
const OPENER = 1500;
const MOSTLY_LINKS = 0.7;
const BUTTON_LABEL = 25;

const RUNNING_TEXT = /^(p|pre|ul|ol|dl|table|blockquote|h[2-6])$/;

/** An element, weighed by the prose in it. */
interface Box {
  element: Element;
  clutter?: Clutter;
  prose: number;
  children: (Box | string)[];
}

const worth = ({ clutter, prose }: Box) => (clutter ? prose * CLUTTER_WEIGHT : prose);
const boxesOf = ({ children }: Box) => children.filter((child) => typeof child !== "string");
const unlinked = ({ size, linked }: Element) => size - linked;

function weigh(element: Element, page: { text: number; isThread: boolean }): Box {
  if (element.tag === "pre") return { element, prose: element.size, children: [] };
  const children = element.children.map((child) => (isElement(child) ? weigh(child, page) : child));
  let [prose, own] = [0, unlinked(element)];
  for (const child of children) {
    if (typeof child === "string" || !(child.prose > 0 || BLOCKS.has(child.element.tag))) continue;
    prose += worth(child);
    own -= unlinked(child.element);
  }
  if (own > 0 && (BLOCKS.has(element.tag) || prose > 0)) prose += own * Math.min(1, own / SENTENCE);
  if (element.tag === "a") prose += element.linked * LINK_WEIGHT;
  const clutter = clutterOf(element, page.isThread);
  // A wrapper of the whole page is often named for the sidebar or the menu that it makes room for.
  const isWrapper =
    clutter !== "comments" && clutter !== "aside" && !isLandmark(element) && unlinked(element) > page.text * WRAPPER;
  const isContent = isWrapper || (clutter === "hidden" && prose > PANEL);
  return { element, clutter: isContent ? undefined : clutter, prose, children };
}

/** Whether `other` carries on what `best` says, so that neither is the content alone. */
function continues({ element, prose, clutter }: Box, best: Element): boolean {
  if (clutter) return false;
  if (element.holds & HOLDS.code) return true;
  const isHeadingAlone = element.holds & HOLDS.heading && findAll(element, isHeading)[0]?.size === element.size;
  if (isHeadingAlone || RUNNING_TEXT.test(element.tag)) return prose > 0 && element.linked < element.size / 2;
  const isAlike = element.tag === best.tag && classOf(element) === classOf(best);
  return isAlike && prose > SENTENCE / 2 && (classOf(element) !== "" || element.tag !== "div");
}

/** Follows the prose down from `box`, for as long as little of it is left behind. */
function narrow(box: Box, share = 1): Box {
  const boxes = boxesOf(box);
  const best = boxes.reduce((a, b) => (worth(a) >= worth(b) ? a : b), boxes[0] ?? box);
  const isText = RUNNING_TEXT.test(best.element.tag) && !(best.element.tag === "table" && isLayout(best.element));
  if (best === box || box.prose === 0 || isText) return box;
  const left = (share * worth(best)) / box.prose;
  if (best.element.holds & HOLDS.main) return left < SHARE.main ? box : narrow(best);
  if (left < SHARE.any || boxes.some((other) => other !== best && continues(other, best.element))) return box;
  const inner = narrow(best, left);
  // A wrapper with nothing else in it may still hold the content's id, or the language of its code.
  return inner.element.size === box.element.size ? box : inner;
}

/** Whether an element inside the content is to go. `amid` says what stands beside it. */
function isDropped(box: Box, total: number, amid: { words: boolean; text: boolean }): boolean {
  const { element, clutter } = box;
  const { tag, size, linked, holds } = element;
  if (holds & HOLDS.code && clutter !== "comments") return false;
  if (amid.text && tag === "nav" && isTableOfContents(element)) return false;
  if (clutter === "comments" || (clutter && box.prose < total)) {
    // Inside a sentence, only what is hidden is not part of it. Between paragraphs, an aside is a note.
    if (amid.words && !BLOCKS.has(tag)) return clutter === "hidden";
    return !(clutter === "aside" && amid.text && linked < size / 2);
  }
  if (tag === "button") return size < BUTTON_LABEL && !amid.words && attribute(element, "role") !== "tab";
  const isLinkList = /^(div|section|ul|ol|header)$/.test(tag) && linked > size * MOSTLY_LINKS;
  return isLinkList && !amid.text && !(holds & HOLDS.heading) && box.prose < total / 10 && !isTableOfContents(element);
}

/** All that a table of data shows is data, whatever it is called. */
function withoutHidden({ element, children }: Box): Element {
  if (element.tag === "pre") return element;
  const shown = children.flatMap((child) => {
    if (typeof child === "string") return child;
    return child.clutter === "hidden" && !/^t[dh]$/.test(child.element.tag) && !isSpoken(child.element)
      ? []
      : withoutHidden(child);
  });
  return createElement(element.tag, shown, element.attributes);
}

function prune(box: Box, total: number, isInText: boolean): Element {
  const { element } = box;
  if (element.tag === "pre") return element;
  if (element.tag === "table" && !isLayout(element)) return withoutHidden(box);
  const amid = {
    words: isHeading(element) || box.children.some((child) => typeof child === "string" && child.trim()),
    text: isInText || boxesOf(box).some(({ element, clutter }) => !clutter && /^(p|pre|h[1-6])$/.test(element.tag)),
  };
  const children = box.children.flatMap((child) => {
    if (typeof child === "string") return child;
    if (isDropped(child, total, amid)) return [];
    const { size, linked, tag } = child.element;
    return prune(child, total, isInText || /^(li|dd|td)$/.test(tag) || (amid.text && linked > size * MOSTLY_LINKS));
  });
  return createElement(element.tag, children, element.attributes);
}

function pick(body: Element, isThread: boolean): Element {
  const root = narrow(weigh(body, { text: unlinked(body), isThread }));
  return prune(root, root.prose, false);
}

/** The page without its site's navigation, advertisements and the like. */
export function mainContent(body: Element, isThread: boolean): Element {
  const content = pick(body, isThread);
  if (isThread || unlinked(content) > Math.min(OPENER, unlinked(body) / 4)) return content;
  // A few lines above many comments are the start of a thread, though the page does not say so.
  return pick(body, true);
}
