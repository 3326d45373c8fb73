import { type Call, didYouMean, fairShare, groupBy, isToolError, page, plural, ToolError } from "@toolroll/core";
import type { Definition } from "@toolroll/syntax/parse/facts";
import { hashOf, holds } from "@toolroll/syntax/parse/words";
import { gapLines, roomBelow } from "../checks/gaps.ts";
import type { Parsed } from "../checks/parsed.ts";
import { sizeOf } from "../project/batches.ts";
import { gapsIn, type Project, type Snapshot, type SourceFile, unreadableIn } from "../project/project.ts";
import { isCalled, parseName, placesOf } from "./names.ts";

const MAX_ALSO = 5;

/** Namesakes with no more lines than this between them cost less than a second call. */
const MAX_NAMESAKE_LINES = 40;

/** A longer type comes as a skeleton, if that is much shorter. */
const MAX_WHOLE_TYPE = 4000;

/** Suggestions need every file parsed, which is worth the wait only for this much source. */
const MAX_SUGGESTION_BYTES = 2_000_000;

interface Candidate extends Definition {
  file: Parsed;
}

/** Spares the parse of the many files that only call a common name such as `Do`. */
const mayDefine = (parts: string[], { path, known: { scan } }: SourceFile) =>
  parts.every((part) => !scan?.value || holds(scan.value.words, hashOf(part)) || placesOf(path).includes(part));

/** Narrows by each preference in turn, unless that would leave nothing. */
function preferred(candidates: Candidate[], parts: string[]): Candidate[] {
  const preferences: ((candidate: Candidate) => boolean)[] = [
    ({ kind }) => kind !== "scope",
    ({ qualified }) => qualified.split(".").length <= parts.length,
    ({ inFunction }) => !inFunction,
    // An overload's signatures belong with its body.
    ({ kind, file, qualified }) =>
      kind !== "prototype" ||
      candidates.some((other) => other.kind === "function" && other.file === file && other.qualified === qualified),
  ];
  return preferences.reduce((left, test) => (left.some(test) ? left.filter(test) : left), candidates);
}

async function notFound(project: Project, given: string, snapshot: Snapshot, call: Call): Promise<ToolError> {
  const { scope } = snapshot;
  const { name, hash } = parseName(given);
  const holders = await project.holding(hash, scope, call);
  const isSmall = sizeOf(scope) < MAX_SUGGESTION_BYTES;
  const definitions = (await project.parsed(isSmall ? scope : holders, call)).flatMap(({ facts }) => facts.definitions);
  const namesakes = definitions.filter((definition) => definition.name === name);
  const names = new Set(definitions.map(({ name, qualified }) => (given.includes(".") ? qualified : name)));
  const others = [...new Set(namesakes.map(({ qualified }) => qualified))].slice(0, MAX_ALSO);
  const hint = others.length > 0 ? `Did you mean ${others.join(" or ")}?` : didYouMean(given, names);
  const gaps = [...gapsIn(holders), ...(await project.unparsed(snapshot, (has) => has(hash), call))];
  return new ToolError(
    [`No definition of ${given} was found.`, ...gapLines(gaps, call.budget)].join("\n"),
    // A name that the code does hold is no misspelling.
    (others.length > 0 || holders.length === 0 ? hint : undefined) ??
      "It may be a field, or come from a macro or a dependency: try find_references.",
  );
}

/** A type's own lines, with each method as one row that says where its body is. */
function skeletonOf({ file, depth, firstLine, lastLine }: Candidate, lines: string[]): string[] {
  const members = file.facts.definitions.filter(
    (member) =>
      member.depth === depth + 1 && member.line > firstLine && member.lastLine <= lastLine && member.kind !== "value",
  );
  const rows: string[] = [];
  let next = firstLine;
  const addUpTo = (line: number) => rows.push(...lines.slice(next - 1, line - 1).filter((row) => row.trim() !== ""));
  for (const member of members) {
    addUpTo(member.firstLine);
    rows.push(` ${member.line}-${member.lastLine} ${member.signature}`);
    next = member.lastLine + 1;
  }
  addUpTo(lastLine + 1);
  return rows;
}

async function readSymbol(
  project: Project,
  given: string,
  snapshot: Snapshot,
  offset: number | undefined,
  call: Call,
): Promise<string> {
  const { parts, name, hash } = parseName(given);
  const { scope } = snapshot;
  const holders = (await project.holding(hash, scope, call)).filter((file) => mayDefine(parts, file));
  const candidates = (await project.parsed(holders, call))
    .flatMap((file) =>
      file.facts.definitions
        .filter((definition) => definition.name === name)
        .map((definition) => ({ ...definition, file })),
    )
    .filter(({ qualified, file }) => isCalled(parts, qualified, file.path, file.facts.namespace));
  const best = preferred(candidates, parts);
  const [first] = best;
  if (!first) throw await notFound(project, given, snapshot, call);

  const skipped = gapsIn(holders).filter(({ file, reason }) => typeof reason === "string" || file === first.file.shown);
  const notes = gapLines([...unreadableIn(snapshot), ...skipped], call.budget);
  const paged = (header: string, rows: string[]) =>
    [header, ...notes, page(rows, { budget: roomBelow([header, ...notes], call.budget), offset })].join("\n");
  const linesOf = async ({ path }: Parsed) => (await project.textOf(path, scope, call)).split(/\r?\n/);
  const others = candidates.filter((candidate) => !best.includes(candidate) && candidate.kind !== "scope");
  if (groupBy(best, ({ file, qualified }) => `${file.path} ${qualified}`).size > 1) {
    const all = [...best, ...others];
    if (all.reduce((sum, { firstLine, lastLine }) => sum + lastLine - firstLine + 1, 0) <= MAX_NAMESAKE_LINES) {
      const sources = all.map(async ({ file, qualified, firstLine, lastLine }) => [
        `${file.shown}:${firstLine}-${lastLine} ${qualified}`,
        ...(await linesOf(file)).slice(firstLine - 1, lastLine),
      ]);
      return paged(`${given} has ${plural(all.length, "definition")}:`, (await Promise.all(sources)).flat());
    }
    return paged(
      `${given} has ${plural(all.length, "definition")}. Ask again with a fuller name, or with one's file as path.`,
      all.map(({ file, line, qualified, signature }) => `${file.shown}:${line} ${qualified}: ${signature}`),
    );
  }

  const also = others.slice(0, MAX_ALSO).map(({ qualified, file, line }) => `${qualified} (${file.shown}:${line})`);
  if (also.length > 0)
    notes.push(
      `Also so named: ${also.join(", ")}${others.length > also.length ? ` and ${others.length - also.length} more` : ""}`,
    );
  const lines = await linesOf(first.file);
  const place = `${first.file.shown}:${best.map(({ firstLine, lastLine }) => `${firstLine}-${lastLine}`).join(",")}`;
  const whole = best.flatMap(({ firstLine, lastLine }, index) =>
    lines.slice(Math.max(firstLine - 1, best[index - 1]?.lastLine ?? 0), lastLine),
  );
  const size = whole.join("\n").length;
  const isLarge = !offset && size > MAX_WHOLE_TYPE && best.every(({ kind }) => kind === "type" || kind === "scope");
  const skeleton = isLarge ? best.flatMap((type) => skeletonOf(type, lines)) : whole;
  return skeleton.join("\n").length < size / 2
    ? paged(`${place} as a skeleton; read members as ${name}.NAME, or all with offset=1`, skeleton)
    : paged(place, whole);
}

/** Several names share the budget, and one that is not found costs no other. */
export async function readSymbols(
  project: Project,
  names: string[],
  path: string,
  offset: number | undefined,
  call: Call,
): Promise<string> {
  const snapshot = await project.snapshot(path, "path", call);
  const [first = "", ...others] = new Set(names);
  if (others.length === 0) return readSymbol(project, first, snapshot, offset, call);
  if (offset && offset > 1) throw new ToolError("offset pages through one symbol.", "Send one name with it.");

  const failures: unknown[] = [];
  const readAll = async (budget: number) => {
    const texts: string[] = [];
    for (const name of [first, ...others]) {
      const text = await readSymbol(project, name, snapshot, offset, { ...call, budget }).catch((error) => {
        if (!isToolError(error) || call.signal.aborted) throw error;
        failures.push(error);
        return [error.message, error.hint].filter(Boolean).join(" ");
      });
      texts.push(text);
    }
    return texts;
  };
  const texts = await readAll(call.budget);
  if (failures.length === texts.length) throw new ToolError(texts.join("\n"));
  const whole = texts.join("\n\n");
  if (whole.length <= call.budget) return whole;
  const share = fairShare(
    texts.map(({ length }) => length),
    call.budget - 2 * texts.length,
  );
  return (await readAll(share)).join("\n\n");
}
