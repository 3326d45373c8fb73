import { isRecord } from "@toolroll/core";
// The package's main file loads its parts in a way that no bundler can follow.
import { createScanner, getNodeValue, type Node, parseTree, printParseErrorCode } from "jsonc-parser/lib/esm/main.js";
import { type Fields, type Format, lineEndOf, Malformed } from "./format.ts";

const LENIENT = { allowTrailingComma: true, allowEmptyContent: true };

const endOf = (node: Node) => node.offset + node.length;
const lineOf = (text: string, offset: number) => text.slice(0, offset).split("\n").length;
const lineStart = (text: string, offset: number) => text.lastIndexOf("\n", offset - 1) + 1;
const indentAt = (text: string, offset: number) => /^[ \t]*/.exec(text.slice(lineStart(text, offset)))?.[0] ?? "";
const splice = (text: string, start: number, end: number, put = "") => text.slice(0, start) + put + text.slice(end);

/** Of two properties with one name, clients read the last. */
const propertyOf = (object: Node | undefined, name: string) =>
  object?.children?.findLast(({ children }) => children?.[0]?.value === name);

/** The comments and commas in a stretch of the text that starts between tokens. */
function scan(text: string, start: number, end: number): { comments: string[]; commas: number[] } {
  const found: ReturnType<typeof scan> = { comments: [], commas: [] };
  const scanner = createScanner(text);
  scanner.setPosition(start);
  while (scanner.getPosition() < end) {
    scanner.scan();
    const token = text.slice(scanner.getTokenOffset(), scanner.getPosition());
    if (token === ",") found.commas.push(scanner.getTokenOffset());
    if (token.startsWith("/")) found.comments.push(token);
  }
  return found;
}

/** The comma that follows an object's property, if one does. */
function commaAfter(text: string, object: Node, property: Node): number | undefined {
  const next = object.children?.find(({ offset }) => offset > property.offset);
  return scan(text, endOf(property), next?.offset ?? endOf(object)).commas[0];
}

const indentStep = (text: string) => /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";

const propertyLines = (text: string, name: string, value: Fields) =>
  `${JSON.stringify(name)}: ${JSON.stringify(value, null, indentStep(text))}`.split("\n");

function append(text: string, object: Node, name: string, value: Fields): string {
  const outer = lineEndOf(text) + indentAt(text, object.offset);
  const last = object.children?.at(-1);
  const hasTrailingComma = last !== undefined && commaAfter(text, object, last) !== undefined;
  const lines = propertyLines(text, name, value).map((line) => outer + indentStep(text) + line);
  const close = endOf(object) - 1;
  const added = `${lines.join("")}${hasTrailingComma ? "," : ""}${outer}`;
  const longer = splice(text, text.slice(0, close).trimEnd().length, close, added);
  return last && !hasTrailingComma ? splice(longer, endOf(last), endOf(last), ",") : longer;
}

/** Puts the comments that were inside a property, and then `lines`, in its place. */
function replace(text: string, property: Node, lines: string[]): string {
  const { comments } = scan(text, property.offset, endOf(property));
  const put = [...comments, ...lines].join(lineEndOf(text) + indentAt(text, property.offset));
  return splice(text, property.offset, endOf(property), put);
}

function remove(text: string, object: Node, property: Node): string {
  const after = commaAfter(text, object, property);
  const previous = object.children?.findLast(({ offset }) => offset < property.offset);
  const before = after === undefined && previous ? commaAfter(text, object, previous) : undefined;
  const emptied = replace(after === undefined ? text : splice(text, after, after + 1), property, [""]);
  const start = lineStart(text, property.offset);
  const tidy = emptied.slice(0, start) + emptied.slice(start).replace(/^[ \t]*\r?\n/, "");
  return before === undefined ? tidy : splice(tidy, before, before + 1);
}

/** A config that its client writes has no comments, and can be megabytes: this reads it ten times as fast as a tree. */
function plainJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** JSON as editors take it: with comments and trailing commas. */
export const jsonFormat: Format = {
  parse(text, key) {
    const plain = plainJson(text);
    if (isRecord(plain) && (plain[key] === undefined || isRecord(plain[key]))) return plain;
    const errors: Parameters<typeof parseTree>[1] = [];
    const root = parseTree(text, errors, LENIENT);
    const [error] = errors;
    if (error) {
      const problem = printParseErrorCode(error.error).replace(/\B[A-Z]/g, " $&");
      throw new Malformed(lineOf(text, error.offset), problem.toLowerCase());
    }
    for (const node of [root, propertyOf(root, key)?.children?.[1]]) {
      if (node && node.type !== "object")
        throw new Malformed(lineOf(text, node.offset), `expected an object, and found ${node.type}`);
    }
    return root ? structuredClone(getNodeValue(root)) : {};
  },

  withEntry(text, key, name, entry) {
    const root = parseTree(text, [], LENIENT);
    if (!root)
      return jsonFormat.withEntry(`${text}${lineEndOf(text)}{}${lineEndOf(text)}`.trimStart(), key, name, entry);
    const servers = propertyOf(root, key)?.children?.[1];
    const present = propertyOf(servers, name);
    if (servers && present)
      return entry ? replace(text, present, propertyLines(text, name, entry)) : remove(text, servers, present);
    if (!entry) return text;
    return servers ? append(text, servers, name, entry) : append(text, root, key, { [name]: entry });
  },
};
