import { parse, parseDocument, patch, stringify } from "@decimalturn/toml-patch";
import { isRecord, messageOf } from "@toolroll/core";
import { type Format, lineEndOf, Malformed } from "./format.ts";

/** A table's header or an assignment: the full path of its key, and the lines that it covers. */
interface Statement {
  path: string[];
  isHeader: boolean;
  first: number;
  last: number;
}

type Block = ReturnType<typeof parseDocument>["cst"][number];

function statementsOf(blocks: Block[], table: string[] = []): Statement[] {
  return blocks.flatMap((block) => {
    if ("raw" in block) return [];
    const first = block.loc.start.line;
    if ("equals" in block)
      return [{ path: [...table, ...block.key.value], isHeader: false, first, last: block.loc.end.line }];
    const path = block.key.item.value;
    return [{ path, isHeader: true, first, last: first }, ...statementsOf(block.items, path)];
  });
}

/** Each comment by its line, wherever in the tree it hangs. */
function commentsOf(node: unknown): [number, string][] {
  if (Array.isArray(node)) return node.flatMap(commentsOf);
  if (!isRecord(node)) return [];
  if (node.type === "Comment") return [[Object(node.loc).start.line, String(node.raw)]];
  return [node.items, node.item, node.value].flatMap(commentsOf);
}

const linesOf = (text: string) => text.split(/(?<=\n)/);

const offsetOf = (text: string, { line, column }: Block["loc"]["start"]) =>
  linesOf(text)
    .slice(0, line - 1)
    .join("").length + column;

export const tomlFormat: Format = {
  parse(text, key) {
    let document: Record<string, unknown>;
    try {
      document = structuredClone(parse(text));
    } catch (error) {
      // The message's earlier lines quote the file, which may hold secrets.
      throw new Malformed(Number(Object(error).line ?? 1), messageOf(error).split("\n").at(-1) ?? "");
    }
    if (document[key] === undefined || isRecord(document[key])) return document;
    const statement = statementsOf(parseDocument(text).cst).find(({ path }) => path[0] === key);
    throw new Malformed(statement?.first ?? 1, `expected ${key} to be a table`);
  },

  withEntry(text, key, name, entry) {
    const { cst } = parseDocument(text);
    const inline = cst.find((block) => "equals" in block && block.key.value.join(".") === key);
    if (inline) {
      // No header may extend `key = { … }`. Patching that assignment alone keeps the comments around it.
      const [start, end] = [offsetOf(text, inline.loc.start), offsetOf(text, inline.loc.end)];
      const assignment = parse(text.slice(start, end));
      if (entry) assignment[key][name] = entry;
      else delete assignment[key][name];
      return text.slice(0, start) + patch(text.slice(start, end), assignment).trimEnd() + text.slice(end);
    }

    const end = lineEndOf(text);
    const body = entry && stringify(entry, { inlineTableStart: 0, bracketSpacing: false, trailingNewline: 1 });
    const table = body ? `[${key}.${name}]\n${body}`.replaceAll("\n", end) : "";
    const old = statementsOf(cst).filter(({ path }) => path[0] === key && path[1] === name);
    const header = old.find(({ isHeader }) => isHeader);
    const comments = new Map(commentsOf(cst));
    const kept = linesOf(text).map((line, index) => {
      const number = index + 1;
      if (!old.some(({ first, last }) => first <= number && number <= last)) return line;
      return (comments.has(number) ? comments.get(number) + end : "") + (number === header?.first ? table : "");
    });
    const rest = kept.join("");
    if (header && !entry && old.at(-1)?.last === kept.length) return rest.replace(/(?<=^|\n)\r?\n$/, "");
    if (header || !entry) return rest;
    return rest === "" ? table : `${rest}${rest.endsWith("\n") ? "" : end}${end}${table}`;
  },
};
