import { ToolError } from "../runtime/tool-error.ts";
import { clipMiddle } from "./clip.ts";
import { formatCount } from "./numbers.ts";

/** Characters of the budget to keep free for a result's last line. */
export const NOTICE_ROOM = 200;

/** `[lines 1-410 of 3,912; continue with offset=411]`. The total may be unknown, and the last page has no `next`. */
export function pageNotice({
  unit,
  first,
  last,
  total,
  next,
}: {
  unit: string;
  first: number;
  last: number;
  total?: number;
  next?: string;
}): string {
  const of = total === undefined ? "" : ` of ${formatCount(total)}`;
  return `[${unit} ${formatCount(first)}-${formatCount(last)}${of}${next ? `; continue with ${next}` : ""}]`;
}

/** The items from `offset` (counted from 1) that fit the budget, one a line, and how to get the rest. */
export function page(
  items: readonly string[],
  {
    budget,
    offset = 1,
    limit = items.length,
    unit = "lines",
  }: { budget: number; offset?: number; limit?: number; unit?: string },
): string {
  if (offset > Math.max(items.length, 1)) {
    throw new ToolError(`offset=${offset} is past the end: there are ${formatCount(items.length)} ${unit}.`);
  }
  const shown: string[] = [];
  let room = budget - NOTICE_ROOM;
  for (const item of items.slice(offset - 1, offset - 1 + limit)) {
    if (item.length > room && shown.length > 0) break;
    shown.push(clipMiddle(item, room));
    room -= item.length + 1;
  }
  const last = offset - 1 + shown.length;
  if (shown.length < items.length) {
    const next = last < items.length ? `offset=${last + 1}` : undefined;
    shown.push(pageNotice({ unit, first: offset, last, total: items.length, next }));
  }
  return shown.join("\n");
}
