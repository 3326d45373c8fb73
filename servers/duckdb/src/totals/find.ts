import { isBreakdown, isTotal } from "../typing/cells.ts";
import { groupOf, mayBeTotal } from "./labels.ts";
import { outlinesOf } from "./outline.ts";
import { type Measure, type Sum, Sums } from "./sums.ts";

/** A table by its columns. An empty cell of text is "". */
export interface Figures {
  rows: number;
  measures: Measure[];
  labels: string[][];
  dates: string[][];
}

export interface Totals {
  /** In order. */
  rows: number[];
  /** Rows that add up, but could by chance. */
  doubtful: Sum[];
  /** Likewise, as the subtotals of an outline. */
  doubtfulSubtotals: Sum[];
}

/** The evidence that each kind of total needs, in bits. */
const SURE = {
  /** The first or last row, as the sum of all others. */
  grand: 9,
  /** Rows that share a label which no other row has, together. */
  marked: 4,
  /** Rows that leave no other outside a group, together. */
  outline: 9,
  /** Rows that part the table into groups, together. */
  chain: 14,
  /** Any row at all, beyond the bits that the number of rows takes. */
  alone: 16,
};
/** What it adds that a row has no label where all others have one. */
const UNLABELLED_BITS = 5;
/** What it adds that the groups of an outline list the same labels, which no subtotal has. */
const CROSSED_BITS = 5;
/** With less, an outline is not worth a note. */
const DOUBTFUL_OUTLINE_BITS = 3;
const MAX_LEVELS = 5;
const SWEEP_REACH = 50;
const DIRECTIONS = [-1, 1];

const bitsOf = (sums: Sum[]) => sums.reduce((all, { bits }) => all + bits, 0);
const rowsOf = (sums: Sum[]) => sums.map(({ row }) => row);

/** Ways in which one label may be like another: whole, or by its first or last word. */
const LIKENESSES = [
  (cell: string) => cell,
  (cell: string) => cell.split(" ", 1)[0],
  (cell: string) => cell.split(" ").at(-1),
];

class Search {
  readonly found = new Set<number>();
  /** Rows that an outline has shown to be data, whatever else they happen to add up to. */
  readonly members = new Set<number>();
  doubtful: Sum[] = [];
  doubtfulOutline: Sum[] = [];
  private readonly sums: Sums;

  constructor(private readonly table: Figures) {
    this.sums = new Sums(table.measures, table.rows);
  }

  /** Rows that are called totals, and are. */
  labelled(): number[] {
    const { labels } = this.table;
    const named = labels.flatMap((cells) => {
      const rows = this.rowsWhere(cells, mayBeTotal);
      return rows.length > cells.length * 0.6 ? [] : rows;
    });
    const all = new Set(named);
    // `Total Energies` may well equal the one row above it.
    const namesGroup = (row: number) =>
      labels.some(
        ({ [row]: cell = "" }) =>
          isTotal(cell) ||
          (mayBeTotal(cell) && labels.some((cells) => [cells[row - 1], cells[row + 1]].includes(groupOf(cell)))),
      );
    return [...all].filter((row) =>
      DIRECTIONS.some((step) => {
        const sum = this.sums.beside(row, step, all, Number.POSITIVE_INFINITY);
        return sum && (sum.addends > 1 || namesGroup(row));
      }),
    );
  }

  /** The subtotals of a table that is all groups, whether they stand above their rows or below. */
  outline(): number[] {
    const kept = this.kept();
    const [best] = [kept, kept.toReversed()]
      .flatMap((rows) => outlinesOf(rows, this.table.measures, this.sums))
      .flatMap(({ sums, rows }) => {
        const ofSeveral = sums.filter(({ addends }) => addends > 1);
        // Pairs alone prove nothing, since a ledger has them too.
        if (ofSeveral.length === 0) return this.isHeaded(sums, rows) ? { sums, rows, bits: DOUBTFUL_OUTLINE_BITS } : [];
        if (ofSeveral.filter((sum) => this.isEvent(sum)).length * 2 >= ofSeveral.length) return [];
        // Without such labels, a row that equals the next may be a mere duplicate.
        const crossedBits = this.isCrossed(sums, kept) ? CROSSED_BITS + sums.length - ofSeveral.length : 0;
        return { sums, rows, bits: bitsOf(ofSeveral) + crossedBits };
      })
      .sort((a, b) => b.bits - a.bits);
    if (!best || best.bits < DOUBTFUL_OUTLINE_BITS) return [];
    if (best.bits >= SURE.outline) {
      const subtotals = new Set(rowsOf(best.sums));
      for (const row of best.rows) if (!subtotals.has(row)) this.members.add(row);
      return [...subtotals];
    }
    this.doubtfulOutline = best.sums.toSorted((a, b) => a.row - b.row);
    return [];
  }

  /** A row that is the sum of all the others. */
  grand(): number[] {
    const { rows, labels } = this.table;
    const kept = this.kept();
    const isEdge = ({ row }: Sum) => row === kept[0] || row === kept.at(-1);
    const isUnlabelled = ({ row }: Sum) =>
      labels.some((cells) => kept.every((at) => (cells[at] === "") === (at === row)));
    const sums = this.sums.ofAll(this.found).filter(({ addends }) => addends > 1);
    const sure = sums.find((sum) => {
      const bits = sum.bits + (isUnlabelled(sum) ? UNLABELLED_BITS : 0) - (isEdge(sum) ? 0 : Math.log2(rows));
      return bits >= SURE.grand && !this.isEvent(sum);
    });
    // In a column that counts the rows, 3 follows 1 and 2.
    this.doubtful = sure ? [] : sums.filter((sum) => isEdge(sum) && sum.bits > 0 && !this.isNumbered(sum.row));
    return sure ? [sure.row] : [];
  }

  /** Rows that each close a group (`step` -1), or open one (1). */
  subtotals(step: number): number[] {
    const { rows } = this.table;
    const isSure = ({ bits }: Sum) => bits >= SURE.alone + Math.log2(rows);
    const passed = new Set(this.found);
    const chain: Sum[] = [];
    for (let count = 0; count < rows; count++) {
      const row = step < 0 ? count : rows - 1 - count;
      const sum = passed.has(row) ? undefined : this.sums.beside(row, step, passed, SWEEP_REACH);
      if (!sum || sum.addends < 2 || this.isEvent(sum) || !(isSure(sum) || (sum.bounded && sum.bits > 0))) continue;
      chain.push(sum);
      passed.add(row);
    }
    const covered = chain.reduce((all, { addends }) => all + addends + 1, 0);
    const isWhole = chain.length > 1 && covered >= (rows - this.found.size) * 0.75 && bitsOf(chain) >= SURE.chain;
    return [...this.markedLike(chain, step), ...rowsOf(isWhole ? chain : chain.filter(isSure))];
  }

  /** All the rows that share a label with the first of `sums`, if each of them adds up too. */
  private markedLike([first]: Sum[], step: number): number[] {
    if (!first) return [];
    for (const cells of this.table.labels) {
      for (const markOf of LIKENESSES) {
        const mark = markOf(cells[first.row] ?? "");
        const marked = this.rowsWhere(cells, (cell) => markOf(cell) === mark);
        if (marked.length < 2 || marked.length > cells.length / 2) continue;
        const passed = new Set([...this.found, ...marked]);
        const sums = marked.flatMap((row) => this.sums.beside(row, step, passed, Number.POSITIVE_INFINITY) ?? []);
        const hasGroups = sums.filter(({ addends }) => addends > 1).length > 1;
        if (sums.length === marked.length && hasGroups && bitsOf(sums) >= SURE.marked) return marked;
      }
    }
    return [];
  }

  /** A payment equals the invoices before it. Like any event, and unlike a total, it has a date or a number of its own. */
  private isEvent({ row, independent, columns }: Sum): boolean {
    const isDated = this.table.dates.some(
      (cells) => cells[row] && [-2, -1, 1, 2].some((step) => (cells[row + step] || cells[row]) !== cells[row]),
    );
    // So has a reading whose time or position goes up by steady steps.
    const isStep = ({ name, values, unit }: Measure, step: number) => {
      const [own = 0, next = 0, after = 0] = [0, 1, 2].map((by) => values[row + step * by] ?? Number.NaN);
      return !columns.includes(name) && own !== next && Math.abs(own - 2 * next + after) < unit / 2;
    };
    const [first] = this.table.measures;
    const isReading = first !== undefined && DIRECTIONS.some((step) => isStep(first, step));
    return independent < 2 && (isDated || isReading || this.isNumbered(row));
  }

  private isNumbered(row: number): boolean {
    const counts = (values: number[], step: number) =>
      [1, 2].every((by) => values[row + step * by] === (values[row] ?? 0) + step * by);
    return this.table.measures.some(({ values }) => DIRECTIONS.some((step) => counts(values, step)));
  }

  private isCrossed(sums: Sum[], rows: number[]): boolean {
    const subtotals = new Set(rowsOf(sums));
    const members = rows.filter((row) => !subtotals.has(row));
    return this.table.labels.some((cells) => {
      const labels = new Set(members.map((row) => cells[row]));
      const recur = labels.size > 1 && labels.size <= members.length * 0.7;
      return recur && sums.every(({ row }) => !labels.has(cells[row]));
    });
  }

  /** Each of `sums` has a label of its own, in a column where the other rows' labels recur. */
  private isHeaded(sums: Sum[], rows: number[]): boolean {
    return this.table.labels.some((cells) => {
      const heads = new Set<string | undefined>(sums.map(({ row }) => cells[row]));
      const others = rows.map((row) => cells[row]).filter((cell) => !heads.has(cell));
      return heads.size === sums.length && others.length === sums.length && new Set(others).size < others.length;
    });
  }

  private kept(): number[] {
    return Array.from({ length: this.table.rows }, (_, row) => row).filter((row) => !this.found.has(row));
  }

  private rowsWhere(cells: string[], test: (cell: string) => boolean): number[] {
    return [...cells.keys()].filter((row) => !this.found.has(row) && test(cells[row] ?? ""));
  }
}

function totalsBeside(table: Figures, setAside: number[]): Totals {
  const search = new Search(table);
  const take = (rows: number[]) => {
    const totals = rows.filter((row) => !search.members.has(row));
    for (const row of totals) search.found.add(row);
    return totals.length > 0;
  };
  take(setAside);
  take(search.labelled());
  take(search.outline());
  // Once a level of subtotals is out of the way, the level above it adds up.
  for (let level = 0; level < MAX_LEVELS; level++) {
    if (!take(search.grand()) && !DIRECTIONS.some((step) => take(search.subtotals(step)))) break;
  }
  const { found, doubtful, doubtfulOutline } = search;
  return {
    rows: [...found].sort((a, b) => a - b),
    doubtful,
    doubtfulSubtotals: doubtfulOutline.filter(({ row }) => !found.has(row)),
  };
}

/** The first label that tells a row from the one above it. Those after it may be remarks. */
const ownLabel = ({ labels }: Figures, row: number) =>
  labels.find((cells) => cells[row] && cells[row] !== cells[row - 1])?.[row] ?? "";

/** A table's only "Total", in its last row, is a footer whether or not it adds up. */
function footerOf({ labels, rows }: Figures): number[] {
  return labels.some((cells) => cells.findIndex(isTotal) === rows - 1) ? [rows - 1] : [];
}

/** The rows of a table that are sums of others, whatever they are called, and the breakdowns that those sums leave out. */
export function findTotals(table: Figures): Totals {
  const plain = totalsBeside(table, []);
  if (!table.labels.some((cells) => cells.some(isBreakdown))) return plain;
  const breakdowns = Array.from({ length: table.rows }, (_, row) => row).filter(
    (row) => row > 0 && isBreakdown(ownLabel(table, row)),
  );
  const without = totalsBeside(table, breakdowns);
  const known = new Set([...plain.rows, ...breakdowns]);
  const best = without.rows.every((row) => known.has(row)) ? plain : without;
  return { ...best, rows: [...new Set([...best.rows, ...footerOf(table)])] };
}
