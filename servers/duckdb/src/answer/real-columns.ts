import { clipMiddle } from "@toolroll/core";
import type { Profile } from "../engine/profile.ts";
import { identifier } from "../sql/quote.ts";

export const UNKNOWN_COLUMN =
  /^Binder Error: (Referenced column .* not found|.* does not have a column named|Column .* (does not exist|not found in FROM))/;

const MAX_LINE = 2500;
/** A longer value is left out and never cut, since half a secret would escape its mask. */
const MAX_EXAMPLE = 40;
const MAX_TYPE = 200;
/** Nobody asked for these values. */
const PRIVATE = /pass|pwd|secret|token|hash|key/i;

/** A table's columns in a line, so that a query with a wrong name can be mended without `describe_file`. */
export function realColumns(table: string, { columns }: Profile): string {
  const names = columns.map(({ name }) => (/^[a-z_]\w*$/i.test(name) ? name : identifier(name)));
  const detailed = columns.map(({ name, type, examples }, at) => {
    const example = examples.find((cell) => cell && cell.length <= MAX_EXAMPLE && !cell.includes("\n"));
    const shownType = clipMiddle(type.replace("TIMESTAMP WITH TIME ZONE", "TIMESTAMPTZ"), MAX_TYPE);
    return `${names[at]} ${shownType}${example && !PRIVATE.test(name) ? ` (${example})` : ""}`;
  });
  const list = detailed.join(", ").length > MAX_LINE ? names : detailed;
  return `${table} has ${clipMiddle(list.join(", "), MAX_LINE)}`;
}
