// A pivot table is an outline: every row is a group's subtotal, or lies in a group. A subtotal of one row merely
// repeats that row, so only the shape of the whole table can tell it from data.
import { isNear, type Measure, type Sum, type Sums } from "./sums.ts";

const DEPTHS = [1, 2, 3, 4];

/** The subtotals of `rows`, if those are wholly made of groups `depth` levels deep, each led by its sum in `measure`. */
function outlineBy(measure: Measure, rows: number[], depth: number, sums: Sums): Sum[] | undefined {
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
    for (let sum = 0; !isNear(sum, amountOf(head), unit, members.length); ) {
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
export function outlinesOf(rows: number[], measures: Measure[], sums: Sums): Sum[][] {
  return measures
    .flatMap((measure) => {
      const withAmounts = rows.filter((row) => measure.values[row]);
      return DEPTHS.map((depth) => outlineBy(measure, withAmounts, depth, sums) ?? []);
    })
    .filter((outline) => outline.length > 1);
}
