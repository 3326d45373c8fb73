import { groupBy } from "@toolroll/core";
import type { Workspace } from "@toolroll/core/workspace";
import { formatByName } from "./formats.ts";

export const MAX_LISTED = 200;
const PASSED_OVER = /^(\.|node_modules$)/;

interface DataFile {
  shown: string;
  bytes: number;
}

/** The first data files under a folder. */
export async function dataFilesUnder(
  workspace: Workspace,
  path: string,
  signal: AbortSignal,
): Promise<{ files: DataFile[]; isCut: boolean }> {
  const files: DataFile[] = [];
  for await (const { entries } of workspace.walk(path, {
    all: true,
    signal,
    enter: ({ name }) => !PASSED_OVER.test(name),
  })) {
    for (const { kind, name, real, shown } of entries) {
      if (kind !== "file" || !formatByName(name) || formatByName(name) === "html") continue;
      if (files.length === MAX_LISTED) return { files, isCut: true };
      files.push({ shown, bytes: (await workspace.stat(real)).stats.size });
    }
  }
  return { files, isCut: false };
}

/** Files whose names differ only in their numbers, such as a log's days, go together under a wildcard. */
export function seriesOf(files: DataFile[]): { name: string; members: DataFile[] }[] {
  const groups = groupBy(files, ({ shown }) => shown.replace(/\d[\d_-]*(?=[^/]*\.[^/]*$)/g, "*"));
  return [...groups].map(([wildcard, members]) => ({
    name: members.length > 1 ? wildcard : (members[0]?.shown ?? ""),
    members,
  }));
}
