// A glob is matched by carrying forward the set of places where the text could be, and not as a regular expression,
// which backtracks: `*a*a*a*a*a*a*a*a*a*b` would then freeze the process.
import { ToolError } from "../../runtime/tool-error.ts";

/** From the places where a part of a glob may start, the places where it may end. Both are sorted. */
type Step = (text: string, starts: number[]) => number[];

const MAX_NESTING = 8;
const CLASS = /\[([!^]?)(\]?(?:\[:\w+:\]|\\.|[^\]\\/])*)\]/sy;
const NAMED_CLASSES: Record<string, string> = {
  alnum: "a-zA-Z0-9",
  alpha: "a-zA-Z",
  digit: "0-9",
  lower: "a-z",
  upper: "A-Z",
  space: "\\s",
  xdigit: "0-9a-fA-F",
};

const merged = (lists: number[][]) => [...new Set(lists.flat())].sort((a, b) => a - b);

const literal =
  (wanted: string): Step =>
  (text, starts) =>
    starts.filter((at) => text.startsWith(wanted, at)).map((at) => at + wanted.length);

/** One character that a sticky `pattern` takes. */
const character =
  (pattern: RegExp): Step =>
  (text, starts) =>
    starts.flatMap((at) => {
      pattern.lastIndex = at;
      return pattern.test(text) ? pattern.lastIndex : [];
    });

const star: Step = (text, starts) => {
  const ends: number[] = [];
  for (let at of starts) {
    if (at <= (ends.at(-1) ?? -1)) continue;
    do ends.push(at);
    while (at < text.length && text[at++] !== "/");
  }
  return ends;
};

const anything: Step = (text, [first = text.length + 1]) =>
  Array.from({ length: text.length + 1 - first }, (_, index) => first + index);

const folders: Step = (text, starts) => {
  const ends: number[] = [];
  for (let at = text.indexOf("/", starts[0]); at >= 0; at = text.indexOf("/", at + 1)) ends.push(at + 1);
  return starts.length === 1 ? [...starts, ...ends] : merged([starts, ends]);
};

const inOrder =
  (steps: Step[]): Step =>
  (text, starts) =>
    steps.reduce((places, step) => (places.length > 0 ? step(text, places) : places), starts);

const anyOf =
  (steps: Step[]): Step =>
  (text, starts) =>
    merged(steps.map((step) => step(text, starts)));

const repeated =
  (step: Step): Step =>
  (text, starts) => {
    const reached = new Set(starts);
    for (const at of reached) for (const end of step(text, [at])) reached.add(end);
    return merged([[...reached]]);
  };

/** The shell's `@(a|b)` and its kin. */
const GROUPS: Record<string, (inner: Step) => Step> = {
  "@": (inner) => inner,
  "?": (inner) => anyOf([literal(""), inner]),
  "*": repeated,
  "+": (inner) => inOrder([inner, repeated(inner)]),
  "!": (inner) => (text, starts) =>
    merged(
      starts.map((at) => {
        const taken = new Set(inner(text, [at]));
        return star(text, [at]).filter((end) => !taken.has(end));
      }),
    ),
};

/** The index of the brace that closes the one at `from`, and the parts between its own commas. */
function braces(glob: string, from: number): { end: number; parts: string[] } | undefined {
  const parts: string[] = [];
  for (let at = from, depth = 0, start = from + 1; at < glob.length; at++) {
    if (glob[at] === "\\") at++;
    else if (glob[at] === "{") depth++;
    else if (glob[at] === "}" && --depth === 0) return { end: at, parts: [...parts, glob.slice(start, at)] };
    else if (glob[at] === "," && depth === 1) {
      parts.push(glob.slice(start, at));
      start = at + 1;
    }
  }
  return undefined;
}

/** `{1..12}`, `{01..12}` or `{a..f}`. */
function range(body: string): Step | undefined {
  if (/^[a-z]\.\.[a-z]$/i.test(body)) return classOf("", body.replace("..", "-"));
  const [, low, high] = /^(\d+)\.\.(\d+)$/.exec(body) ?? [];
  if (!low || !high) return undefined;
  const [least, most] = [Math.min(+low, +high), Math.max(+low, +high)];
  const width = low.startsWith("0") ? low.length : 0;
  const isMember = (digits: string) =>
    +digits >= least && +digits <= most && String(Math.trunc(+digits)).padStart(width, "0") === digits;
  const lengths = Array.from({ length: Math.max(low.length, high.length) }, (_, index) => index + 1);
  return (text, starts) =>
    merged(starts.map((at) => lengths.map((length) => at + length).filter((end) => isMember(text.slice(at, end)))));
}

function classOf(negation: string, body: string): Step | undefined {
  const members = body.replace(/\[:(\w+):\]|\\(.)|[[\]^]/gs, (all, name, escaped = all) =>
    name ? (NAMED_CLASSES[name] ?? "\\p{}") : `\\u{${escaped.codePointAt(0).toString(16)}}`,
  );
  try {
    return character(new RegExp(`(?!/)[${negation && "^"}${members}]`, "uy"));
  } catch {
    return undefined;
  }
}

interface Parsing {
  /** Called for a bracket that is not what it seems to be. It then stands for itself. */
  onStray(problem: string): void;
  depth: number;
}

/** The wildcard or group at `at`, and its length. Brackets also match themselves, as in a route called `[id]`. */
function special(glob: string, at: number, parsing: Parsing): [Step, number] | undefined {
  const rest = glob.slice(at);
  const inner = (parts: string[]) => parts.map((part) => parse(part, { ...parsing, depth: parsing.depth + 1 }));
  // Web frameworks name folders `(group)` and `@(modal)`, so only a bar makes a group.
  const [group, kind = "", body = ""] = /^([@?*+!])\(([^()|]*\|[^()]*)\)/.exec(rest) ?? [];
  const build = GROUPS[kind];
  if (group && build) return [build(anyOf(inner(body.split("|")))), group.length];
  const [globstar] = (at === 0 || glob[at - 1] === "/" ? /^\*\*+(\/|$)/.exec(rest) : null) ?? [];
  if (globstar) return [globstar.endsWith("/") ? folders : anything, globstar.length];
  if (rest[0] === "*") return [star, 1];
  if (rest[0] === "?") return [character(/[^/]/uy), 1];
  if (rest[0] === "[") {
    CLASS.lastIndex = at;
    const [whole, negation = "", members = ""] = CLASS.exec(glob) ?? [];
    const step = members ? classOf(negation, members) : undefined;
    if (whole && step) return [anyOf([step, literal(whole)]), whole.length];
    parsing.onStray("a [ starts no valid set of characters");
  }
  if (rest[0] === "{") {
    const { end = 0, parts } = braces(glob, at) ?? {};
    const whole = glob.slice(at, end + 1);
    const trimmed = parts?.flatMap((part) => [...new Set([part, part.trim()])]);
    if (trimmed) return [anyOf([range(whole.slice(1, -1)) ?? anyOf(inner(trimmed)), literal(whole)]), whole.length];
    parsing.onStray("a { is never closed");
  }
  if (rest[0] === "}") parsing.onStray("a } was never opened");
  return undefined;
}

function parse(glob: string, parsing: Parsing): Step {
  if (parsing.depth > MAX_NESTING) throw new ToolError(`A glob cannot nest more than ${MAX_NESTING} deep.`);
  const steps: Step[] = [];
  let plain = "";
  for (let at = 0; at < glob.length; ) {
    const [step, length = 1] = special(glob, at, parsing) ?? [];
    if (step) {
      steps.push(...(plain ? [literal(plain)] : []), step);
      plain = "";
    } else plain += glob[at] === "\\" ? (glob[++at] ?? "\\") : glob[at];
    at += length;
  }
  return inOrder(plain ? [...steps, literal(plain)] : steps);
}

/** A text that, as a glob, matches only itself. */
export const escapeGlob = (text: string): string => text.replace(/[\\*?[\]{}()|!]/g, "\\$&");

/** A test of whole `/`-separated paths. `onStray` may throw, to refuse a glob with a stray bracket. */
export function compileGlob(glob: string, onStray: Parsing["onStray"] = () => {}): (path: string) => boolean {
  const step = parse(glob, { onStray, depth: 0 });
  // Most paths fail on their last characters, which is the cheapest test.
  const [ending = ""] = /[\w.-]{0,20}$/.exec(glob) ?? [];
  return (path) => path.endsWith(ending) && step(path, [0]).at(-1) === path.length;
}
