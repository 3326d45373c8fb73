import { type Entry, escapeRaw, type Place, type Workspace } from "@toolroll/core/workspace";
import { quoted } from "../names.ts";
import type { Found } from "./collect.ts";

/** The text of a page, and how many entries it holds. */
export interface Page {
  text: string;
  count: number;
}

/** As `ls -F` marks them. */
const MARKS: Record<Entry["kind"], string> = { file: "", folder: "/", link: "@", other: "|" };
const SPECIAL_IN_LINE = /\p{Cc}|^["[\s]|[@|\s]$/u;
const SPECIAL_IN_GROUP = /[\p{Cc}\s]|^["[(]|[@|]$/u;
const MORE_ROOM = 20;

export const pathOf = ({ shown, kind }: Entry) => quoted(shown, SPECIAL_IN_LINE) + MARKS[kind];

export async function detailsOf(workspace: Workspace, entry: Entry): Promise<string> {
  const stats = await workspace.statsOf(entry);
  if (!stats) return pathOf(entry);
  const modified = new Date(stats.mtimeMs).toJSON()?.replace(/\.\d+Z$/, "Z");
  return [pathOf(entry), entry.kind === "file" ? stats.size : "-", modified, (stats.mode & 0o7777).toString(8)].join(
    "\t",
  );
}

export const DETAILS_HEADER = "path\tbytes\tmodified\tmode";

/** Files that came together share their time and mode, which are most of a row's tokens. */
export function withDittos(rows: string[]): string[] {
  const cells = rows.map((row) => row.split("\t"));
  const dittoed = (cell: string, column: number, above?: string[]) =>
    column > 1 && cell === above?.[column] ? '"' : cell;
  return cells.map((own, at) => own.map((cell, column) => dittoed(cell, column, cells[at - 1])).join("\t"));
}

/** One entry a line. */
export async function rows(
  found: Found[],
  room: number,
  rowOf: (entry: Entry) => string | Promise<string>,
): Promise<Page> {
  const lines: string[] = [];
  let left = room;
  for (const { entry } of found) {
    const row = await rowOf(entry);
    left -= row.length + 1;
    if (left < 0 && lines.length > 0) break;
    lines.push(row);
  }
  return { text: lines.join("\n"), count: lines.length };
}

/** One folder a line, as `net/http/: cgi/ client.go (+12 more)`: a fraction of the tokens of whole paths. */
export function groups(found: Found[], room: number): Page {
  const byFolder = new Map<Place, { line: string; after: number }>();
  let [left, count] = [room, 0];
  for (const { entry, folder, after } of found) {
    const group = byFolder.get(folder);
    const heading = group ? "" : `${quoted(folder.shown, SPECIAL_IN_GROUP)}/:`;
    const name = ` ${quoted(escapeRaw(entry.name), SPECIAL_IN_GROUP)}${MARKS[entry.kind]}`;
    const mark = (after > 0 ? MORE_ROOM : 0) - (group ? MORE_ROOM : 0);
    left -= heading.length + name.length + mark + (group ? 0 : 1);
    if (left < 0 && count > 0) break;
    if (group) {
      group.line += name;
      group.after = after;
    } else byFolder.set(folder, { line: heading + name, after });
    count++;
  }
  const lines = [...byFolder.values()].map(({ line, after }) => (after > 0 ? `${line} (+${after} more)` : line));
  return { text: lines.join("\n"), count };
}
