import { isDistinctive, isPlaceholder, isSample, isSecretName, isSecretSetting, looksRandom } from "../judge.ts";
import { type Span, valueSpan } from "../spans.ts";

interface Rule {
  kind: string;
  /** Plain text that every match holds, and that is much quicker to look for. */
  needs?: string;
  pattern: RegExp;
  accepts?(value: string, name: string): boolean;
}

const isChosenPassword = (value: string) => /^(?=.*[a-z])(?=.*\d)[^\s\\]{8,}$/i.test(value);

/** With no quotes it could be a name in code, unless it is given to a variable of the environment or has a sign. */
const isBarePassword = (value: string, name: string) =>
  /passw/i.test(name) && isChosenPassword(value) && (/^[A-Z\d_]+$/.test(name) ? /^[^.]+$/ : /\w[!#@-]/).test(value);

const RULES: Rule[] = [
  {
    kind: "password",
    // The `name` is the user's. A port and a path, as in `host:80/@scope`, are no password.
    needs: "@",
    pattern: /:\/\/(?<name>[^\s:/"'`<>]{0,100}):(?!\d*[/,])(?<value>[^\s"'`<>\\]{1,200})@(?=[\w[${%/-])/dg,
    accepts: (value, name) => value !== name && !/:\/\/|[/?].*@|@.*\..*,/.test(value),
  },
  { kind: "token", needs: "@", pattern: /:\/\/(?<value>[\w.~%-]{20,300})(?::[\w-]{0,20})?@/dg, accepts: looksRandom },
  { kind: "password", needs: "jdbc:oracle", pattern: /jdbc:oracle:\w+:\w+\/(?<value>[^\s"'`@]{1,100})@/dg },
  // Go's MySQL driver.
  { kind: "password", needs: "@", pattern: /@(?:tcp|unix)\((?<=\w:(?<value>[^\s:"'`]{1,100})@\w+\()/dg },
  {
    kind: "password hash",
    needs: "$",
    pattern:
      /(?<value>\$(?:2[abxy]?\$\d\d|argon2(?:id|i|d)|scrypt|pbkdf2[\w-]{0,10}|apr1|g?y|[1567]|[PH](?=\$[\w./]{31}))\$(?:[\w./+=,-]{1,100}\$){0,4}[\w./+=-]{22,200})/dg,
  },
  {
    kind: "password hash",
    needs: "$",
    pattern:
      /\$(?<=(?=(?<value>[\w:-]+\$[\w$./+=:]{30,300}))(?:SCRAM-SHA-256|pbkdf2_sha\d{1,3}|(?:pbkdf2:sha\d{1,3}|scrypt)[:\d]{2,20})\$)/dg,
  },
  { kind: "password hash", needs: "SHA", pattern: /(?<value>\{S?SHA\d{0,3}\}[A-Za-z\d+/]{26,200}={0,2})/dg },
  // PostgreSQL's older hash, and MySQL's.
  { kind: "password hash", needs: "md5", pattern: /\b(?<value>md5[a-f\d]{32})\b/dg },
  { kind: "password hash", needs: "*", pattern: /(?<value>\*[A-F\d]{40})(?![\w*])/dg },
  {
    // In base64, as a kubeconfig keeps it.
    kind: "private key",
    needs: "LS0tLS1CRUdJTi",
    pattern: /(?<value>LS0tLS1CRUdJTi[A-Za-z\d+/]{100,}={0,2})/dg,
    accepts: (value) => Buffer.from(value.slice(0, 80), "base64").includes("PRIVATE KEY"),
  },
  // The private parts of a JSON Web Key.
  {
    kind: "private key",
    needs: '"',
    pattern: /"(?:d[pq]?|p|qi?)": ?"(?<value>[\w-]{43,1400})"/dg,
    accepts: looksRandom,
  },
];

/** These know a secret by the name before it, and are tried only around such a name. */
const NAMED_RULES: Rule[] = [
  {
    // A literal in code, JSON or YAML.
    kind: "credential",
    pattern:
      /(?<![\w.-])(?<name>[\w.-]{3,80})["'\]]{0,2}(?:: ?\w{1,10})?[ \t]{0,40}(?::=|=>|[:=])[ \t]{0,40}(?<quote>\\?["'`])(?<value>[^\s"'`\\]{8,500})\k<quote>/dg,
    accepts: (value, name) =>
      CREDENTIAL_NAME.test(name) &&
      isSecretSetting(name, value) &&
      isSecretName(name) &&
      (looksRandom(value) || (/passw/i.test(name) && isChosenPassword(value))),
  },
  {
    // A line of `env`, or of an old `.env` that git prints.
    kind: "credential",
    pattern: /(?<![\w$])(?<name>[A-Z][A-Z\d_]{2,80})=(?<quote>["']?)(?<value>[^\s"'`\\]{6,500})\k<quote>(?=\s|$)/dg,
    accepts: (value, name) =>
      isSecretName(name) && isSecretSetting(name, value) && isDistinctive(value) && !/[(;]|,$|^[A-Z_]+\W?$/.test(value),
  },
  {
    kind: "password",
    pattern: /(?:[;?&] ?|(?:user|host|dbname|port)=\S{1,100} )(?:password|pwd)=(?<value>[^\s;&"'`\\]{4,200})/dgi,
    accepts: (value) => isDistinctive(value) && !/[()]/.test(value),
  },
  {
    // A value with no quotes: in YAML, an INI file, a query or a connection string.
    kind: "credential",
    pattern: /(?<![\w.-])(?<name>[\w.-]{3,80})(?: = |=|: )(?<value>[\w+/.~!%@#^*-]{8,500}={0,2})(?=[\s;&"']|$)/dg,
    accepts: (value, name) =>
      CREDENTIAL_NAME.test(name) &&
      isSecretName(name) &&
      isSecretSetting(name, value) &&
      (looksRandom(value) || isBarePassword(value, name)),
  },
  // A signed URL.
  { kind: "token", pattern: /[?&](?:sig|X-Amz-Signature|X-Goog-Signature)=(?<value>[\w%+/=-]{40,600})/dg },
  { kind: "token", pattern: /\b(?:Bearer|Basic|token) (?<value>[\w+/.~-]{16,2000}={0,2})/dg, accepts: looksRandom },
];

const CREDENTIAL_NAME = /secret|token|passw|pwd|(?:api|access|account|private|signing|encryption|license)[_.-]?key/i;
/** A name that is given a value, or an HTTP scheme before its token. */
const CUE =
  /(?:secret|token|pass|pwd|key|[?&-]sig)[\w.-]{0,40}["'\]]{0,2}(?:: ?\w{1,10})?[ \t]{0,40}[:=]{1,2}>?[ \t]{0,40}\\?["'`]?[^\s"'`]{6}|(?:bearer|basic|token) [\w+/.~-]{16}/gi;
const BEFORE_CUE = 200;
const AFTER_CUE = 2100;

function applied(rules: Rule[], text: string, isMadeUp: (value: string) => boolean, offset = 0): Span[] {
  const spans: Span[] = [];
  for (const { kind, needs = "", pattern, accepts } of rules) {
    if (!text.includes(needs)) continue;
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      const { name = "", value = "" } = match.groups ?? {};
      if (isMadeUp(value) || accepts?.(value, name) === false) continue;
      const { start, end } = valueSpan(match, kind);
      spans.push({ start: start + offset, end: end + offset, kind });
    }
  }
  return spans;
}

/** Passwords in URLs, password hashes, and values that are given to a secret's name. */
export const findPasswords = (text: string): Span[] => find(text, isSample);

/** For a file of credentials, where a weak password is a password still. */
export const findEvenWeakPasswords = (text: string): Span[] => find(text, isPlaceholder);

function find(text: string, isMadeUp: (value: string) => boolean): Span[] {
  const spans = applied(RULES, text, isMadeUp);
  let covered = 0;
  for (const { index } of text.matchAll(CUE)) {
    if (index < covered) continue;
    const from = Math.max(index - BEFORE_CUE, 0);
    const lineStart = from + text.slice(from, index).lastIndexOf("\n") + 1;
    const lineLength = text.slice(index, index + 2 * AFTER_CUE).indexOf("\n");
    covered = index + (lineLength < 0 ? AFTER_CUE : lineLength);
    const line = text.slice(lineStart, lineLength < 0 ? covered + AFTER_CUE : covered);
    spans.push(...applied(NAMED_RULES, line, isMadeUp, lineStart));
  }
  return spans;
}
