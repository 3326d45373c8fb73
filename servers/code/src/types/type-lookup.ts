import { fileURLToPath } from "node:url";
import type { Call } from "@toolroll/core";
import { slashed } from "@toolroll/core/glob";
import type { Workspace } from "@toolroll/core/workspace";
import { type Ask, at, type Diagnostic, type Location, noAnswer } from "@toolroll/lsp/protocol";
import type { LanguageServer } from "@toolroll/lsp/servers";
import type { Session } from "@toolroll/lsp/session";
import { hashOf } from "@toolroll/syntax/parse/words";
import { isSource, type Project, type Snapshot } from "../project/project.ts";
import { serverOf } from "./engines.ts";
import { type Source, Spot } from "./source.ts";

const INSTALLED = /(^|\/)(node_modules|site-packages|vendor)\//;

/** One call's questions to one language server. */
export class TypeLookup {
  readonly ask: Ask;
  private readonly others = new Map<string, Promise<Source | undefined>>();

  constructor(
    readonly session: Session,
    readonly project: Project,
    readonly workspace: Workspace,
    readonly snapshot: Snapshot,
    readonly call: Call,
  ) {
    this.ask = session.asker(call.signal);
  }

  static async of<Result>(
    project: Project,
    snapshot: Snapshot,
    server: LanguageServer,
    call: Call,
    work: (lookup: TypeLookup) => Promise<Result>,
  ): Promise<Result> {
    const [engines, workspace] = await Promise.all([project.engines(), project.workspace()]);
    return engines.use(server, call, (session) => work(new TypeLookup(session, project, workspace, snapshot, call)));
  }

  /** The same, on a shorter deadline. */
  within(call: Call): TypeLookup {
    return new TypeLookup(this.session, this.project, this.workspace, this.snapshot, call);
  }

  /** The files that hold a word. They are opened, so that even those which no project file lists are searched. */
  async holders(word: string): Promise<Source[]> {
    const { project, snapshot, session, call } = this;
    const files = snapshot.files.filter(isSource).filter((file) => serverOf(file) === session.server);
    const sources = await project.sources(await project.holding(hashOf(word), files, call), call);
    await this.open(sources.filter(({ document }) => !document.skipped));
    return sources;
  }

  async open(sources: Source[]): Promise<void> {
    for (const { uri, document } of sources) await this.session.open(fileURLToPath(uri), document.text);
  }

  /** Whether a file is the project's own: in the roots, and not installed there. */
  isOwn(uri: string): boolean {
    const path = fileURLToPath(uri);
    return this.workspace.rootOf(path) !== undefined && !INSTALLED.test(slashed(this.workspace.inRoot(path)));
  }

  /** One of the project's own files, unless it may not be read. */
  sourceAt(uri: string): Promise<Source | undefined> {
    const source = this.others.get(uri) ?? this.read(uri);
    this.others.set(uri, source);
    return source;
  }

  /** Those of the locations that are in the project's own files. */
  async spotsAt(locations: Location[]): Promise<Spot[]> {
    const spots = locations.map(async ({ uri, range }) => {
      const source = await this.sourceAt(uri);
      return source ? new Spot(source, source.indexOf(range.start)) : [];
    });
    return (await Promise.all(spots)).flat();
  }

  /** Where the name at a spot is declared; nowhere, if its type is unknown. */
  declarationsOf(spot: Spot): Promise<Location[]> {
    return this.remember(`definition ${spot.key}`, async () =>
      [(await this.ask("textDocument/definition", at(spot.location)).catch(noAnswer)) ?? []].flat(),
    );
  }

  async referencesTo(location: Location): Promise<Location[]> {
    const params = { ...at(location), context: { includeDeclaration: true } };
    return (await this.ask("textDocument/references", params).catch(noAnswer)) ?? [];
  }

  /** The errors and warnings in an open file. */
  diagnosticsOf(uri: string): Promise<Diagnostic[]> {
    return this.remember(`diagnostics ${uri}`, async () => {
      const { session, ask, call } = this;
      const all = session.server.pushesDiagnostics
        ? await session.pushedFor(fileURLToPath(uri), call.signal)
        : (await ask("textDocument/diagnostic", { textDocument: { uri } }))?.items;
      return all?.filter(({ severity = 1 }) => severity <= 2) ?? [];
    });
  }

  private async remember<Answer>(question: string, find: () => Promise<Answer>): Promise<Answer> {
    const { remembered } = this.session;
    if (!remembered.has(question)) remembered.set(question, await find());
    return remembered.get(question) as Answer;
  }

  private async read(uri: string): Promise<Source | undefined> {
    const real = fileURLToPath(uri);
    if (!this.isOwn(uri) || !this.workspace.isVisible(real)) return undefined;
    const path = slashed(real);
    const unlisted = {
      path,
      shown: this.workspace.show(real),
      modified: 0,
      size: 0,
      stamp: "",
      isWitness: true,
      known: {},
    };
    const [source] = await this.project.sources([this.project.fileAt(path) ?? unlisted], this.call);
    return source;
  }
}
