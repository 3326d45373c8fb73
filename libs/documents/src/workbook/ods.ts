import { strFromU8, unzipSync } from "fflate";

const CONTENT = "content.xml";
const TABLE_OR_ROW = /<table:table(-row)?(?=[\s>/])[^>]*>/g;

/** The rows from `start` up to `end`. */
export interface Run {
  start: number;
  end: number;
}

/** A run may reach a million rows past the last of a sheet's `count`. */
export const rowsIn = (runs: Run[], count: number) =>
  runs.flatMap(({ start, end }) => Array.from({ length: Math.min(end, count) - start }, (_, at) => start + at));

/** Each sheet's hidden rows, which the library does not report for ods. Any other zip has no sheets here. */
export function hiddenRunsOf(zip: Uint8Array): Run[][] {
  const content = unzipSync(zip, { filter: ({ name }) => name === CONTENT })[CONTENT];
  const sheets: Run[][] = [];
  let start = 0;
  for (const [tag, isRow] of content ? strFromU8(content).matchAll(TABLE_OR_ROW) : []) {
    const end = isRow ? start + Number(/number-rows-repeated="(\d+)"/.exec(tag)?.[1] ?? 1) : 0;
    if (!isRow) sheets.push([]);
    else if (/visibility="(collapse|filter)"/.test(tag)) sheets.at(-1)?.push({ start, end });
    start = end;
  }
  return sheets;
}
