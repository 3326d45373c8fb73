const RAW_TEXT = "script|style|textarea|title|xmp|iframe|noembed|noframes";
/** Inside these, a script or a style is not raw text. */
const FOREIGN = "svg|math|select";

const NAME_ENDS = String.raw`(?=[\s/>])`;
/** Written so that it can match in one way only, and an unclosed tag costs no backtracking. */
const REST_OF_TAG = String.raw`[^>=]*(?:=\s*(?:"[^"]*"|'[^']*'|[^\s"'>][^\s>]*(?![^\s>])|(?=>))[^>=]*)*>`;

/** All else: text, comments and tags, in which something may look like a script and not be one. */
const PASSED_OVER = [
  "[^<]+",
  "<!--(?:-?>|.*?--!?>)",
  String.raw`<(?!/?(?:${FOREIGN})${NAME_ENDS}|(?:${RAW_TEXT}|plaintext)${NAME_ENDS})/?[a-z][^\s/>]*${NAME_ENDS}${REST_OF_TAG}`,
  String.raw`<(?:!(?!--|\[CDATA\[)|\?|/(?![a-z]))[^>]*>`,
  "<(?![a-z!?/])",
].join("|");

const MARKUP = new RegExp(
  [
    `(?:${PASSED_OVER}){1,500}`,
    `<(/?(?:${FOREIGN}))${NAME_ENDS}${REST_OF_TAG}`,
    String.raw`(<(${RAW_TEXT})${NAME_ENDS}${REST_OF_TAG})(.*?)(?=</\3[\s/>])`,
  ].join("|"),
  "gisy",
);

/**
 * Scripts and styles are half of a typical page, and the parser would read them a character at a time.
 * From the first place where only a parser can tell what is markup, the rest is left to it.
 */
export function emptyScripts(html: string): string {
  let [kept, from] = ["", 0];
  const foreign: string[] = [];
  for (const { 0: found, 1: tag, 2: open, 3: raw = "", 4: content = "", index } of html.matchAll(MARKUP)) {
    const name = tag?.toLowerCase();
    if (name === `/${foreign.at(-1)}`) foreign.pop();
    else if (name && !name.startsWith("/")) foreign.push(name);
    if (!open) continue;
    if (foreign.length > 0 ? content.includes("<") : content.includes("<!--") && /<script/i.test(content)) break;
    if (foreign.length > 0 || !/^s/i.test(raw) || /math\/tex|ld\+json/.test(open)) continue;
    kept += html.slice(from, index + open.length);
    from = index + found.length;
  }
  return kept + html.slice(from);
}
