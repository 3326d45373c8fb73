import { relative, sep } from "node:path";
import { clipMiddle, formatCount, NOTICE_ROOM, plural, ToolError } from "@toolroll/core";
import type { Isolate } from "@toolroll/core/isolate";
import type { Workspace } from "@toolroll/core/workspace";
import type globJobs from "./glob.worker.ts";
import { shownPath } from "./match-page.ts";
import { type Hit, pageOfFiles, pageOfMatches } from "./pages.ts";
import { narrowingFlags, patternOf } from "./ripgrep/flags.ts";
import { InvalidPattern } from "./ripgrep/run.ts";
import { tallyCounts, tallyRows } from "./ripgrep/tally.ts";
import type { Query } from "./tools/search-code.ts";

const DEFAULT_LIMITS = { matches: 50, files: 200, count: 200 };
const MAX_NOTE = 200;

interface Findings {
  /** In the order of the roots, then by path. */
  hits: Hit[];
  notes: string[];
}

function nothingFound({ pattern, glob, literal, ignore_case, all }: Query): string {
  const loosenings = [
    !literal && /[()[\]{}+*?$]|\\n/.test(pattern) && "literal=true",
    !ignore_case && "ignore_case=true",
    glob && "a wider glob",
    !all && "all=true for what .gitignore hides",
  ].filter(Boolean);
  return `No matches outside binary files and secrets.${loosenings.length > 0 ? ` Try ${loosenings.join(", or ")}.` : ""}`;
}

/** ripgrep's order changes from run to run, so a search counts every file, sorts them, and then shows one page. */
export class Searcher {
  constructor(
    private readonly program: string,
    private readonly workspace: Workspace,
    private readonly globs: Isolate<typeof globJobs>,
  ) {}

  async search(query: Query, budget: number, signal: AbortSignal): Promise<string> {
    const { output = "matches", limit = DEFAULT_LIMITS[output], context = 0 } = query;
    const offset = query.offset || 1;
    const { hits, notes } = await this.findLeniently(query, signal);
    const noted = notes.map((note) => `[${clipMiddle(note, MAX_NOTE).replaceAll("\n", " ")}]\n`).join("");
    if (hits.length === 0) return noted + nothingFound({ ...query, literal: query.literal || notes.length > 0 });

    const lines = hits.reduce((sum, { count }) => sum + count, 0);
    const totals = `${plural(lines, "matching line")} in ${plural(hits.length, "file")}`;
    const total = output === "matches" ? lines : hits.length;
    if (offset > total) throw new ToolError(`offset=${offset} is past the end: the search finds ${totals}.`);
    const paging = { offset, limit, room: budget - NOTICE_ROOM - noted.length };
    const { text, count } =
      output === "matches" ? await pageOfMatches(hits, paging, context) : pageOfFiles(hits, paging, output === "count");

    const last = offset - 1 + count;
    const span = `${output === "matches" ? "" : "files "}${formatCount(offset)}-${formatCount(last)} of `;
    const next = last < total ? `; continue with offset=${last + 1}` : "";
    const whole = output === "matches" ? totals : `${formatCount(total)}, with ${plural(lines, "matching line")}`;
    return `${noted}${text}\n[${count === total ? totals : span + whole}${next}]`;
  }

  private async findLeniently(query: Query, signal: AbortSignal): Promise<Findings> {
    try {
      return await this.find(query, signal);
    } catch (error) {
      if (!(error instanceof InvalidPattern) || query.literal) throw error;
      const { hits, notes } = await this.find({ ...query, literal: true }, signal);
      return { hits, notes: [`searched as literal text, since it is not a valid regex: ${error.message}`, ...notes] };
    }
  }

  private async find(query: Query, signal: AbortSignal): Promise<Findings> {
    const roots = [...new Set(await this.workspace.roots())];
    const outermost = roots.filter((root) => !roots.some((other) => root.startsWith(other + sep)));
    const found = await Promise.all(
      (query.path ? [query.path] : outermost).map((path) => this.findIn(path, query, signal)),
    );
    const failed = found.flatMap(({ failed }) => failed).sort();
    const names = failed.slice(0, 3).map(shownPath).join(", ");
    return {
      hits: found.flatMap(({ hits }) => hits),
      notes: failed.length > 0 ? [`${plural(failed.length, "path")} could not be searched, such as ${names}`] : [],
    };
  }

  private async findIn(path: string, query: Query, signal: AbortSignal): Promise<{ hits: Hit[]; failed: string[] }> {
    const { workspace, program } = this;
    const { glob, all, output = "matches", context } = query;
    const start = await workspace.stat(path);
    const isFolder = start.kind === "folder";
    if (!isFolder && start.kind !== "file") throw new ToolError(`${start.shown} is not a regular file.`);
    const cwd = workspace.rootOf(start.real) ?? start.real;
    const { flags, spansLines } = patternOf(query);
    const run = { program, cwd, flags, paths: [`.${sep}${relative(cwd, start.real)}`], signal };

    const tally = (scope: string[]) => {
      const scoped = { ...run, flags: [...flags, ...scope, ...narrowingFlags(glob)] };
      if (output === "matches") return tallyRows(scoped, { context, must: spansLines });
      return spansLines ? tallyRows(scoped, { must: true }) : tallyCounts(scoped);
    };
    const [{ files, failed }] = await Promise.all([
      all || !isFolder
        ? tally([isFolder ? "--no-ignore" : "--text"])
        : start.real === cwd
          ? tally([])
          : workspace.withIgnoreFile(start, (file) => tally(file ? [`--ignore-file=${file}`] : [])),
      // The thread starts while ripgrep runs.
      glob && this.globs.call("match", [glob, []], signal),
    ]);

    const realOf = (found: string) => (cwd.endsWith(sep) ? cwd : cwd + sep) + found.slice(2);
    const hits = files
      .filter((file) => workspace.isVisible(realOf(file.path)))
      .sort((a, b) => (a.path < b.path ? -1 : 1))
      .map(({ path, count, rows }) => ({ path, count, rows, run, shown: workspace.show(realOf(path)) }));
    const skipped = start.shown === "." || !isFolder ? 0 : start.shown.length + 1;
    const spellingsOf = ({ shown, path }: Hit) => [shown.slice(skipped), shown, realOf(path)];
    const taken = glob ? await this.globs.call("match", [glob, hits.map(spellingsOf)], signal) : undefined;
    return {
      hits: taken ? hits.filter((_, index) => taken[index]) : hits,
      failed: failed.map(realOf).flatMap((real) => (workspace.isVisible(real) ? workspace.show(real) : [])),
    };
  }
}
