/** A column of numbers, with NaN for none. */
export interface Measure {
  name: string;
  values: number[];
  /** The value of its last digit. */
  unit: number;
}

/** A row that equals the sum of some others. */
export interface Sum {
  row: number;
  addends: number;
  /** The columns in which it does. */
  columns: string[];
  /** How many of those are not mere multiples of another, as a tax is of a price. */
  independent: number;
  /** How unlikely that is by chance: each bit halves the odds. */
  bits: number;
  /** Its addends reach the table's edge or another total. */
  bounded: boolean;
}

/** Past this many units, a total that misses by a few was summed before its addends were rounded. */
const ROUNDED_FROM = 1000;
/** A value that a column has this often is one of its usual ones, such as a price. */
const USUAL_COUNT = 3;
/** All searches of one table together stop here, whatever its values. */
const MAX_STEPS = 3e7;

const gcd = (a: number, b: number): number => (b === 0 ? a : gcd(b, a % b));

export function isNear(sum: number, total: number, unit: number, addends: number): boolean {
  const slack = Math.abs(total) > unit * ROUNDED_FROM ? Math.floor(Math.sqrt(addends)) : 0;
  return Math.abs(sum - total) < unit * (slack + 0.5) + Math.abs(total) * 1e-12;
}

/** Finds the rows that a row is the sum of. */
export class Sums {
  private steps = 0;
  private readonly signed: boolean[];
  private readonly counts = new Map<Measure, Map<number, number>>();

  constructor(
    private readonly measures: Measure[],
    private readonly rows: number,
  ) {
    this.signed = measures.map(({ values }) => values.some((value) => value < 0));
  }

  /**
   * The likeliest run of rows next to `row` that add up to it, above it (`step` -1) or below (1), passing over
   * `totals`. A column with negative values never rules a longer run out, so it is followed for `reach` rows.
   */
  beside(row: number, step: number, totals: Set<number>, reach: number): Sum | undefined {
    const { measures, signed, rows } = this;
    const sums = measures.map(() => 0);
    const run: number[] = [];
    let best: Sum | undefined;
    for (let at = row + step, open = true; open && at >= 0 && at < rows && ++this.steps < MAX_STEPS; at += step) {
      if (totals.has(at)) continue;
      run.push(at);
      let isMet = false;
      open = false;
      for (let column = 0; column < measures.length; column++) {
        const measure = measures[column];
        const total = measure?.values[row];
        if (!measure || !total) continue;
        const value = measure.values[at] || 0;
        const sum = (sums[column] ?? 0) + value;
        sums[column] = sum;
        const meets = isNear(sum, total, measure.unit, run.length);
        isMet ||= meets && (value !== 0 || this.endsAt(at + step, totals));
        open ||= signed[column] ? run.length < reach : meets || sum < total;
      }
      const found = isMet ? this.weigh(row, run, this.endsAt(at + step, totals)) : undefined;
      if (found && found.bits >= (best?.bits ?? Number.NEGATIVE_INFINITY)) best = found;
    }
    return best;
  }

  /** The rows that are the sum of all others but `totals`. */
  ofAll(totals: Set<number>): Sum[] {
    const rows = Array.from({ length: this.rows }, (_, row) => row).filter((row) => !totals.has(row));
    const halves = new Set<number>();
    for (const { values, unit } of this.measures) {
      const all = rows.reduce((sum, row) => sum + (values[row] || 0), 0);
      const half = rows.find((row) => values[row] && isNear(all - values[row], values[row], unit, rows.length - 1));
      if (half !== undefined) halves.add(half);
    }
    return [...halves].flatMap(
      (half) =>
        this.weigh(
          half,
          rows.filter((row) => row !== half),
          true,
        ) ?? [],
    );
  }

  private endsAt(row: number, totals: Set<number>): boolean {
    return row < 0 || row >= this.rows || totals.has(row);
  }

  /** `row` as the sum of `run`, if it is that in some column. */
  weigh(row: number, run: number[], bounded: boolean): Sum | undefined {
    this.steps += run.length;
    const columns: string[] = [];
    const shares: number[] = [];
    let [bits, addends, misses, stature] = [0, 1, 0, 1];
    for (const measure of this.measures) {
      const { name, values, unit } = measure;
      const total = values[row];
      if (!total) continue;
      const parts = run.map((at) => values[at] || 0).filter(Boolean);
      const sum = parts.reduce((sum, part) => sum + part, 0);
      if (!isNear(sum, total, unit, parts.length)) {
        // A year that every row shares says nothing either way.
        if (parts.some((part) => part !== total)) misses++;
        continue;
      }
      columns.push(name);
      addends = Math.max(addends, parts.length);
      const share = (parts[0] ?? 0) / total;
      if (parts.length < 2 || shares.some((other) => Math.abs(other / share - 1) < 0.002)) continue;
      shares.push(share);
      stature = Math.max(stature, Math.abs(total) / parts.reduce((most, part) => Math.max(most, Math.abs(part)), 0));
      // Round numbers add up by chance as easily as their leading digits do.
      const divisor = parts.reduce((common, part) => gcd(common, Math.round(Math.abs(part) / unit)), 0) * unit || unit;
      const grain = Math.max(divisor, Math.abs(sum - total) * 4);
      bits += this.countOf(measure, total) >= USUAL_COUNT ? 1 : Math.log2(Math.max(Math.abs(total) / grain, 1));
    }
    if (columns.length === 0 || (addends === 1 && (misses > 0 || run.length > 1))) return undefined;
    // Few rows tower over all those beside them; but a run that may end anywhere has many chances.
    const size = bounded ? 2 * Math.log2(addends > 2 ? stature : 1) : -Math.log2(addends);
    return { row, addends, columns, independent: shares.length, bits: bits + size - misses, bounded };
  }

  private countOf(measure: Measure, value: number): number {
    let counts = this.counts.get(measure);
    if (!counts) {
      counts = new Map();
      for (const each of measure.values) counts.set(each, (counts.get(each) ?? 0) + 1);
      this.counts.set(measure, counts);
    }
    return counts.get(value) ?? 0;
  }
}
