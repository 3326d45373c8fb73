const ATTRIBUTES = String.raw`(?:[^>=]|=\s*"[^"]*"|=\s*'[^']*'|=\s*[^\s"'>][^\s>]*|=(?=\s*>))*`;

/** Every kind of markup, so that what only looks like a script, inside a comment or an attribute, is passed over. */
const MARKUP = new RegExp(
  [
    "<!--(?:-?>|.*?(?:--!?>|$))",
    String.raw`(?<open><(?<raw>script|style|textarea|title|xmp|iframe|noembed|noframes)(?=[\s/>])${ATTRIBUTES}>)(?<content>.*?)(?=</\k<raw>[\s/>]|$)`,
    String.raw`<(?<tag>/?[a-z][^\s/>]*)(?=(?<attributes>${ATTRIBUTES}))\k<attributes>(?:>|.*)`,
    "<[!?/][^>]*",
  ].join("|"),
  "gis",
);

/** Inside these, a script or a style is not raw text. */
const FOREIGN = /^\/?(svg|math|select)$/i;

/**
 * Scripts and styles are half of a typical page, and the parser would read them a character at a time.
 * At the first place where only a parser can tell what is markup, the rest is left to it.
 */
export function emptyScripts(html: string): string {
  let [kept, from] = ["", 0];
  const foreign: string[] = [];
  for (const { groups = {}, index, 0: found } of html.matchAll(MARKUP)) {
    const { open, raw = "", content = "", tag = "" } = groups;
    const name = tag.toLowerCase();
    if (name === `/${foreign.at(-1)}`) foreign.pop();
    else if (FOREIGN.test(name) && !name.startsWith("/")) foreign.push(name);
    if (name === "plaintext" || found.startsWith("<![CDATA[")) break;
    if (!open) continue;
    if (content.includes(foreign.length > 0 ? "<" : "<!--")) break;
    if (foreign.length > 0 || !/^s/i.test(raw) || /math\/tex|ld\+json/.test(open)) continue;
    kept += html.slice(from, index + open.length);
    from = index + found.length;
  }
  return kept + html.slice(from);
}
