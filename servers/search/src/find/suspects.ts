import { groupBy } from "@toolroll/core";
import { isBinary } from "@toolroll/core/file-type";
import { isRaw, type Place, type Workspace } from "@toolroll/core/workspace";
import { extensionOf } from "@toolroll/documents/convert/kinds";
import { startOf } from "../copies/sniff.ts";
import type { Hit } from "../present/pages.ts";
import { EITHER, TEXT } from "../ripgrep/file-kinds.ts";

/** If this many files of one extension are plain text, the others are taken to be. */
const ENOUGH = 50;
/** How many files are open at a time. */
const AT_ONCE = 32;

/** The files whose first bytes pass `test`. */
async function starting<File extends Place>(
  workspace: Workspace,
  files: File[],
  test: (start: Buffer) => boolean,
): Promise<File[]> {
  const found: File[] = [];
  for (let at = 0; at < files.length; at += AT_ONCE) {
    const batch = files.slice(at, at + AT_ONCE);
    const starts = await Promise.all(batch.map((file) => startOf(workspace, file)));
    const passes = starts.map(test);
    found.push(...batch.filter((_, index) => passes[index]));
  }
  return found;
}

/** The files that were set aside, less those that are plainly binary, which are not worth a thread. */
export async function worthCopying<File extends Place>(workspace: Workspace, aside: File[]): Promise<File[]> {
  const unsure = aside.filter(({ real }) => EITHER.includes(extensionOf(real)));
  const binary = new Set(await starting(workspace, unsure, isBinary));
  return aside.filter((file) => !binary.has(file));
}

/** A count alone does not tell whether the file is binary, as its rows do. */
async function mayBeBinary(workspace: Workspace, counted: Hit[]): Promise<Hit[]> {
  const withNul = (hits: Hit[]) => starting(workspace, hits, (start) => start.includes(0));
  const kinds = [...groupBy(counted, ({ real }) => extensionOf(real))].filter(([extension]) => !TEXT.has(extension));
  const found = await withNul(kinds.flatMap(([, hits]) => hits.slice(0, ENOUGH)));
  const mixed = new Set(found.map(({ real }) => extensionOf(real)));
  const rest = kinds.flatMap(([extension, hits]) => (mixed.has(extension) ? hits.slice(ENOUGH) : []));
  return [...found, ...(await withNul(rest))];
}

/** The hits whose count or rows cannot be taken from the file itself: it holds a NUL, or no argument can name it. */
export async function suspectsAmong(workspace: Workspace, hits: Hit[]): Promise<Hit[]> {
  return [
    ...hits.filter(({ hasNul, rows, real }) => hasNul || (!rows && isRaw(real))),
    ...(await mayBeBinary(
      workspace,
      hits.filter(({ isCountOnly }) => isCountOnly),
    )),
  ];
}
