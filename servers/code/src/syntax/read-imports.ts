import type { Node } from "web-tree-sitter";
import type { Language, Source } from "../languages/language.ts";
import type { Parse } from "./engine.ts";
import type { Facts, Import, ImportStatement } from "./facts.ts";
import { occurrencesOf, type Span } from "./words.ts";

function importsUnder(root: Node, source: Source, language: Language, end: number) {
  const imports: Import[] = [];
  const statements: ImportStatement[] = [];
  const spans: Span[] = [];
  const lastRow = source.text.slice(0, end).split("\n").length;
  const types = Object.keys(language.imports);
  for (const node of root.descendantsOfType(types, undefined, { row: lastRow, column: 0 })) {
    const { edges = [], statement } = language.imports[node.type]?.(node, source) ?? {};
    const line = node.startPosition.row + 1;
    for (const edge of edges) imports.push({ ...edge, line });
    if (!statement || node.hasError) continue;
    statements.push({ ...statement, line });
    spans.push({ start: node.startIndex, end: node.endIndex });
  }
  return { imports, statements, spans };
}

/** A file's imports. Only the text up to the last of them is parsed, unless that stops in mid-statement. */
export function readImports(parse: Parse, source: Source, language: Language): Import[] {
  const end = language.importsEnd(source.text);
  if (end === 0) return [];
  const read = (root: Node) => importsUnder(root, source, language, end).imports;
  const isWhole = end === source.text.length;
  return (
    parse(source.text.slice(0, end), (root) => (root.hasError && !isWhole ? undefined : read(root))) ??
    parse(source.text, read)
  );
}

/** A file's imports, and which of their bindings it uses. */
export function judgeImports(
  root: Node,
  source: Source,
  language: Language,
): Pick<Facts, "imports" | "importStatements"> {
  const { imports, statements, spans } = importsUnder(root, source, language, language.importsEnd(source.text));
  const isNamed = (name: string) => {
    for (const at of occurrencesOf(name, source.text)) {
      if (spans.some(({ start, end }) => start <= at && at < end)) continue;
      const token = root.descendantForIndex(at, at + name.length);
      // Where the grammar lost its way, a token's type proves nothing.
      if (!token || root.hasError || language.isUse?.(token, name)) return true;
    }
    return false;
  };
  const bindings = statements.flatMap((statement) => statement.bindings);
  for (const binding of bindings) binding.used ||= isNamed(binding.local);
  for (const binding of bindings) binding.used ||= language.isImplied?.(binding, statements, root);

  const keys = statements.flatMap(({ group, merges, bindings }) =>
    merges ? group : bindings.map(({ text }) => `${group} ${text}`),
  );
  const isClean = bindings.every(({ used }) => used) && new Set(keys).size === keys.length;
  return { imports, importStatements: isClean ? [] : statements };
}
