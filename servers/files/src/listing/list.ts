import { clipMiddle, formatCount, NOTICE_ROOM, plural, ToolError } from "@toolroll/core";
import type { Workspace } from "@toolroll/core/workspace";
import { DETAILS_HEADER, detailsOf, groups, pathOf, rows } from "./layouts.ts";
import { type Query, type Survey, survey } from "./survey.ts";

/** A first look at a tree should not cost a whole budget, nor a walk of all of it. */
const OVERVIEW = { size: 5000, maxCounted: 2000 };
const MAX_COUNTED = 50_000;
/** Whole paths are easier to copy, and so few of them cost little. */
const MAX_UNGROUPED = 40;

function notesOn({ ignored, withheld, unreadable }: Survey, otherRoots: string[]): string[] {
  const examples = ignored.examples.map(pathOf).join(", ") + (ignored.count > ignored.examples.length ? ", …" : "");
  return [
    otherRoots.length > 0 && `other roots: ${otherRoots.join(", ")}`,
    ignored.count > 0 &&
      `.gitignore hid ${plural(ignored.count, "entry", "entries")} (${examples}); all=true shows them`,
    withheld > 0 && `${plural(withheld, "secret or denied path")} left out`,
    unreadable > 0 && `${plural(unreadable, "folder")} could not be read`,
  ].flatMap((note) => (note ? `[${note}]` : []));
}

export async function list(workspace: Workspace, { budget, ...query }: Query & { budget: number }): Promise<string> {
  const { path, glob, depth, sort = "name" } = query;
  const offset = query.offset || 1;
  const start = await workspace.stat(path || ".");
  if (start.kind !== "folder") return `${DETAILS_HEADER}\n${await detailsOf(workspace, { ...start, name: "" })}`;

  const isOverview = !glob && depth === undefined && offset === 1;
  const size = isOverview ? Math.min(budget, OVERVIEW.size) : budget;
  const result = await survey(workspace, start, query, {
    size,
    maxCounted: isOverview ? OVERVIEW.maxCounted : MAX_COUNTED,
  });
  const { total, complete } = result;
  if (offset > Math.max(total, 1)) {
    throw new ToolError(`offset=${offset} is past the end: there are ${plural(total, "entry", "entries")}.`);
  }

  const otherRoots = path && path !== "." ? [] : (await workspace.roots()).slice(1);
  const notes = offset === 1 ? clipMiddle(notesOn(result, otherRoots).join("\n"), size / 3) : "";
  const room = size - NOTICE_ROOM - notes.length;
  const found = result.found.slice(offset - 1);
  const detailed = query.details || sort !== "name";
  const { text, count } = detailed
    ? await rows(found, room, (entry) => detailsOf(workspace, entry))
    : total <= MAX_UNGROUPED
      ? await rows(found, room, pathOf)
      : groups(found, room);

  const last = offset - 1 + count;
  const span = `entries ${formatCount(offset)}-${formatCount(last)} of ${complete ? "" : "at least "}${formatCount(total)}`;
  const advice = isOverview ? "narrow with path or glob, or " : "";
  return [
    total === 0 && (glob ? `Nothing in ${start.shown}/ matches ${glob}.` : `Nothing to list in ${start.shown}/.`),
    total > 0 && detailed && DETAILS_HEADER,
    text,
    notes,
    (last < total || !complete) && `[${span}; ${advice}continue with offset=${last + 1}]`,
  ]
    .filter(Boolean)
    .join("\n");
}
