import type { DomNode } from "@mixmark-io/domino";
import TurndownService, { type Replacement } from "turndown";

/** Opens each paragraph, heading, code block and table row, to find it again in the text. No parsed HTML holds one. */
const BLOCK_MARK = "\0";

/**
 * Only what Markdown would misread: `snake_case`, `a * b` and `[optional]` stay as they are, where turndown's own
 * escapes would cost tokens and spoil a search. Unlike those, it also keeps `<div>` and `&amp;` from being read as HTML.
 */
const MISREAD =
  /(\[[^[\]\\*_`<&~]*\](?![(:])| \* |(?<=[\p{L}\p{N}])_+(?=[\p{L}\p{N}]))|[*_`[\]]|\\(?![\p{L}\p{N} ])|<(?=[a-zA-Z/!?])|&(?=#?\w+;)|~(?=~)/gu;
const OPENS_BLOCK = /^(?:(?=>|[-+](?: |$)|#{1,6}(?: |$)|[-=][-= ]*$)|\d{1,9}(?=[.)](?: |$)))/;

export function escapeText(text: string): string {
  return text.replace(MISREAD, (found, harmless) => harmless ?? `\\${found}`).replace(OPENS_BLOCK, "$&\\");
}

function destination(url: string | null): string {
  return (url ?? "")
    .replace(/[ <>]/g, encodeURIComponent)
    .replace(/\([^()\\]*\)|[()\\]/g, (found) => (found.length > 1 ? found : `\\${found}`));
}

const block = (text: string) => `\n\n${text}\n\n`;
const heading: Replacement = (content, { nodeName }) =>
  block(`${BLOCK_MARK}${"#".repeat(Number(nodeName[1]))} ${content.replace(/ (#+)$/, " \\$1")}`);

/** A list may follow its parent item's text with no blank line, unless it starts at another number. */
const isTight = (list: DomNode | null) =>
  list?.nodeName === "UL" &&
  list.parentNode?.nodeName === "LI" &&
  /^(-|1\.) $/.test(list.firstChild?.getAttribute("marker") ?? "");

/** The rules for the tree that `Writer` builds. Turndown's own do the rest: emphasis, inline code and breaks. */
const RULES: Record<string, Replacement> = {
  P: (content, node) => `\n\n${BLOCK_MARK}${content}${isTight(node.nextSibling) ? "\n" : "\n\n"}`,
  ...Object.fromEntries(["H1", "H2", "H3", "H4", "H5", "H6"].map((name) => [name, heading])),
  PRE(_, node) {
    const code = node.textContent;
    const longest = (code.match(/`{3,}/g) ?? []).reduce((most, { length }) => Math.max(most, length), 2);
    const fence = "`".repeat(longest + 1);
    return block(`${BLOCK_MARK}${fence}${node.getAttribute("language")}\n${code}\n${fence}`);
  },
  UL: (content, node) => `${isTight(node) ? "\n" : "\n\n"}${content}\n\n`,
  LI(content, node) {
    const marker = node.getAttribute("marker") ?? "";
    return `${marker}${content.trim().replace(/\n(?!\n)/g, `\n${" ".repeat(marker.length)}`)}\n`;
  },
  // Turndown's own rule would also start a line at a U+2028 in code.
  BLOCKQUOTE: (content) => block(`> ${content.trim().replaceAll("\n", "\n> ")}`),
  TABLE: block,
  TR(content, node) {
    const columns = node.getAttribute("columns");
    return `${BLOCK_MARK}|${content}\n${columns ? `|${" --- |".repeat(Number(columns))}\n` : ""}`;
  },
  TD: (content) => ` ${content.replace(/\|/g, "\\|").replace(/ *\n/g, "<br>")} |`,
  A: (content, node) => `[${content}](${destination(node.getAttribute("href"))})`,
  IMG: (_, node) => `![${escapeText(node.getAttribute("alt") ?? "")}](${destination(node.getAttribute("src"))})`,
  DEL: (content) => `~~${content}~~`,
};

const turndown = new TurndownService({ emDelimiter: "*", hr: "***" });
turndown.escape = escapeText;
turndown.addRule("toolroll", {
  filter: ({ nodeName }) => nodeName in RULES,
  replacement: (content, node) => RULES[node.nodeName]?.(content, node) ?? content,
});

/** The Markdown, and where the line of each block starts in it. */
export function toMarkdown(root: DomNode): { text: string; starts: number[] } {
  const parts = turndown.turndown(root).split(BLOCK_MARK);
  let length = 0;
  const starts = parts.slice(0, -1).map((part) => {
    const start = length + part.lastIndexOf("\n") + 1;
    length += part.length;
    return start;
  });
  return { text: parts.join(""), starts };
}
