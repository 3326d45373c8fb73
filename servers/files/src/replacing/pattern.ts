import { messageOf, plural, ToolError } from "@toolroll/core";
import { takesNewline, tokensOf, translated, wordClass } from "./dialect.ts";

export interface PatternQuery {
  pattern: string;
  replacement: string;
  literal?: boolean;
  word?: boolean;
  ignore_case?: boolean;
  multiline?: boolean;
}

const GROUP_USE = /\$(?:\$|&|(\d+)|\{(\w+)\}|<(\w+)>|([A-Za-z_]\w*))/g;

/** sed and editors take these for a line break or a tab. After a quote, they are likely meant for the program. */
const BARE_ESCAPE = /^[^"'`]*(\\[nt])/;

/** The longest run of letters and digits that every match holds. */
function requiredText(tokens: string[]): string {
  let [depth, text] = [0, ""];
  for (const [at, token] of tokens.entries()) {
    if (token === "|" && depth === 0) return "";
    depth += Number(token.startsWith("(")) - Number(token === ")");
    const mayRepeat = /^[*+?{]/.test(tokens[at + 1] ?? "");
    text += depth === 0 && !mayRepeat && /^\w$/.test(token) ? token : " ";
  }
  return text.split(" ").reduce((longest, run) => (run.length > longest.length ? run : longest));
}

/** What one `use` of a `$` stands for. One that names no group stays text, as in `$HOME`. */
function groupOf(match: RegExpExecArray, use: string, name?: string): string {
  if (!name) return use === "$$" ? "$" : match[0];
  if (/^\d+$/.test(name)) return match[Number(name)] ?? "";
  return match.groups && name in match.groups ? (match.groups[name] ?? "") : use;
}

/** What to find, and what to put in its place. */
export class Pattern {
  /** It matches one text only, so a changed line shows what it was. */
  readonly isPlain: boolean;
  private readonly regexes: { ascii: RegExp; any: RegExp };
  private readonly required: string | RegExp;

  /** Throws a `SyntaxError` for a pattern that is no regex. */
  private constructor(
    private readonly query: PatternQuery,
    private readonly whyLiteral?: string,
  ) {
    const { pattern, literal, word, multiline = false } = query;
    const written = literal ? pattern.replace(/[\\.+*?()|[\]{}^$]/g, "\\$&") : pattern;
    const [lead = "", flags = ""] = /^\(\?([imsu]+)\)/.exec(written) ?? [];
    const tokens = tokensOf(written.slice(lead.length));
    const ignoresCase = query.ignore_case || flags.includes("i");
    const spansLines = multiline || tokens.some(takesNewline);
    function compile(isAscii: boolean): RegExp {
      const dialect = { spansLines, dotAll: multiline || (spansLines && flags.includes("s")), isAscii };
      const source = new RegExp(translated(tokens, dialect), "v").source;
      const letter = wordClass(dialect);
      return new RegExp(word ? `(?<!${letter})(?:${source})(?!${letter})` : source, ignoresCase ? "giv" : "gv");
    }
    this.regexes = { ascii: compile(true), any: compile(false) };
    this.required = ignoresCase ? new RegExp(requiredText(tokens), "i") : requiredText(tokens);
    this.isPlain = tokens.every((token) => /^([^.|*+?{[(\\]|\\[\Wb])$/u.test(token));
    if (!literal) this.refuseUnknownGroups();
  }

  /** Like search_code, it takes a pattern that is no regex for plain text, and says so. */
  static of(query: PatternQuery): Pattern {
    try {
      return new Pattern(query);
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      const reason = messageOf(error).replace(/^.*: /s, "").toLowerCase();
      if (/\$[\d{]/.test(query.replacement))
        throw new ToolError(`pattern is not a valid regex: ${reason}.`, "Mend it, or set literal=true.");
      return new Pattern({ ...query, literal: true }, reason);
    }
  }

  /** What may not have been meant as it was taken. */
  get notes(): string[] {
    const { literal, replacement } = this.query;
    const [, written] = (!literal && BARE_ESCAPE.exec(replacement)) || [];
    return [
      this.whyLiteral && `[taken as literal text, since it is not a valid regex: ${this.whyLiteral}]`,
      written && `[${written} in replacement is written as two characters; for a line break or tab, send a real one]`,
    ].flatMap((note) => note || []);
  }

  /** False if text with these bytes, in any encoding that extends ASCII, cannot match. */
  mayMatch(bytes: Buffer): boolean {
    return typeof this.required === "string"
      ? bytes.includes(this.required)
      : this.required.test(bytes.toString("latin1"));
  }

  *matchesIn(text: string): Generator<RegExpExecArray> {
    const isAscii = Buffer.byteLength(text) === text.length;
    let lastEnd = -1;
    for (const match of text.matchAll(isAscii ? this.regexes.ascii : this.regexes.any)) {
      const { index, 0: found } = match;
      // No line starts after the last newline, nor inside a CRLF.
      const isBetweenLines =
        index === text.length ? (text.at(-1) ?? "\n") === "\n" : text.startsWith("\r\n", index - 1);
      if (found || (index !== lastEnd && !(isBetweenLines && (index > 0 || text === "")))) yield match;
      lastEnd = index + found.length;
    }
  }

  /** New lines end in `newline`. There is none if its groups alone would be longer than `room`. */
  replacementFor(match: RegExpExecArray, newline: string, room: number): string | undefined {
    const { literal, replacement: given } = this.query;
    const replacement = newline === "\n" ? given : given.replace(/\r?\n/g, newline);
    if (literal || !replacement.includes("$")) return replacement;
    let left = room;
    const filled = replacement.replace(GROUP_USE, (use, ...names: string[]) => {
      const value = groupOf(match, use, names.slice(0, 4).find(Boolean));
      left -= value.length;
      return left < 0 ? "" : value;
    });
    return left < 0 ? undefined : filled;
  }

  private refuseUnknownGroups(): void {
    const { replacement } = this.query;
    const count = (new RegExp(`${this.regexes.ascii.source}|`, "v").exec("")?.length ?? 1) - 1;
    const uses = [...replacement.matchAll(GROUP_USE)];
    const unknown = uses.find(([, bare, braced]) => Number(bare ?? braced) > count);
    if (unknown) {
      throw new ToolError(
        `replacement uses ${unknown[0]}, but pattern has ${plural(count, "group")}.`,
        "Write $$ for a dollar sign.",
      );
    }
    if (count > 0 && uses.length === 0 && /\\[1-9]/.test(replacement)) {
      throw new ToolError(
        "Write $1 for a group in replacement, not \\1.",
        "If \\1 is meant as text, make each group (?:…).",
      );
    }
  }
}
