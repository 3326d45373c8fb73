// Settings are found by their look and not by a parser, since a page, a hunk or a file with a typo has to be masked too.
import { isPlaceholder, isSecretSetting, looksRandom } from "../judge.ts";
import { type Span, valueSpan } from "../spans.ts";

export interface Setting extends Span {
  name: string;
  value: string;
}

const CLIENT_SETTING = "client setting";

const NAME = String.raw`(?<![\w.-])(?<name>[\w.-]{1,100})`;
const GIVEN = String.raw`["']?[ \t]*(?:=>|=|:(?!//))[ \t]*`;

const FORMS = [
  // JSON, YAML, TOML, INI, HCL and dotenv.
  String.raw`${NAME}${GIVEN}(?:\r?\n[ \t]*(?="[^"\n]*"[ \t]*[,}\r\n]))?"(?<value>(?:[^"\\\r\n]|\\.)+)"`,
  String.raw`${NAME}${GIVEN}'(?<value>[^'\r\n]+)'`,
  String.raw`^[ \t]*(?:export |- |[#;] ?|//\S*:)?${NAME}${GIVEN}(?!<<)(?<value>[^\s"'{[|>](?:[^\r\n]*?[^\s,])?)(?=,?[ \t]*(?: #|$))`,
  // A flag and its value in a list of arguments, a call of PHP's `define`, and Yarn 1.
  String.raw`["'](?<name>--[\w-]{1,100}|[A-Z_]{1,100})["'],\s{0,100}["'](?<value>[^"'\r\n-][^"'\r\n]*)["']`,
  String.raw`"(?:--)?(?<name>[\w-]{1,100})(?:=|: |" ")(?<value>[^"\r\n]+)"`,
  // A variable's default, in a shell's way or Spring's.
  String.raw`\$\{(?<name>[A-Z][A-Z\d_]{0,100}):-?(?<value>[^?+}\r\n][^}\r\n]{0,500})\}`,
  // XML, and `.netrc`.
  String.raw`<(?<name>[\w.-]{1,100})>(?<value>[^<\r\n]+)</`,
  String.raw`\b(?:key|name)="(?<name>[^"\r\n]{1,100})"\s+value="(?<value>[^"\r\n]+)"`,
  String.raw`(?:^[ \t]*|login \S+ )(?<name>password) (?<value>[^\s=]+)(?=[ \t]*$)`,
].map((form) => new RegExp(form, "dgm"));

const QUOTED = /["'](?<value>[^"'\r\n]+)["']/dg;
const LINE = /^[ \t]*(?!-----)(?<value>\S.*)/dgm;

/** A name that is given a list, a heredoc or a YAML block, and how to find each value in that. */
const COLLECTIONS = Object.entries({
  [String.raw`${NAME}${GIVEN}\[(?<value>[^[\]{]{1,4000})\]`]: QUOTED,
  [String.raw`${NAME}${GIVEN}<<-?(?<tag>\w+)\r?\n(?<value>(?:.*\r?\n){1,200}?)[ \t]*\k<tag>\b`]: LINE,
  [String.raw`^(?<indent> *)${NAME}: *[|>][+-]?(?<value>(?:\r?\n\k<indent> .*)+)`]: LINE,
}).map(([whole, each]) => [new RegExp(whole, "dgm"), each] as const);

/** The matches of `form` in a text that starts at `offset`. */
function matchesOf(form: RegExp, text: string, offset = 0, given = ""): Setting[] {
  return [...text.matchAll(form)].map((match) => {
    const { name = given, value = "" } = match.groups ?? {};
    const { start, end, kind } = valueSpan(match, "credential");
    return { start: start + offset, end: end + offset, kind, name, value };
  });
}

const settingsIn = (text: string): Setting[] => [
  ...FORMS.flatMap((form) => matchesOf(form, text)),
  ...COLLECTIONS.flatMap(([whole, each]) =>
    matchesOf(whole, text).flatMap(({ name, value, start }) => matchesOf(each, value, start, name)),
  ),
];

const BLOCK = "(?:envs?|environment|(?:http_|request)?[hH]eaders|terminal\\.integrated\\.env\\.\\w+)";

/** The `env` and `headers` of a client's config: in braces, as a TOML table, or indented as in YAML. */
const BLOCKS = [
  String.raw`\b${BLOCK}["']?\s*[:=]\s*\{(?<value>(?:"(?:[^"\\\n]|\\.)*"|[^"}])*)`,
  String.raw`^\[.*\.${BLOCK}\].*(?<value>(?:\r?\n(?!\[).*)*)`,
  String.raw`^(?<indent>[ \t]*)${BLOCK}:[ \t]*(?<value>(?:\r?\n(?:\k<indent>[ \t].*|[ \t]*$))*)`,
  String.raw`^[ \t]*${BLOCK}\.(?<value>.*)`,
].map((block) => new RegExp(block, "dgm"));

/** Maps that name each secret after its owner, as Composer's `auth.json` does after its host. */
const SECRET_MAPS =
  /(?:"(?:[\w-]+-(?:oauth|token)|bearer)"|(?:passwords|tokens|secrets|api_keys)"?)\s*[:=]\s*\{(?<value>[^}]*)/dg;

const isPlain = (value: string) => /^(?:\d{1,5}|true|false)$/i.test(value) || isPlaceholder(value);

/** The settings of a credential file, or of a client's config, whose values are secrets. */
export function findSecretSettings(text: string, isClientConfig: boolean): Setting[] {
  const blocks = (isClientConfig ? BLOCKS : [SECRET_MAPS]).flatMap((block) =>
    [...text.matchAll(block)].map((match) => valueSpan(match, "")),
  );
  return settingsIn(text).flatMap((setting) => {
    const { name, value, start } = setting;
    const isInBlock = blocks.some((block) => start >= block.start && start < block.end);
    if (isInBlock && !isPlain(value)) return isClientConfig ? { ...setting, kind: CLIENT_SETTING } : setting;
    return isSecretSetting(name, value) ? setting : [];
  });
}

const URLS = /:\/\/(?<value>[^\s"'<>]{20,2000})/dg;
const URL_PART = /[/=](?<value>[\w-]{20,})/dg;

/** A webhook's URL, or a hosted server's, is its own password. An ID or a commit has only one case. */
export const findUrlTokens = (text: string): Span[] =>
  matchesOf(URLS, text)
    .flatMap(({ value, start }) => matchesOf(URL_PART, value, start))
    .filter(({ value }) => looksRandom(value) && /[a-z]/.test(value) && /[A-Z]/.test(value))
    .map(({ start, end }) => ({ start, end, kind: "token" }));

const MANIFEST = /(?<value>^(?!---).*(?:\r?\n(?!---).*)*)/dgm;
const MANIFEST_DATA = /^(?:data|stringData):[ \t]*(?<value>(?:\r?\n(?:[ \t].*|$))*)/dgm;
const MANIFEST_VALUE = /^[ \t]+(?=\S)(?!#)(?:[\w.-]+:(?: +|$))?["']?(?<value>.*?)["']?$/dgm;

/** The values of a Kubernetes Secret. */
export function findManifestValues(text: string): Span[] {
  // A text that starts with a rare letter is several times quicker to look for.
  if (!text.includes("Secret") || !text.includes("kind: Secret")) return [];
  return /^@@ /m.test(text) ? inDiff(text, manifestValues) : manifestValues(text);
}

/** What `find` finds in a diff's lines, less the mark that each starts with. */
function inDiff(diff: string, find: (text: string) => Span[]): Span[] {
  const bare = diff.replace(/(?<![^\n])[^\n]/g, "");
  const lineAt = (at: number) => bare.slice(0, at).split("\n").length;
  const marksUpTo = (line: number) => diff.split("\n", line).filter(Boolean).length;
  return find(bare).map((span) => {
    const shift = marksUpTo(lineAt(span.start));
    return { ...span, start: span.start + shift, end: span.end + shift };
  });
}

function manifestValues(text: string): Span[] {
  return matchesOf(MANIFEST, text)
    .filter(({ value }) => /^kind: Secret$/m.test(value))
    .flatMap(({ value, start }) => matchesOf(MANIFEST_DATA, value, start))
    .flatMap(({ value, start }) => matchesOf(MANIFEST_VALUE, value, start))
    .filter(({ value }) => !isPlain(value) && !value.startsWith("-----"));
}

/** Only the values of `env` and `headers`. */
export const findClientValues = (text: string): Setting[] =>
  findSecretSettings(text, true).filter(({ kind }) => kind === CLIENT_SETTING);
