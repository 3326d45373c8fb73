import { formatCount, ToolError } from "@toolroll/core";
import { type DefaultTreeAdapterTypes, defaultTreeAdapter, parse } from "parse5";
import { attribute, type Child, createElement, type Element, findAll, oneLine, textOf, wordSet } from "./element.ts";
import { emptyScripts } from "./scripts.ts";
import { withStreamedParts } from "./streamed.ts";

/** The standard's parser scans its stack of open elements at each tag. Browsers stop nesting at 512. */
const MAX_DEPTH = 1000;

const NEVER_SHOWN = wordSet("style canvas select datalist textarea noembed noframes rp source track");

/** What a page says about itself, wherever it does. */
const METADATA = wordSet("base link meta script title");

export interface ParsedPage {
  body: Element;
  metadata: Element[];
}

/** TeX is the one form of a formula that survives as text. */
function formula(math: Element): Child {
  const [annotation] = findAll(math, (child) => attribute(child, "encoding") === "application/x-tex");
  const tex = math.tag === "script" ? math : (annotation ?? attribute(math, "alttext"));
  return tex ? createElement("code", [`$${oneLine(textOf(tex))}$`]) : math;
}

/** Whatever keeps its lines apart, by an old tag or by its style, is a code block. */
function tagOf({ tagName, attrs, childNodes }: DefaultTreeAdapterTypes.Element): string {
  if (tagName === "xmp" || tagName === "listing") return "pre";
  if (tagName !== "code") return tagName;
  const looks = attrs.map(({ value }) => value).join(" ");
  const hasLines = childNodes.some((child) => defaultTreeAdapter.isTextNode(child) && child.value.includes("\n"));
  return hasLines && /white-?space(: ?|-)pre|display: ?block/.test(looks) ? "pre" : tagName;
}

function childrenOf(parent: DefaultTreeAdapterTypes.ParentNode, metadata: Element[]): Child[] {
  const children: Child[] = [];
  for (const node of parent.childNodes) {
    if (defaultTreeAdapter.isTextNode(node)) children.push(node.value);
    if (!defaultTreeAdapter.isElementNode(node) || NEVER_SHOWN.has(node.tagName)) continue;
    if (node.tagName === "svg") {
      children.push(createElement("svg", [], node.attrs));
      continue;
    }
    const isShadow = "content" in node && node.attrs.some(({ name }) => name === "shadowrootmode");
    const element = createElement(tagOf(node), childrenOf(isShadow ? node.content : node, metadata), node.attrs);
    const isFormula =
      element.tag === "script" ? attribute(element, "type")?.startsWith("math/tex") : element.tag === "math";
    if (isFormula) children.push(formula(element));
    else (METADATA.has(element.tag) ? metadata : children).push(element);
  }
  return children;
}

/** Parses as a browser without JavaScript does, and keeps what it would show. */
export function parseHtml(html: string): ParsedPage {
  let depth = 0;
  const treeAdapter = {
    ...defaultTreeAdapter,
    onItemPop: () => void depth--,
    onItemPush() {
      if (++depth <= MAX_DEPTH) return;
      throw new ToolError(`The page nests elements more than ${formatCount(MAX_DEPTH)} deep.`, "Use mode=raw.");
    },
  };
  const metadata: Element[] = [];
  const document = parse(emptyScripts(html), { treeAdapter, scriptingEnabled: false });
  const body = createElement("body", childrenOf(document, metadata));
  return { body: html.includes('id="S:') ? withStreamedParts(body) : body, metadata };
}
