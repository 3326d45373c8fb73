import { fileURLToPath } from "node:url";
import { ToolError } from "@toolroll/core";
import type { Edit } from "@toolroll/lsp/edits";
import { at, keyOf, type Location, noAnswer, uriOf, type WorkspaceSymbol } from "@toolroll/lsp/protocol";
import { type Lookup, someOf } from "./lookup.ts";
import { lastPart, localName, wordPattern } from "./names.ts";
import { codeOf } from "./prose.ts";

const GENERIC_INTERFACE = /\b\w+\[[^\n]*\]\s+interface\s*\{((?:[^{}]|\{[^{}]*\})*)\}/g;

/** Where a word stands in a file, outside comments and strings. */
function placesIn(path: string, text: string, word: string): Location[] {
  if (!text.includes(word)) return [];
  return codeOf(text)
    .split("\n")
    .flatMap((row, line) =>
      [...row.matchAll(wordPattern(word))].map(({ index }) => ({
        uri: uriOf(path),
        range: { start: { line, character: index }, end: { line, character: index + word.length } },
      })),
    );
}

/** Each place of the symbol's name in some files, with what it means there. */
async function meanings({ ask, project }: Lookup, paths: string[], symbol: WorkspaceSymbol) {
  const found: { place: Location; targets: Location[]; isUse: boolean }[] = [];
  for (const path of paths) {
    for (const place of placesIn(path, await project.read(path), lastPart(symbol.name))) {
      const targets = (await ask("textDocument/definition", at(place)).catch(noAnswer)) ?? [];
      found.push({ place, targets, isUse: targets.some((target) => keyOf(target) === keyOf(symbol.location)) });
    }
  }
  return found.filter(({ place }) => keyOf(place) !== keyOf(symbol.location));
}

const shown = (lookup: Lookup, places: Location[]) =>
  someOf(places.map(({ uri, range }) => `${lookup.show(uri)}:${range.start.line + 1}`));

/** The uses of a generic type's member. gopls lists only those in its own package. */
export async function genericUses(lookup: Lookup, symbol: WorkspaceSymbol): Promise<Location[]> {
  const [owner, member] = localName(symbol).split(".");
  if (!member || !lookup.isOwn(symbol)) return [];
  const home = codeOf(await lookup.project.read(fileURLToPath(symbol.location.uri)));
  if (!new RegExp(`\\b${owner}\\[`).test(home)) return [];
  const found = await meanings(lookup, lookup.project.sources, symbol);
  return found.filter(({ isUse }) => isUse).map(({ place }) => place);
}

/**
 * The uses in files that this build leaves out, such as `x_windows.go`. gopls loads one for its own platform when it
 * is open. A name there that might be the symbol, or its twin on that platform, stops a rename.
 */
export async function usesOnOtherPlatforms(lookup: Lookup, symbol: WorkspaceSymbol): Promise<Location[]> {
  const { project, session } = lookup;
  const leftOut = await project.filesLeftOut();
  const holders: string[] = [];
  try {
    for (const path of leftOut) {
      const text = await project.read(path);
      if (placesIn(path, text, lastPart(symbol.name)).length === 0) continue;
      holders.push(path);
      await session.open(path, text);
    }
    const found = await meanings(lookup, holders, symbol);
    const isElsewhere = ({ uri }: Location) => !leftOut.includes(fileURLToPath(uri));
    const unclear = found.filter(({ isUse, targets }) => !isUse && !targets.some(isElsewhere));
    if (unclear.length === 0) return found.filter(({ isUse }) => isUse).map(({ place }) => place);
    throw new ToolError(
      `Nothing was renamed: ${lastPart(symbol.name)} is also in files outside this build, where it may be the same symbol or its twin: ${shown(
        lookup,
        unclear.map(({ place }) => place),
      )}`,
      "Edit every platform's files together, as text.",
    );
  } finally {
    await session.close(holders);
  }
}

/** gopls cannot tell which types satisfy a generic interface, so it would rename one side alone. */
export async function refuseGenericInterface(lookup: Lookup, symbol: WorkspaceSymbol, edits: Edit[]): Promise<void> {
  if (!localName(symbol).includes(".")) return;
  const word = lastPart(symbol.name);
  const renamed = new Set(edits.map(keyOf));
  const inInterfaces: Location[] = [];
  const methods: Location[] = [];
  for (const path of lookup.project.sources) {
    const text = await lookup.project.read(path);
    const places = placesIn(path, text, word);
    if (places.length === 0) continue;
    const code = codeOf(text);
    const rows = code.split("\n");
    const lineAt = (index: number) => code.slice(0, index).split("\n").length - 1;
    const generic = [...code.matchAll(GENERIC_INTERFACE)].map(({ 0: all, index }) => [
      lineAt(index),
      lineAt(index + all.length),
    ]);
    for (const place of places) {
      const { start, end } = place.range;
      const row = rows[start.line] ?? "";
      if (row[end.character] !== "(") continue;
      if (/^func\s*\([^()]*\)\s*$/.test(row.slice(0, start.character))) methods.push(place);
      else if (generic.some(([first = 0, last = 0]) => first <= start.line && start.line <= last))
        inInterfaces.push(place);
    }
  }
  const isRenamed = (place: Location) => renamed.has(keyOf(place));
  const left = [
    ...(inInterfaces.some(isRenamed) ? methods : []),
    ...(methods.some(isRenamed) ? inInterfaces : []),
  ].filter((place) => !isRenamed(place));
  if (left.length === 0) return;
  throw new ToolError(
    `Nothing was renamed: ${word} is a method of a generic interface, and gopls would leave these, which may have to match it: ${shown(lookup, left)}`,
    "Edit the interface and its implementations together, as text.",
  );
}
