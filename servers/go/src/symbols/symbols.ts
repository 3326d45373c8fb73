import { type Call, page, plural, ToolError } from "@toolroll/core";
import { changeMark, type Workspace } from "@toolroll/core/workspace";
import { at, distinct, type Location } from "@toolroll/lsp/protocol";
import { byFile } from "./batches.ts";
import type { Gopls } from "./gopls.ts";
import { Lookup, someOf } from "./lookup.ts";
import { genericUses, refuseGenericInterface, usesOnOtherPlatforms } from "./missed.ts";
import { isIdentifier, lastPart, localName } from "./names.ts";
import { definitionOf, placesByFile } from "./present.ts";
import { editsOfProse } from "./prose.ts";
import { applyRewrites, editsFor, leftBehind, planRewrites } from "./rename.ts";

const MAX_DEFINITIONS = 3;
/** Nobody reads through more callers than this, and their names are most of the tokens. */
const MAX_NAMED = 50;
const MAX_RENAME_REPORT = 4000;

const SEARCHES = {
  references: { method: "textDocument/references", noun: "reference" },
  implementations: { method: "textDocument/implementation", noun: "implementation" },
} as const;

const filesOf = (locations: Location[]) => new Set(locations.map(({ uri }) => uri));

/** Go symbols by name, through gopls. */
export class Symbols {
  private renames: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly workspace: Workspace,
    private readonly gopls: Gopls,
  ) {}

  definition(name: string, path: string | undefined, call: Call): Promise<string[]> {
    return this.look(call, async (lookup) => {
      const found = await lookup.declarations(name, path);
      if (found.length > MAX_DEFINITIONS) return [`${name} is any of these:`, ...lookup.list(found).split("\n")];
      return (await Promise.all(found.map((symbol) => definitionOf(lookup, symbol)))).flat();
    });
  }

  search(name: string, path: string | undefined, what: keyof typeof SEARCHES, call: Call): Promise<string[]> {
    const { method, noun } = SEARCHES[what];
    return this.look(call, async (lookup) => {
      const symbol = await lookup.declaration(name, path);
      const ask = (point: Location) => lookup.ask(method, { ...at(point), context: { includeDeclaration: false } });
      const answers = await Promise.all((await lookup.vantagePoints(symbol)).map(ask));
      const missed = what === "references" ? await genericUses(lookup, symbol) : [];
      const found = distinct([...answers.flatMap((answer) => answer ?? []), ...missed]).filter((location) =>
        lookup.mayShow(location),
      );
      const declared = `${lookup.show(symbol.location.uri)}:${symbol.location.range.start.line + 1}`;
      return [
        `${localName(symbol)} (${declared}): ${plural(found.length, noun)}`,
        ...(await lookup.unsearched(symbol, filesOf(found))),
        ...(await placesByFile(lookup, found, what === "implementations" || found.length <= MAX_NAMED)),
      ];
    });
  }

  /** One at a time, so that each starts from what the last one wrote. */
  rename(name: string, newName: string, isDryRun: boolean, call: Call): Promise<string> {
    if (!isIdentifier(newName))
      throw new ToolError(
        `"${newName.slice(0, 100)}" is not a Go identifier.`,
        "Give the new name alone, with no type or package.",
      );
    const turn = this.renames.then(() =>
      this.look(call, (lookup) => this.renameIn(lookup, name, newName, isDryRun, call)),
    );
    this.renames = turn.catch(() => {});
    return turn;
  }

  /** A rename that the shutdown has cut short must finish undoing itself. */
  async close(): Promise<void> {
    await this.renames;
  }

  private async renameIn(
    lookup: Lookup,
    name: string,
    newName: string,
    isDryRun: boolean,
    call: Call,
  ): Promise<string> {
    const symbol = await lookup.declaration(name);
    if (!lookup.isOwn(symbol)) throw new ToolError(`${name} belongs to a dependency, ${symbol.containerName}.`);
    const proposed = await editsFor(lookup, await lookup.vantagePoints(symbol), newName);
    const missed = [...(await genericUses(lookup, symbol)), ...(await usesOnOtherPlatforms(lookup, symbol))];
    const word = lastPart(symbol.name);
    const prose = await editsOfProse(lookup, proposed, word);
    const wanted = proposed.filter((edit) => !prose.includes(edit));
    const edits = distinct([...missed.map((place) => ({ ...place, newText: newName })), ...wanted]);
    const kept = new Set(prose.map(({ uri, range }) => `${lookup.show(uri)}:${range.start.line + 1}`));
    await refuseGenericInterface(lookup, symbol, edits);
    const rewrites = await planRewrites(this.workspace, edits, word);
    const extent = `${plural(edits.length, "place")} in ${plural(rewrites.length, "file")}`;
    const lines = [
      `${isDryRun ? "Would rename" : "Renamed"} ${localName(symbol)} to ${newName}: ${extent}`,
      ...(await lookup.unsearched(symbol, filesOf(edits))),
      ...(await leftBehind(lookup, symbol, edits)),
      ...(kept.size > 0 ? [`["${word}" may be a plain word in these comments, and stays: ${someOf([...kept])}]`] : []),
      ...(isDryRun
        ? await placesByFile(lookup, edits, false)
        : [
            someOf(
              byFile(edits)
                .map(([uri]) => lookup.show(uri))
                .sort(),
            ),
          ]),
    ];
    if (!isDryRun) lines[0] += changeMark(await applyRewrites(this.workspace, rewrites, call));
    return page(lines, { budget: Math.min(call.budget, MAX_RENAME_REPORT), advice: "find_go_symbol lists them all" });
  }

  private look<Result>({ signal }: Call, work: (lookup: Lookup) => Promise<Result>): Promise<Result> {
    return this.gopls.use((session, project) => {
      // Begun now, it is ready when gopls has answered.
      project.filesLeftOut().catch(() => {});
      return work(new Lookup(session, session.asker(signal), project, this.workspace));
    });
  }
}
