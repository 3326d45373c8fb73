import type { Node } from "web-tree-sitter";
import type { Language, Source, TopLevelDefinition } from "../languages/language.ts";
import { field } from "../languages/nodes.ts";
import {
  type Declarations,
  declarationsOf,
  encloser,
  type FoundDefinition,
  type FoundFunction,
} from "./declarations.ts";
import { syntaxErrorIn, unparsedLineOf } from "./engine.ts";
import type { Definition, Facts, Measured } from "./facts.ts";
import { fingerprintOf } from "./fingerprint.ts";
import { clipped, Lines, oneLine, plainSlice } from "./lines.ts";
import { judgeImports } from "./read-imports.ts";
import { unreachableAfter } from "./unreachable.ts";
import { blanked, eachWord, hashOf, type Span } from "./words.ts";

/** A value or an alias has no body to leave out, and may be a table of any length. */
const MAX_VALUE_SIGNATURE = 160;
const MAX_SIGNATURE = 4000;

/**
 * Finds where the comments and attributes that belong to the code at an index start.
 * An attribute belongs to it whatever comments and blank lines are between them; a comment, only if directly above.
 */
function preambles(text: string, { comments, leading }: Declarations, lines: Lines): (index: number) => number {
  const trimmed = (index: number) => {
    let end = index;
    while (text.charCodeAt(end - 1) <= 32) end--;
    return end;
  };
  const byEnd = new Map([...comments, ...leading].map((span) => [trimmed(span.end), span]));
  const attributes = new Set(leading);
  return (index) => {
    let first = index;
    for (let at = index, span = byEnd.get(trimmed(at)); span; at = span.start, span = byEnd.get(trimmed(at))) {
      const startsLine = trimmed(span.start) <= lines.startOf(lines.at(span.start));
      const touches = at === first && lines.at(at) - lines.at(trimmed(at) - 1) <= 1;
      if (attributes.has(span) || (startsLine && touches)) first = span.start;
    }
    return first;
  };
}

function mentionsIn(text: string, owners: (Span & { hash: number })[]): Int32Array {
  const ownerAt = encloser(owners);
  const lastOwners = new Map<number, number>();
  const pairs: number[] = [];
  eachWord(text, (hash, start) => {
    const owner = ownerAt(start)?.hash ?? 0;
    const last = lastOwners.get(hash);
    // What live code mentions is alive, whoever else mentions it.
    if (hash === owner || last === owner || last === 0) return;
    lastOwners.set(hash, owner);
    pairs.push(owner, hash);
  });
  return new Int32Array(pairs);
}

function countCodeLines(code: string, lines: Lines): Int32Array {
  const upTo = new Int32Array(lines.count + 2);
  for (let line = 1; line <= lines.count + 1; line++) {
    let at = lines.startOf(line);
    const end = lines.startOf(line + 1);
    while (at < end && code.charCodeAt(at) <= 32) at++;
    upTo[line] = (upTo[line - 1] ?? 0) + Number(at < end);
  }
  return upTo;
}

/** Everything that the tools need of one parsed file. */
export function readFacts(root: Node, source: Source, language: Language, slice = plainSlice): Facts {
  const { path, text } = source;
  const found = declarationsOf(root, text, language);
  const lines = new Lines(text);
  const uncommented = blanked(text, found.comments);
  const code = blanked(uncommented, found.strings);
  const codeLines = countCodeLines(code, lines);
  const preambleOf = preambles(text, found, lines);
  const owners: (Span & { hash: number })[] = [];
  const standings = new Map<FoundDefinition | undefined, TopLevelDefinition>();

  function describe(definition: FoundDefinition): Definition {
    const { name, qualified, kind, node, start, end, body, depth, inFunction, receiver } = definition;
    const [first, stop] = [preambleOf(start), body?.startIndex ?? end];
    const [head, preamble] = [uncommented.slice(first, stop), text.slice(first, stop)];
    const standing = { path, text, name, kind, node, head, preamble, parent: standings.get(definition.parent) };
    standings.set(definition, standing);
    const exposure = inFunction ? "kept" : language.exposure(standing);
    // A method that is written apart from its type lives and dies with that type.
    const owner = exposure === "kept" ? receiver : name;
    if (owner) owners.push({ start, end, hash: hashOf(owner) });
    const limit = body || kind === "function" || kind === "prototype" ? MAX_SIGNATURE : MAX_VALUE_SIGNATURE;
    const mayBeCut = stop - start > limit;
    const written = (mayBeCut ? slice : plainSlice)(uncommented, start, Math.min(stop, start + 4 * limit));
    const signature = oneLine(written).replace(/ ?[:;=]$/, "");
    const [firstLine, line, lastLine] = [lines.at(first), lines.at(start), lines.at(end - 1)];
    return {
      name,
      hash: hashOf(name),
      qualified,
      kind,
      signature: clipped(signature, limit),
      firstLine,
      line,
      lastLine,
      depth,
      inFunction,
      exposure,
    };
  }

  function measure({ node, definition, start, end, complexity, nesting }: FoundFunction): Measured {
    const line = lines.at(start);
    const length = (codeLines[lines.at(end - 1)] ?? 0) - (codeLines[line - 1] ?? 0);
    const body = field(node, "body")?.startIndex;
    const isNamed = definition?.node.id === node.id;
    return {
      name: isNamed ? definition.qualified : `(anonymous${definition ? ` in ${definition.qualified}` : ""})`,
      line,
      length,
      complexity,
      nesting,
      parameters: language.parameters(node),
      fingerprint:
        body === undefined
          ? 0
          : fingerprintOf(
              uncommented.slice(body, end),
              code.slice(body, end),
              length,
              isNamed ? definition.qualified : undefined,
            ),
    };
  }

  const definitions = found.definitions.map(describe);
  const directives = found.comments.filter(({ start, end }) => language.directives?.test(text.slice(start, end)));
  // Strings count: reflection, `__all__` and format strings all name code in them.
  const mentioning = [uncommented, ...directives.map(({ start, end }) => text.slice(start, end))].join("\n");
  return {
    lines: lines.count,
    unparsedLine: unparsedLineOf(root),
    syntaxError: syntaxErrorIn(root, language),
    reflects: language.reflection?.test(code) ?? false,
    namespace: language.namespace?.exec(code)?.[1],
    definitions,
    functions: found.functions.map(measure),
    mentions: mentionsIn(mentioning, owners),
    unreachable: unreachableAfter(found.exits, uncommented, language),
    exports: found.exports,
    ...judgeImports(root, source, language),
  };
}
