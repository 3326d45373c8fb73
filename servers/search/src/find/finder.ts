import { relative, sep } from "node:path";
import { groupBy, ToolError } from "@toolroll/core";
import { Glob, isInside } from "@toolroll/core/glob";
import type { Place, Workspace } from "@toolroll/core/workspace";
import type { Suspect } from "../copies/copied-hits.ts";
import type { Hit } from "../present/pages.ts";
import { ALL_BUT_BINARY, findingForeign, LISTING_ASIDE, settingAside } from "../ripgrep/file-kinds.ts";
import { narrowingFlags, patternOf, type Syntax } from "../ripgrep/flags.ts";
import { ripgrepNames } from "../ripgrep/run.ts";
import { tallyRows } from "../ripgrep/tally.ts";
import { contextOf, type Query } from "./query.ts";

export interface Findings {
  hits: Hit[];
  /** The paths that could not be opened. */
  failed: Place[];
  /** Documents, archives and files in other encodings, whose bytes tell nothing. */
  aside: Suspect[];
}

/** Other encodings store only ASCII as UTF-8 does. */
const BEYOND_ASCII = /\P{ASCII}|\\[pu]|\\x[{89a-f]/iu;

const asPrefix = (folder: string) => (folder.endsWith(sep) ? folder : folder + sep);

/** Finds the files that match and may be shown, with a count for each. */
export class Finder {
  constructor(
    private readonly program: string,
    readonly workspace: Workspace,
  ) {}

  async find(query: Query, syntax: Syntax, signal: AbortSignal): Promise<Findings> {
    const roots = [...new Set(await this.workspace.roots())];
    const outermost = roots.filter((root) => !roots.some((other) => other !== root && isInside(other, root)));
    const found = await Promise.all(
      (query.path ? [query.path] : outermost).map((path) => this.findIn(path, query, syntax, signal)),
    );
    return {
      hits: found.flatMap(({ hits }) => hits),
      failed: found.flatMap(({ failed }) => failed),
      aside: found.flatMap(({ aside }) => aside),
    };
  }

  /** In the order of the roots, then by path. */
  async sorted(hits: Hit[]): Promise<Hit[]> {
    const roots = await this.workspace.roots();
    const byRoot = groupBy(hits, ({ real }) =>
      roots.length > 1 ? roots.findIndex((root) => isInside(root, real)) : 0,
    );
    return roots.flatMap((_, index) => byRoot.get(index)?.sort((a, b) => (a.real < b.real ? -1 : 1)) ?? []);
  }

  private async findIn(path: string, query: Query, syntax: Syntax, signal: AbortSignal): Promise<Findings> {
    const { workspace, program } = this;
    const { glob, all } = query;
    const asked = await workspace.stat(path);
    const isFolder = asked.kind === "folder";
    if (!isFolder && asked.kind !== "file") throw new ToolError(`${asked.shown} is not a regular file.`);
    const root = workspace.rootOf(asked.real) ?? asked.real;
    const scope = { start: isFolder ? asked.real : root, root };
    const filter = glob ? new Glob(glob, scope) : undefined;
    const start = filter && isFolder ? await this.narrowed(asked, filter, all) : asked;
    const pattern = patternOf(query, syntax);

    async function tally(cwd: string, ignoring: string[]): Promise<Findings> {
      const run = { program, cwd, pattern, flags: [], paths: [`.${sep}${relative(cwd, start.real)}`], signal };
      const flags = [...ignoring, ...narrowingFlags(glob), ...settingAside(program)];
      const [found, foreign] = await Promise.all([
        // Rows are read for a count too, to see whether they hold secrets.
        tallyRows(
          { ...run, flags: [...flags, ...(isFolder ? ALL_BUT_BINARY : ["--text"])] },
          { context: contextOf(query).reach, must: pattern.spansLines },
        ),
        BEYOND_ASCII.test(query.pattern) || query.encoding
          ? ripgrepNames({ ...run, flags: [...flags, "--files-with-matches", ...findingForeign(query.encoding)] })
          : [],
      ]);
      const aside = found.aside ?? (await ripgrepNames({ ...run, flags: [...ignoring, ...LISTING_ASIDE] }));
      const prefix = asPrefix(cwd);
      function placed<File extends { path: string }>(files: File[]): (File & Suspect)[] {
        const wanted: (File & Suspect)[] = [];
        for (const file of files) {
          const real = prefix + file.path.slice(2);
          if (!workspace.isVisible(real) || filter?.takesFile(real) === false) continue;
          wanted.push(Object.assign(file, { run, real, shown: workspace.show(real) }));
        }
        return wanted;
      }
      const named = (paths: string[]) => placed(paths.map((path) => ({ path })));
      const failed = found.failed.map((path) => prefix + path.slice(2)).filter((real) => workspace.isVisible(real));
      return {
        hits: placed(found.files),
        failed: failed.map((real) => ({ real, shown: workspace.show(real) })),
        aside: named([...aside, ...foreign]),
      };
    }
    return all || !isFolder
      ? tally(root, ["--no-ignore"])
      : workspace.withIgnoreFile(start, (rules) =>
          rules ? tally(rules.top, [`--ignore-file=${rules.file}`]) : tally(root, []),
        );
  }

  /** The folder that a glob such as `net/http/**` stays in. A walk finds it, so it is never ignored, hidden or linked. */
  private async narrowed(start: Place, { bases }: Glob, all?: boolean): Promise<Place> {
    if (bases.some((base) => isInside(base, start.real))) return start;
    const enter = ({ real }: Place) => bases.some((base) => isInside(real, base));
    const found: Place[] = [];
    for await (const { folder } of this.workspace.walk(start.real, { all, enter })) {
      if (bases.includes(folder.real)) found.push(folder);
    }
    return (found.length === 1 && found[0]) || start;
  }
}
