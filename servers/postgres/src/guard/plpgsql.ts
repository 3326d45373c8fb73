import type { ScanToken } from "libpg-query";
import type { Reference } from "./references.ts";
import { Refusal } from "./refusal.ts";

const words = (list: string) => new Set(list.split(" "));

/** How a statement that only reads can start, unless it is an assignment. */
const READS = words(
  "assert begin call case close continue declare else elseif elsif end exception execute exit fetch for foreach get " +
    "if loop move null open perform raise return select show table values when while with ( ;",
);
/** Settings that only tune a query. Others, such as role and search_path, change what its names mean. */
const TUNES = /^set (local )?(work_mem|jit|timezone|enable_\w+|\w+_cost|plan_cache_mode|hnsw|ivfflat|pg_trgm) /;
const ASSIGNS = words(":= = . [");
/** These are whole in themselves: the next word starts a statement. */
const OPENERS = words("begin else exception loop");
/** Statements that hold others, and the word after which those start. */
const HEADS = new Map([
  ...["if", "elsif", "elseif", "when", "case"].map((word): [string, string] => [word, "then"]),
  ...["for", "foreach", "while"].map((word): [string, string] => [word, "loop"]),
  ["<<", ">>"],
]);
const AFTER_COMMAND = words("; into using loop");

const isName = (text = "") => /^["\p{L}_]/u.test(text) && !text.endsWith("'");
const fold = (text: string) => text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
const nameOf = (text: string) => (text.startsWith('"') ? text.slice(1, -1).replaceAll('""', '"') : text).slice(0, 63);

function checkStatements(texts: string[]): void {
  let declaring = false;
  for (let at = 0; at < texts.length; at++) {
    const word = texts[at] ?? "";
    if (word === "declare" || word === "begin") declaring = word === "declare";
    if (word === "declare" || OPENERS.has(word)) continue;
    const reads = READS.has(word) || ASSIGNS.has(texts[at + 1] ?? "") || TUNES.test(texts.slice(at, at + 4).join(" "));
    if (!declaring && !reads && word !== "<<" && word !== "#") {
      throw new Refusal(`${word.toUpperCase()} does more than read`);
    }
    if (word === "#") {
      at += 2;
      continue;
    }
    const end = (!declaring && HEADS.get(word)) || ";";
    // A CASE expression has THENs of its own, which PL/pgSQL wants in parentheses.
    for (let depth = 0; at < texts.length && texts[at] !== ";" && (texts[at] !== end || depth > 0); ) {
      at++;
      depth += Number(texts[at] === "(") - Number(texts[at] === ")");
    }
  }
}

/** The index of the parenthesis that closes the one at `open`. */
function closing(texts: string[], open: number): number {
  let at = open;
  for (let depth = 1; depth > 0 && at < texts.length; depth += Number(texts[at] === "(") - Number(texts[at] === ")"))
    at++;
  return at;
}

/**
 * What a PL/pgSQL body may reach, from its tokens: the library's PL/pgSQL parser has no catalog, and so fails on
 * ordinary code with row or enum variables. Every name counts as a relation and a type, and as a call where it could
 * be one. `commands` are the constants that it EXECUTEs, and `calls` the text of its calls of `runners`.
 */
export function readPlpgsql(
  tokens: ScanToken[],
  isRunner: (name: string) => boolean,
): { references: Reference[]; commands: string[]; calls: string[] } {
  const texts = tokens.map(({ text }) => (/["'$]$/.test(text) ? text : fold(text)));
  checkStatements(texts);
  const found: ReturnType<typeof readPlpgsql> = { references: [], commands: [], calls: [] };
  // What may be a function in FROM, or its alias, and so a plain value rather than a row.
  const values = new Set(
    texts.filter((_, at) => texts[at + 1] === "(" || texts[at - (texts[at - 1] === "as" ? 2 : 1)] === ")").map(nameOf),
  );
  for (const [at, text] of texts.entries()) {
    const [before, next = ""] = [texts[at - 1], texts[at + 1]];
    if (/^u&"/i.test(text)) throw new Refusal("a name is written in Unicode escapes");
    if (text === "create") throw new Refusal("CREATE does more than read");
    if (text === "execute" && before !== "." && before !== "as") {
      if (tokens[at + 1]?.tokenName !== "SCONST" || !AFTER_COMMAND.has(texts[at + 2] ?? "")) {
        throw new Refusal("EXECUTE runs SQL that is built as it goes, which cannot be checked");
      }
      found.commands.push(next);
    }
    if (!isName(text)) {
      found.references.push({ kind: "operator", name: text });
      continue;
    }
    const name = nameOf(text);
    const schema = before === "." ? nameOf(texts[at - 2] ?? "") : undefined;
    found.references.push({ kind: "relation", schema, name }, { kind: "type", name });
    if (next === "(" && isRunner(name)) found.calls.push(texts.slice(at, closing(texts, at + 1) + 1).join(" "));
    else if (next === "(") found.references.push({ kind: "function", schema, name });
    else if (schema)
      found.references.push({
        kind: "function",
        name,
        args: [{ A_Star: {} }],
        onRow: isName(texts[at - 2]) && !values.has(schema),
      });
  }
  return found;
}
