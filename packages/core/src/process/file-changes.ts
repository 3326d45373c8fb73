import { join } from "node:path";
import { statOf } from "./paths.ts";
import { pacer, Tree } from "./tree.ts";

/** File times come from a clock that ticks this seldom, at worst, on local disks. */
const TICK_MS = 20;

export interface FileChange {
  path: string;
  kind: "created" | "changed" | "deleted";
}

/** Tells a long-lived engine what changed on disk since it last asked. Unlike a watcher, it is never late. */
export class FileChanges {
  private readonly tree: Tree<string>;
  private stamps = new Map<string, string>();

  constructor(tops: string[], { files, skip }: { files: RegExp; skip: RegExp }) {
    this.tree = new Tree(tops, (folder, entries = []) => ({
      items: entries.flatMap((entry) =>
        !entry.isDirectory() && files.test(entry.name) ? join(folder, entry.name) : [],
      ),
      folders: entries.flatMap((entry) =>
        entry.isDirectory() && !skip.test(entry.name) ? join(folder, entry.name) : [],
      ),
    }));
  }

  /** The first answer is that every file was created. Ask one at a time. */
  async next(): Promise<FileChange[]> {
    const stamps = new Map<string, string>();
    const changes: FileChange[] = [];
    const pace = pacer();
    for (const path of await this.tree.scan()) {
      const stats = statOf(path);
      if (!stats) continue;
      const stamp = `${stats.ino} ${stats.size} ${stats.ctimeMs}`;
      const before = this.stamps.get(path);
      if (before !== stamp) changes.push({ path, kind: before === undefined ? "created" : "changed" });
      // A second write within the tick would look the same, so such a file counts as changed next time too.
      stamps.set(path, Math.abs(Date.now() - stats.ctimeMs) < TICK_MS ? "" : stamp);
      const pause = pace();
      if (pause) await pause;
    }
    for (const path of this.stamps.keys()) if (!stamps.has(path)) changes.push({ path, kind: "deleted" });
    this.stamps = stamps;
    return changes;
  }
}
