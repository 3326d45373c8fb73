import type { Node } from "web-tree-sitter";
import type { Pattern } from "./compile.ts";

interface Bound {
  /** The file as it is written, which a mended tree's own text is not. */
  text: string;
  names: ReadonlyMap<string, Node[]>;
}

/** Matching passes on what it has bound, so that a later failure can make an earlier `$$$` try another length. */
type Then = (bound: Bound) => boolean;

const textOf = ({ startIndex, endIndex }: Node, { text }: Bound) => text.slice(startIndex, endIndex);

function tokensOf(nodes: Node[], bound: Bound): string {
  const tokens = [];
  const pending = nodes.filter((node) => node.isNamed).reverse();
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.isExtra) continue;
    if (node.childCount === 0 || node.type.includes("string")) tokens.push(textOf(node, bound));
    else for (const child of node.children.toReversed()) pending.push(child);
  }
  return tokens.join("\0");
}

function bind(name: string, nodes: () => Node[], bound: Bound, then: Then): boolean {
  if (name === "" || name.startsWith("_")) return then(bound);
  const earlier = bound.names.get(name);
  if (earlier) return tokensOf(earlier, bound) === tokensOf(nodes(), bound) && then(bound);
  return then({ ...bound, names: new Map(bound.names).set(name, nodes()) });
}

function matchNode(pattern: Pattern, node: Node, bound: Bound, then: Then): boolean {
  switch (pattern.kind) {
    case "token":
      return node.type === pattern.type && textOf(node, bound) === pattern.text && then(bound);
    case "node":
      return node.type === pattern.type && matchChildren(pattern.children, node.children, 0, bound, then);
    default:
      return node.isNamed && !node.isExtra && bind(pattern.name, () => [node], bound, then);
  }
}

const isComma = (pattern?: Pattern) => pattern?.kind === "token" && pattern.text === ",";

/** As in ast-grep, the code may have comments and punctuation that the pattern lacks, and may go on after it ends. */
function matchChildren(patterns: Pattern[], nodes: Node[], from: number, bound: Bound, then: Then): boolean {
  const [pattern, ...rest] = patterns;
  if (!pattern) return then(bound);
  if (pattern.kind === "many") {
    const takes = (end: number, after: Pattern[]) =>
      bind(
        pattern.name,
        () => nodes.slice(from, end),
        bound,
        (more) => matchChildren(after, nodes, end, more, then),
      );
    // An empty `$$$` takes its comma with it.
    if (isComma(rest[0]) && takes(from, rest.slice(1))) return true;
    for (let end = rest.length > 0 ? from : nodes.length; end <= nodes.length; end++) if (takes(end, rest)) return true;
    return false;
  }
  for (let at = from, node = nodes[at]; node; node = nodes[++at]) {
    if (matchNode(pattern, node, bound, (more) => matchChildren(rest, nodes, at + 1, more, then))) return true;
    if (node.isNamed && !node.isExtra) break;
  }
  return false;
}

/** The nodes that match any reading of a pattern, in source order. A match must hold `literal`. */
export function matchesIn(root: Node, text: string, readings: Pattern[], literal = ""): Node[] {
  const types = readings.flatMap((reading) => ("type" in reading ? reading.type : []));
  let next = -1;
  let last: Node | undefined;
  return root.descendantsOfType(types).filter((node) => {
    if (next < node.startIndex) next = (text.indexOf(literal, node.startIndex) + 1 || text.length + 1) - 1;
    if (next >= node.endIndex || (last?.startIndex === node.startIndex && last.endIndex === node.endIndex))
      return false;
    if (!readings.some((reading) => matchNode(reading, node, { text, names: new Map() }, () => true))) return false;
    last = node;
    return true;
  });
}
