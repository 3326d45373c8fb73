// A pivot table is an outline: every row is a group's subtotal, or lies in a group. A subtotal of one row merely
// repeats that row, so only the shape of the whole table can tell it from data.
import { isNear, type Measure, type Sum, type Sums } from "./sums.ts";

const DEPTHS = [1, 2, 3, 4];

export interface Outline {
  sums: Sum[];
  /** All that it accounts for: its subtotals, and the rows that are thereby known to be none. */
  rows: number[];
}

/** The subtotals of `rows`, if those are wholly made of groups `depth` levels deep, each led by its sum in `measure`. */
function outlineBy(measure: Measure, rows: number[], depth: number, isRounded: boolean, sums: Sums): Sum[] | undefined {
  const { values, unit } = measure;
  const amountOf = (row: number) => values[row] ?? 0;
  const isSigned = rows.some((row) => amountOf(row) < 0);
  const found: Sum[] = [];
  let next = 0;

  /** Reads a row and all that lies under it. */
  function group(levels: number): number | undefined {
    const head = rows[next++];
    if (head === undefined || levels === 0) return head;
    const members: number[] = [];
    for (let sum = 0; !isNear(sum, amountOf(head), unit, isRounded ? members.length : 0); ) {
      const member = isSigned || sum < amountOf(head) ? group(levels - 1) : undefined;
      if (member === undefined) return undefined;
      members.push(member);
      sum += amountOf(member);
    }
    const subtotal = sums.weigh(head, members, false);
    if (subtotal) found.push(subtotal);
    return subtotal?.row;
  }

  const heads: number[] = [];
  while (next < rows.length - 1) {
    const head = group(depth);
    if (head === undefined) return undefined;
    heads.push(head);
  }
  const last = rows[next];
  if (last === undefined) return found;
  const grand = sums.weigh(last, heads, true);
  return grand && [...found, grand];
}

/** Each way to read all of `rows` as groups that start with their subtotals, and perhaps a grand total after them. */
export function outlinesOf(rows: number[], measures: Measure[], sums: Sums): Outline[] {
  return measures
    .flatMap((measure) => {
      const withAmounts = rows.filter((row) => measure.values[row]);
      return DEPTHS.map((depth) => {
        // To allow for rounding would end an exact group before a last row of 1.
        const read = (isRounded: boolean) => outlineBy(measure, withAmounts, depth, isRounded, sums);
        return { sums: read(false) ?? read(true) ?? [], rows: withAmounts };
      });
    })
    .filter((outline) => outline.sums.length > 1);
}
