import { formatCount, pageNotice, plural, roomIn, ToolError, take } from "@toolroll/core";
import type { Glob } from "@toolroll/core/glob";
import type { Git } from "../repository/git.ts";
import type { Repository } from "../repository/repository.ts";
import { patchesOf } from "./changes.ts";
import { generatedTest } from "./generated.ts";
import { headingOf, hunksOf } from "./present.ts";
import { Repeats, WHOLE } from "./repeats.ts";

const FILE_MARK = "## ";
/** How much of a first page the list of files may take. */
const LIST_SHARE = 0.5;

export interface Comparison {
  git: Git;
  /** A plumbing diff and its arguments. */
  command: string[];
  /** What a first page starts with. */
  heading: string[] | Promise<string[]>;
  remarkOn?(path: string): string | undefined;
  /** A line for the first page, given the paths that the diff has. */
  noteOn?(paths: Set<string>): string | undefined;
}

interface Paging {
  glob?: Glob;
  offset: number;
  budget: number;
}

/**
 * Goes through a whole diff, to count it, and keeps only about a page of it. The lines are numbered through all files,
 * so that a page can also start inside a long one.
 */
async function collect(
  repository: Repository,
  { git, command, remarkOn }: Comparison,
  { glob, offset, budget }: Paging,
) {
  const found = {
    headings: [] as string[],
    paths: new Set<string>(),
    lines: [] as string[],
    total: 0,
    added: 0,
    removed: 0,
    withheld: 0,
    resumed: "",
  };
  const kindOf = generatedTest(repository);
  const repeats = new Repeats();
  let kept = 0;
  const keep = (own: string[], start: number) => {
    for (const line of own.slice(Math.max(offset - start, 0))) {
      if (kept <= budget) found.lines.push(line);
      kept += line.length + 1;
    }
  };
  for await (const patch of patchesOf(git, command, ({ path }) => repository.isVisible(path) && kindOf(path))) {
    const { path, oldPath, lines } = patch;
    found.paths.add(path).add(oldPath);
    if (glob && ![path, oldPath].some((each) => glob.takesFile(repository.realOf(each)))) continue;
    if (!repository.isVisible(path) || !repository.isVisible(oldPath)) {
      found.withheld++;
      continue;
    }
    const isNamed = repository.realOf(path) === repository.target.real;
    const unread = patch.isBinary
      ? "binary"
      : !lines
        ? "too large"
        : !isNamed && lines.length > 0 && (await kindOf(path));
    const isShown = lines?.length && !unread && (isNamed || patch.status !== "D");
    const isCut = !isShown && !patch.isBinary && lines?.length !== 0;
    const remark = remarkOn?.(path);
    const isPlainEdit = patch.status === "M" && patch.modes[0] === patch.modes[1] && !remark;
    const cut = isShown && !isNamed ? repeats.cutOf(patch, repository.show(path), isPlainEdit) : WHOLE;
    const heading = headingOf(repository, patch, [remark, unread, isCut && "not shown", cut?.remark]);
    found.headings.push(heading);
    found.added += patch.added;
    found.removed += patch.removed;
    if (!cut) continue;
    const { trim } = cut;
    const [start, length] = [found.total + 1, isShown ? 1 + trim(lines).length : 1];
    if (start + length > offset && kept <= budget) {
      const hunks = isShown ? await hunksOf(repository, git, patch) : { lines: [], note: "" };
      const own = [FILE_MARK + heading + hunks.note, ...trim(hunks.lines)];
      if (start < offset) found.resumed = `${FILE_MARK}${repository.show(path)} (continued)`;
      keep(own, start);
    }
    found.total += length;
  }
  const named = [...repeats.lines()];
  keep(named, found.total + 1);
  found.total += named.length;
  return found;
}

/** One page of a diff. A diff of several pages starts with its files and their counts, and breaks between files. */
export async function diffPage(repository: Repository, comparison: Comparison, paging: Paging): Promise<string> {
  const { offset, budget } = paging;
  const [heading, found] = await Promise.all([comparison.heading, collect(repository, comparison, paging)]);
  const { headings, lines, total, added, removed, withheld, resumed } = found;
  if (offset > Math.max(total, 1))
    throw new ToolError(`offset=${offset} is past the end: the diff has ${plural(total, "line")}.`);
  const summary = [
    ...heading,
    headings.length > 1 && `${plural(headings.length, "file")}, +${formatCount(added)} -${formatCount(removed)}`,
    headings.length + withheld === 0 && (await repository.nothing("No changes")),
    comparison.noteOn?.(found.paths),
    withheld > 0 && `[${plural(withheld, "secret or denied path")} left out]`,
  ];
  const top = (offset === 1 ? summary : [resumed]).flatMap((line) => line || []);
  if (offset === 1 && take(lines, roomIn(budget, ...top)).taken.length < total && headings.length > 1) {
    const listed = take(headings, roomIn(budget, ...top) * LIST_SHARE).taken;
    top.push(
      ...listed,
      ...(listed.length < headings.length ? [`[and ${formatCount(headings.length - listed.length)} more]`] : []),
    );
  }
  const { taken } = take(lines, roomIn(budget, ...top));
  const lastFile = lines.slice(0, taken.length + 1).findLastIndex((line) => line.startsWith(FILE_MARK));
  const isLast = offset + taken.length > total;
  const shown = isLast || lastFile <= 0 ? taken : taken.slice(0, lastFile);
  if (shown.length === 0 && !isLast) shown.push(...lines.slice(0, 1));
  const last = offset + shown.length - 1;
  const notice = pageNotice({
    unit: "lines",
    first: offset,
    last,
    total,
    advice: "narrow with path or glob",
    next: `offset=${last + 1}`,
  });
  return [...top, ...shown, ...(last < total ? [notice] : [])].join("\n");
}
