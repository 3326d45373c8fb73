import { type Dirent, lstatSync, readdirSync } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { ifPossible } from "./paths.ts";

/** A change this soon after the last one may get the same time stamp. */
const STAMP_GRAIN_MS = 2000;
const MAX_BLOCK_MS = 10;

export interface Sorted<Item> {
  items: Item[];
  /** The folders to go into. */
  folders: string[];
}

/** Makes a function to await often in a long synchronous loop, so that other calls get their turn. */
export function pacer(): () => Promise<void> | undefined {
  let since = performance.now();
  return () => {
    if (performance.now() - since < MAX_BLOCK_MS) return undefined;
    since = performance.now();
    return nextTurn();
  };
}

/** Repeats a search of whole trees for the price of one `lstat` a folder: only those that changed are read again. */
export class Tree<Item> {
  private known = new Map<string, Sorted<Item> & { stamp: number }>();

  /** `sort` gets no entries for a folder that cannot be listed. */
  constructor(
    private readonly tops: string[],
    private readonly sort: (folder: string, entries: Dirent[] | undefined) => Sorted<Item>,
  ) {}

  async scan(): Promise<Item[]> {
    const seen: typeof this.known = new Map();
    const items: Item[] = [];
    const queue = [...this.tops];
    const pace = pacer();
    const settled = Date.now() - STAMP_GRAIN_MS;
    for (const folder of queue) {
      const stats = ifPossible(() => lstatSync(folder));
      if (stats && !stats.isDirectory()) continue;
      let listing = this.known.get(folder);
      if (!listing || listing.stamp !== stats?.ctimeMs) {
        const entries = ifPossible(() => readdirSync(folder, { withFileTypes: true }));
        const stamp = stats && stats.ctimeMs < settled ? stats.ctimeMs : Number.NaN;
        listing = { ...this.sort(folder, entries), stamp };
      }
      seen.set(folder, listing);
      for (const item of listing.items) items.push(item);
      for (const inner of listing.folders) queue.push(inner);
      const pause = pace();
      if (pause) await pause;
    }
    this.known = seen;
    return items;
  }
}
