import type { Cell } from "./cell.ts";
import type { Range } from "./range.ts";

/** Rows and columns count from 0, at A1. */
export interface Sheet {
  name: string;
  hidden: boolean;
  /** Each ends at its last value. A merged value is in its first cell only. */
  rows: (Cell | undefined)[][];
  merges: Range[];
  hiddenRows: number[];
  hiddenColumns: number[];
}
