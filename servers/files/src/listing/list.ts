import { clipMiddle, formatCount, pageNotice, plural, roomIn, ToolError } from "@toolroll/core";
import type { Workspace } from "@toolroll/core/workspace";
import { withoutPart } from "../reading/address.ts";
import { type Collected, collect, type Query } from "./collect.ts";
import { DETAILS_HEADER, detailsOf, groups, pathOf, rows, withDittos } from "./layouts.ts";

/** A first look at a tree should not cost a whole budget, nor a walk of all of it. */
const OVERVIEW = { size: 5000, maxCounted: 2000 };
const MAX_COUNTED = 50_000;
/** Whole paths are easier to copy, and so few of them cost little. */
const MAX_UNGROUPED = 40;

export function notesOn({ ignored, withheld, unreadable }: Collected, otherRoots: string[]): string[] {
  const examples = ignored.examples.map(pathOf).join(", ") + (ignored.count > ignored.examples.length ? ", …" : "");
  return [
    otherRoots.length > 0 && `other roots: ${otherRoots.join(", ")}`,
    ignored.count > 0 &&
      `.gitignore hid ${plural(ignored.count, "entry", "entries")} (${examples}); all=true shows them`,
    withheld > 0 && `${plural(withheld, "secret or denied path")} left out`,
    unreadable > 0 && `${plural(unreadable, "folder")} could not be read`,
  ].flatMap((note) => (note ? `[${note}]` : []));
}

function whyNothing(shown: string, { glob }: Query, { folders, ignored, withheld, unreadable }: Collected): string {
  if (glob) return `Nothing in ${shown}/ matches ${[glob].flat().join(", ")}.`;
  if (folders > 1) return `${shown}/ holds no file to list, only folders.`;
  if (unreadable > 0) return `${shown}/ cannot be read.`;
  if (ignored.count + withheld === 0) return `${shown}/ is empty.`;
  const reasons = [withheld > 0 && "withheld", ignored.count > 0 && "hidden by .gitignore"].filter(Boolean);
  return `${shown}/ has entries, but all are ${reasons.join(" or ")}.`;
}

export async function list(workspace: Workspace, { budget, ...query }: Query & { budget: number }): Promise<string> {
  const { path, glob, depth, sort = "name" } = query;
  const offset = query.offset || 1;
  const address = await withoutPart(workspace, path || ".");
  const start = await workspace.stat(address.path);
  if (start.kind !== "folder") {
    const members = await (await import("./archive.ts")).listArchive(workspace, address, query, budget);
    return members ?? `${DETAILS_HEADER}\n${await detailsOf(workspace, { ...start, name: "" })}`;
  }

  const isOverview = !glob && depth === undefined && offset === 1;
  const size = isOverview ? Math.min(budget, OVERVIEW.size) : budget;
  const result = await collect(workspace, start, query, {
    size,
    maxCounted: isOverview ? OVERVIEW.maxCounted : MAX_COUNTED,
  });
  const { total, complete } = result;
  if (offset > Math.max(total, 1)) {
    throw new ToolError(`offset=${offset} is past the end: there are ${plural(total, "entry", "entries")}.`);
  }

  const otherRoots = path && path !== "." ? [] : (await workspace.roots()).slice(1);
  const notes = offset === 1 ? clipMiddle(notesOn(result, otherRoots).join("\n"), size / 3) : "";
  const room = roomIn(size, notes);
  const found = result.found.slice(offset - 1);
  const detailed = query.details || sort !== "name";
  const { text, count } = detailed
    ? await rows(found, room, (entry) => detailsOf(workspace, entry))
    : total <= MAX_UNGROUPED
      ? await rows(found, room, pathOf)
      : groups(found, room);

  const last = offset - 1 + count;
  const notice = pageNotice({
    unit: "entries",
    first: offset,
    last,
    total: complete ? total : `at least ${formatCount(total)}`,
    advice: isOverview ? "narrow with path or glob" : undefined,
    next: `offset=${last + 1}`,
  });
  return [
    total === 0 && whyNothing(start.shown, query, result),
    total > 0 && detailed && DETAILS_HEADER,
    detailed ? withDittos(text.split("\n")).join("\n") : text,
    notes,
    (last < total || !complete) && notice,
  ]
    .filter(Boolean)
    .join("\n");
}
