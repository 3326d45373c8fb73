import { basename, dirname, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { distinctBy, nearest, plural, ToolError } from "@toolroll/core";
import type { Workspace } from "@toolroll/core/workspace";
import { type Ask, at, keyOf, type Location, noAnswer, type WorkspaceSymbol } from "@toolroll/lsp/protocol";
import type { Session } from "@toolroll/lsp/session";
import { fit, lastPart, likelyPackage, localName, plainName, wordPattern } from "./names.ts";
import type { Project } from "./project.ts";

const MAX_LISTED = 20;
/** gopls gives no more symbols than this. */
const MAX_ANSWERS = 100;

export const someOf = (names: string[]): string =>
  names.slice(0, MAX_LISTED).join(", ") + (names.length > MAX_LISTED ? ` and ${names.length - MAX_LISTED} more` : "");

/** One call's questions to gopls. */
export class Lookup {
  constructor(
    readonly session: Session,
    readonly ask: Ask,
    readonly project: Project,
    private readonly workspace: Workspace,
  ) {}

  show(uri: string): string {
    return this.workspace.show(fileURLToPath(uri));
  }

  isInRoots({ uri }: Pick<Location, "uri">): boolean {
    return this.workspace.rootOf(fileURLToPath(uri)) !== undefined;
  }

  /** Dependencies may be shown, and files that `--deny` covers may not. */
  mayShow(location: Location): boolean {
    return !this.isInRoots(location) || this.workspace.isVisible(fileURLToPath(location.uri));
  }

  /** The declarations that fit a name best. The project's own come before its dependencies', and `path` keeps others out. */
  async declarations(written: string, path?: string): Promise<WorkspaceSymbol[]> {
    const name = plainName(written);
    // gopls does not know a package by its own name, so the first part is left out unless that finds too many.
    const ending = `.${name.replace(/^.*\//, "").replace(/^[^.]*\./, "")}$`;
    const answers = [await this.query(ending)];
    if (answers.flat().length >= MAX_ANSWERS && name.includes(".")) answers.push(await this.query(`${name}$`));
    const listed = this.visible(answers);
    const isMissed =
      path !== undefined || !listed.some((symbol) => this.isOwn(symbol) && fit(name, symbol, likelyPackage(symbol)));
    const own = isMissed ? await this.declaredInFiles(name, path) : [];
    const found = path === undefined ? this.visible([own, listed]) : own;
    const ranks = await Promise.all(
      found.map(async (symbol) => {
        const quality = fit(name, symbol, name.includes(".") ? await this.packageOf(symbol) : "");
        return quality && quality + (this.isOwn(symbol) ? 2 : 0);
      }),
    );
    const best = Math.max(0, ...ranks);
    if (best === 0) throw await this.notFound(name);
    return found.filter((_, index) => ranks[index] === best).sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  async declaration(written: string, path?: string): Promise<WorkspaceSymbol> {
    const found = await this.declarations(written, path);
    if (found.length === 1 && found[0]) return found[0];
    const lines = this.list(found);
    throw new ToolError(`${written} is ambiguous:\n${lines}`, "Give one of these names.");
  }

  /** Each by a name that tells it from the others, with its place. */
  list(symbols: WorkspaceSymbol[]): string {
    const short = symbols.map((symbol) => `${likelyPackage(symbol)}.${localName(symbol)}`);
    const lines = symbols.slice(0, MAX_LISTED).map(({ name, location }, index) => {
      const isUnique = short.indexOf(short[index] ?? "") === short.lastIndexOf(short[index] ?? "");
      return `${isUnique ? short[index] : name} ${this.show(location.uri)}:${location.range.start.line + 1}`;
    });
    const more = symbols.length - MAX_LISTED;
    return [...lines, ...(more > 0 ? [`[… at least ${plural(more, "more symbol")}]`] : [])].join("\n");
  }

  /** gopls searches only the module that it is asked from. These are the declaration, and a use in each other one. */
  async vantagePoints(symbol: WorkspaceSymbol): Promise<Location[]> {
    const { project } = this;
    const home = project.folderOf(fileURLToPath(symbol.location.uri));
    const others = this.isOwn(symbol) ? project.replacing : project.folders.length > 1 ? project.folders : [];
    const uses = await Promise.all(
      others.filter((folder) => folder !== home).map((folder) => this.firstUse(folder, symbol)),
    );
    return [symbol.location, ...uses.filter((use) => use !== undefined)];
  }

  /** Lines about the files that gopls could not search, if there are any that may use the symbol. */
  async unsearched(symbol: WorkspaceSymbol, seen: Set<string>): Promise<string[]> {
    const word = lastPart(symbol.name);
    const files: string[] = [];
    for (const path of await this.project.filesLeftOut()) {
      const isSeen = seen.has(pathToFileURL(path).href);
      if (!isSeen && wordPattern(word).test(await this.project.read(path))) files.push(this.workspace.show(path));
    }
    const names = someOf(files);
    const { size } = this.project.denied;
    return [
      ...(files.length > 0 ? [`[check these yourself; they hold "${word}" but are outside this build: ${names}]`] : []),
      ...(size > 0 ? [`[--deny keeps ${plural(size, "Go file")} out of this]`] : []),
    ];
  }

  isOwn({ location }: { location: Location }): boolean {
    return this.isInRoots(location) && !/(^|\/)vendor\//.test(this.show(location.uri));
  }

  /** gopls takes a copy of a standard package for the toolchain's, and lists only so many symbols. Files do not mislead. */
  private async declaredInFiles(name: string, path?: string): Promise<WorkspaceSymbol[]> {
    const { project, workspace } = this;
    const top = path === undefined ? undefined : (await workspace.stat(path)).real;
    const word = lastPart(name);
    const declaration = new RegExp(
      `^(func (\\(.*\\) )?|(type|var|const) |\\t|type .*[{;] *)([\\w]+, )*${word}\\b(?![.:])`,
      "m",
    );
    const symbols: WorkspaceSymbol[] = [];
    for (const file of project.sources.filter((file) => !top || file === top || file.startsWith(top + sep))) {
      if (!declaration.test(await project.read(file))) continue;
      const uri = pathToFileURL(file).href;
      const containerName = workspace.show(dirname(file)).replace(/^\.$/, basename(dirname(file)));
      const outline = (await this.ask("textDocument/documentSymbol", { textDocument: { uri } }).catch(noAnswer)) ?? [];
      const members = outline.flatMap((type) =>
        (type.children ?? []).map((member) => ({ ...member, name: `${type.name}.${member.name}` })),
      );
      for (const { name, selectionRange: range } of [...outline, ...members]) {
        const local = name.replace(/\[[^\]]*\]|[()*]/g, "");
        if (lastPart(local) === word)
          symbols.push({ name: `${containerName}.${local}`, containerName, location: { uri, range } });
      }
    }
    return symbols;
  }

  private async query(query: string): Promise<WorkspaceSymbol[]> {
    return (await this.ask("workspace/symbol", { query })) ?? [];
  }

  private visible(answers: WorkspaceSymbol[][]): WorkspaceSymbol[] {
    const symbols = answers.flat().filter(({ location }) => this.mayShow(location));
    return distinctBy(symbols, ({ location }) => keyOf(location));
  }

  private async packageOf(symbol: WorkspaceSymbol): Promise<string> {
    const text = this.isInRoots(symbol.location) ? await this.project.read(fileURLToPath(symbol.location.uri)) : "";
    return /^\uFEFF?package ([\p{L}\p{Nd}_]+)/mu.exec(text)?.[1] ?? likelyPackage(symbol);
  }

  private async firstUse(folder: string, { name, location }: WorkspaceSymbol): Promise<Location | undefined> {
    const word = wordPattern(lastPart(name));
    for (const path of this.project.sourcesOf(folder)) {
      for (const [line, text] of (await this.project.read(path)).split("\n").entries()) {
        for (const { index: character } of text.matchAll(word)) {
          const start = { line, character };
          const use = { uri: pathToFileURL(path).href, range: { start, end: start } };
          // It fails for a word in a comment.
          const targets = await this.ask("textDocument/definition", at(use)).catch(() => null);
          if (targets?.some((target) => keyOf(target) === keyOf(location))) return use;
        }
      }
    }
    return undefined;
  }

  private async notFound(name: string): Promise<ToolError> {
    const word = lastPart(name);
    const half = Math.ceil(word.length / 2);
    // A slip leaves some part of the name whole: its type, its start or its end.
    const starts = [name.slice(0, -word.length), word.slice(0, half), word.slice(0, 2)].filter(Boolean);
    const queries = [`.${word}$`, name, ...starts.map((start) => `'.${start}`), `${word.slice(-half)}$`];
    const candidates = this.visible(await Promise.all(queries.map((query) => this.query(query))));
    const own = candidates.filter((symbol) => this.isOwn(symbol));
    const near = nearest(word, new Set(own.map((symbol) => lastPart(symbol.name))));
    const similar = near.flatMap((part) => own.filter((symbol) => lastPart(symbol.name) === part)).slice(0, 5);
    const complaint = this.session.complaint && `\ngopls: ${this.session.complaint}`;
    return new ToolError(
      `No symbol ${name} was found.${complaint}`,
      similar.length > 0
        ? `The nearest are:\n${this.list(similar)}`
        : "Locals are not covered, nor files outside this build. Name an embedded member by the type that declares it.",
    );
  }
}
