import type { Definition } from "../syntax/facts.ts";
import { hashOf } from "../syntax/words.ts";
import type { Finding } from "./analysis.ts";
import type { Parsed } from "./parsed.ts";

/** What is known of the code outside a unit. */
export interface Surroundings {
  mentions(hash: number, definition: Definition): boolean;
  /** Why code that was not seen might use a definition. */
  doubt(definition: Definition, file: Parsed): string | undefined;
}

/**
 * The functions and types of one unit (a file, or a Go package) that no live code mentions.
 * Only what is provably dead is left out of "live": whatever a candidate uses stays alive.
 */
export function deadDefinitions(unit: Parsed[], surroundings: Surroundings): Finding[] {
  const judged = unit.flatMap((file) =>
    file.facts.definitions
      .filter(({ exposure }) => exposure !== "kept")
      .map((definition) => ({ file, definition, hash: hashOf(definition.name), doubt: doubtOf(definition, file) })),
  );
  if (judged.length === 0) return [];

  function doubtOf(definition: Definition, file: Parsed): string | undefined {
    if (definition.exposure === "public") return "it is public";
    if (file.facts.unparsedLine) return "its file was only partly parsed";
    if (file.facts.reflects) return "names may be built at run time";
    return surroundings.doubt(definition, file);
  }

  const edges = new Map<number, number[]>(judged.map(({ hash }) => [hash, []]));
  for (const { hash, doubt } of judged) if (doubt) edges.delete(hash);
  const alive = new Set<number>();
  const mentioned = new Set<number>();
  for (const { facts } of unit) {
    const { mentions, unparsedLine } = facts;
    for (let at = 0; at < mentions.length; at += 2) {
      const hash = mentions[at + 1] ?? 0;
      const uses = unparsedLine ? undefined : edges.get(mentions[at] ?? 0);
      if (uses) uses.push(hash);
      else alive.add(hash);
    }
  }
  for (const { hash, definition } of judged)
    if (!alive.has(hash) && surroundings.mentions(hash, definition)) alive.add(hash);
  for (const hash of alive) for (const used of edges.get(hash) ?? []) alive.add(used);
  for (const [owner, uses] of edges) if (!alive.has(owner)) for (const used of uses) mentioned.add(used);

  let outer: (typeof judged)[number] | undefined;
  return judged.flatMap((entry): Finding[] => {
    const { file, definition, hash, doubt } = entry;
    const { qualified, kind, line, firstLine, lastLine, depth, exposure } = definition;
    if (alive.has(hash) || kind === "prototype") return [];
    if (depth > 0 && outer?.file === file && lastLine <= outer.definition.lastLine) return [];
    outer = entry;
    const fault = `${qualified} (${firstLine === lastLine ? `line ${line}` : `lines ${firstLine}-${lastLine}`}) is ${mentioned.has(hash) ? "used only by dead code" : "never used"}`;
    const rule = exposure === "public" ? "unused-export" : `unused-${kind}`;
    const message = doubt ? `candidate: ${fault} here, but ${doubt}` : fault;
    return [{ file: file.shown, line, severity: doubt ? "low" : "medium", rule, message }];
  });
}

export function unreachableStatements({ shown, facts }: Parsed): Finding[] {
  return facts.unreachable.map(({ line, after }) => ({
    file: shown,
    line,
    severity: "high",
    rule: "unreachable",
    message: `never runs: the statement on line ${after} always jumps away`,
  }));
}
