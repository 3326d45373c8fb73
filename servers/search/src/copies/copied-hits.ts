import { relative, sep } from "node:path";
import { type Call, distinctBy, groupBy, plural } from "@toolroll/core";
import type { Lease } from "@toolroll/core/scratch";
import type { Place } from "@toolroll/core/workspace";
import { contextOf, type Query } from "../find/query.ts";
import { shownPath } from "../present/match-page.ts";
import type { Hit } from "../present/pages.ts";
import type { Run } from "../ripgrep/run.ts";
import { tallyRows } from "../ripgrep/tally.ts";
import type { Copies } from "./copies.ts";
import type { Copy } from "./copy.ts";

/** Keeps a command line within what every system takes. */
const BATCH = 1000;

/** A file to search by its copy, with the search that met it. */
export interface Suspect extends Place {
  run: Run;
}

export const examples = (files: Place[]) =>
  files
    .map(({ shown }) => shownPath(shown))
    .sort()
    .slice(0, 3)
    .join(", ") + (files.length > 3 ? ", …" : "");

/** One search's use of the copies. It remembers each file that it could not search, or had to guess at. */
export class CopiedHits {
  private readonly met = new Map<string, Place & { copy?: Copy }>();
  private held?: { copies: Copies; lease: Lease };

  constructor(
    private readonly open: () => Promise<Copies>,
    private readonly query: Query,
    private readonly call: Call,
  ) {}

  hasMet({ real }: Place): boolean {
    return this.met.has(real);
  }

  /** `hits`, with what the copies of `suspects` hold in the place of what their bytes seemed to. */
  async replace(hits: Hit[], suspects: Suspect[]): Promise<Hit[]> {
    const files = distinctBy(suspects, ({ real }) => real);
    const [first] = files;
    if (!first) return hits;
    const copies = await this.open();
    this.held ??= { copies, lease: copies.lease() };
    const made = await copies.of(
      files.map(({ real }) => real),
      this.query.encoding,
      this.held.lease,
      this.call,
    );
    const byPath = new Map<string, Place & { copy: Copy }>();
    for (const { real, shown } of files) {
      const copy = made.get(real);
      this.met.set(real, { real, shown, copy });
      if (copy?.path) byPath.set(`.${sep}${relative(copies.folder, copy.path)}`, { real, shown, copy });
    }
    const found = hits.filter(({ real }) => !made.get(real)?.path && !made.get(real)?.isBinary);
    const paths = [...byPath.keys()];
    const context = contextOf(this.query).reach;
    for (let at = 0; at < paths.length; at += BATCH) {
      const run = {
        ...first.run,
        cwd: copies.folder,
        flags: [...first.run.flags, "--text"],
        paths: paths.slice(at, at + BATCH),
      };
      for (const tally of (await tallyRows(run, { context, must: true })).files) {
        const file = byPath.get(tally.path);
        if (file) found.push({ ...tally, ...file, run });
      }
    }
    return found;
  }

  /** What the reader should know of the files that were met. */
  notes(): string[] {
    const files = [...this.met.values()];
    const late = files.filter(({ copy }) => !copy);
    const scanned = files.filter(({ copy }) => copy?.scans);
    const scans = scanned.reduce((sum, { copy }) => sum + (copy?.scans ?? 0), 0);
    const reasonOf = ({ shown, copy }: (typeof files)[number]) =>
      (copy?.fault ?? "").replace(shown, "it").replace(/^it cannot be read: |\.$/g, "");
    const faults = groupBy(
      files.filter(({ copy }) => copy?.fault),
      reasonOf,
    );
    const encodings = groupBy(
      files.filter(({ copy }) => copy?.encoding),
      ({ copy }) => `${copy?.encoding?.name}${copy?.encoding?.isGuess ? ", a guess that encoding overrides" : ""}`,
    );
    return [
      late.length > 0 &&
        `${plural(late.length, "file")} not yet converted, so not searched; search again: ${examples(late)}`,
      ...[...faults].map(([reason, own]) => `${plural(own.length, "file")} not searched (${reason}): ${examples(own)}`),
      scans > 0 && `${plural(scans, "scanned page")} not searched; read_file shows them: ${examples(scanned)}`,
      ...[...encodings].map(([name, own]) => `${plural(own.length, "file")} read as ${name}: ${examples(own)}`),
    ].filter((note) => note !== false);
  }

  end(): void {
    this.held?.lease.end();
  }
}
