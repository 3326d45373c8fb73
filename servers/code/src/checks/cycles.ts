import { type Edge, nodeOf } from "../project/import-graph.ts";

export interface Cycle {
  /** From a node round to itself. */
  nodes: string[];
  /** The imports that make it, in the same order. */
  edges: Edge[];
}

type Links = Map<string, Map<string, Edge>>;

/** Each node's strongly connected component, by Kosaraju's two passes. A chain of imports may be deeper than the stack. */
function componentsOf(links: Links): Map<string, string> {
  const finished: string[] = [];
  const importers = new Map<string, string[]>();
  const stack: [string, Iterator<string>][] = [["", links.keys()]];
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const [node, targets] = top;
    const { done, value: target } = targets.next();
    if (done) {
      finished.push(node);
      stack.pop();
    } else if (importers.has(target)) importers.get(target)?.push(node);
    else {
      importers.set(target, [node]);
      stack.push([target, (links.get(target) ?? new Map()).keys()]);
    }
  }
  const components = new Map<string, string>();
  for (const leader of finished.reverse()) {
    const pending = [leader];
    for (const node of pending) {
      if (components.has(node)) continue;
      components.set(node, leader);
      for (const importer of importers.get(node) ?? []) pending.push(importer);
    }
  }
  return components;
}

/** The shortest cycle through each of `starts` that is in one, less those that an earlier cycle has shown. */
export function cyclesThrough(starts: Iterable<string>, edges: Edge[]): Cycle[] {
  const links: Links = new Map();
  for (const edge of edges) {
    const node = nodeOf(edge.file);
    const targets = links.get(node) ?? new Map<string, Edge>();
    links.set(node, targets);
    for (const target of edge.targets) if (target !== node && !targets.has(target)) targets.set(target, edge);
  }
  const components = componentsOf(links);
  const shown = new Set<string>();
  const cycles: Cycle[] = [];
  for (const start of starts) {
    if (shown.has(start)) continue;
    const reachedBy = new Map<string, Edge>();
    const pending = [start];
    for (const node of pending) {
      if (reachedBy.has(start)) break;
      for (const [target, edge] of links.get(node) ?? []) {
        if (reachedBy.has(target) || components.get(target) !== components.get(start)) continue;
        reachedBy.set(target, edge);
        pending.push(target);
      }
    }
    const path: Edge[] = [];
    for (let edge = reachedBy.get(start); edge; edge = reachedBy.get(nodeOf(edge.file))) {
      path.push(edge);
      if (nodeOf(edge.file) === start) break;
    }
    if (path.length === 0) continue;
    const nodes = path.reverse().map(({ file }) => nodeOf(file));
    for (const node of nodes) shown.add(node);
    cycles.push({ nodes: [...nodes, start], edges: path });
  }
  return cycles;
}
