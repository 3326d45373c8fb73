import { formatBytes, ToolError } from "@toolroll/core";
import { type Splice, spliced } from "@toolroll/lsp/edits";
import { clipped, Lines, oneLine } from "@toolroll/syntax/parse/lines";
import type { Span } from "@toolroll/syntax/parse/words";
import type { Node } from "web-tree-sitter";
import { metavariablesIn } from "./compile.ts";
import type { Match } from "./match.ts";
import { asOperand, inPlaceOf, operatorsAround } from "./precedence.ts";

/** What a rewrite makes of one file. */
export interface Rewritten {
  before: string;
  splices: Splice[];
  /** A match inside another has no splice of its own. */
  count: number;
  previews: string[];
  /** The matches that were not rewritten. */
  left: string[];
  unparsedLine?: number;
  /** Where the result no longer parses. */
  brokenLine?: number;
}

const MAX_SHOWN = 160;
/** A replacement that repeats a metavariable doubles the code at each level of nested matches. */
const MAX_WRITTEN = 32e6;

/** The splices that put `replacement` in the place of each exact match. Matches inside a metavariable are rewritten too. */
export function rewrite(text: string, all: Match[], pattern: string, replacement: string): Omit<Rewritten, "before"> {
  const matches = all.filter(({ isExact }) => isExact);
  const holes = metavariablesIn(replacement);
  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  const stoodBetween = new Map(metavariablesIn(pattern).map((hole) => [hole.name, operatorsAround(pattern, hole)]));
  const done = new Set<Match>();
  let written = 0;

  function counted(code: string): string {
    written += code.length;
    if (written > MAX_WRITTEN) throw new ToolError(`the rewrite expands past ${formatBytes(MAX_WRITTEN)}`);
    return code;
  }

  /** The code keeps a closing `;` or line feed that neither the pattern nor the replacement has. */
  function spanOf({ node: { startIndex: start, endIndex } }: Match): Span {
    const code = text.slice(start, endIndex).trimEnd();
    const keepsEnd =
      code.endsWith(";") &&
      replacement.trim() !== "" &&
      ![pattern, replacement].some((part) => part.trimEnd().endsWith(";"));
    return { start, end: start + code.length - Number(keepsEnd) };
  }

  function splicesIn(candidates: Match[], from: number, to: number): Splice[] {
    const splices: Splice[] = [];
    for (let index = 0; index < candidates.length; ) {
      const match = candidates[index++] as Match;
      const { startIndex, endIndex } = match.node;
      if (startIndex < from || endIndex > to) continue;
      const first = index;
      while ((candidates[index]?.node.startIndex ?? endIndex) < endIndex) index++;
      splices.push({ ...spanOf(match), text: filled(match, candidates.slice(first, index)) });
    }
    return splices;
  }

  function codeOf(nodes: Node[], inner: Match[]): string {
    const parts = nodes.slice(
      nodes.findIndex(({ type }) => type !== ","),
      nodes.findLastIndex(({ type }) => type !== ",") + 1,
    );
    const [start = 0, end = 0] = [parts[0]?.startIndex, parts.at(-1)?.endIndex];
    const splices = splicesIn(inner, start, end).map((splice) => ({
      ...splice,
      start: splice.start - start,
      end: splice.end - start,
    }));
    return spliced(text.slice(start, end), splices);
  }

  function filled(match: Match, inner: Match[]): string {
    const { node, names } = match;
    done.add(match);
    const indent = /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", node.startIndex) + 1, node.startIndex))?.[0] ?? "";
    const literal = (from: number, to?: number) =>
      counted(replacement.slice(from, to).replace(/\r?\n/g, newline + indent));
    let result = "";
    let next = 0;
    const codes = new Map<string, string>();
    for (const hole of holes) {
      const nodes = names.get(hole.name);
      if (!nodes) continue;
      const code = counted(codes.get(hole.name) ?? codeOf(nodes, inner));
      codes.set(hole.name, code);
      const operand = nodes.length === 1 && !hole.written.startsWith("$$$") ? nodes[0] : undefined;
      result += literal(next, hole.start);
      result += operand
        ? asOperand(code, operand, stoodBetween.get(hole.name) ?? [], operatorsAround(replacement, hole))
        : code;
      next = hole.end;
      // An empty list takes one comma with it.
      const comma = code === "" ? /^\s*,\s*/.exec(replacement.slice(next))?.[0] : "";
      if (comma === undefined) result = result.replace(/,\s*$/, "");
      else next += comma.length;
    }
    return inPlaceOf(result + literal(next), node);
  }

  const splices = splicesIn(matches, 0, text.length).filter(
    ({ start, end, text: fresh }) => text.slice(start, end) !== fresh,
  );
  const lines = new Lines(text);
  const row = (at: number, code: string) =>
    `${lines.at(at)}: ${clipped(oneLine(code.slice(0, 4 * MAX_SHOWN)), MAX_SHOWN)}`;
  return {
    splices,
    count: done.size,
    previews: splices.map(({ start, text }) => row(start, text)),
    left: all
      .filter(({ isExact }) => !isExact)
      .map(({ node }) => row(node.startIndex, text.slice(node.startIndex, node.endIndex))),
  };
}
