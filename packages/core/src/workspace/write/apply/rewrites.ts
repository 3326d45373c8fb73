import { closeSync, constants, fchmodSync, fchownSync, fstatSync, ftruncateSync, type Stats } from "node:fs";
import { dirname } from "node:path";
import { ifPossible } from "../../policy/paths.ts";
import { stampOf } from "../../read/stamp.ts";
import { blocking, flush, rename, statIfAny, withOpen } from "../blocking.ts";
import {
  digestOf,
  Interrupted,
  type Piece,
  type Range,
  type Splice,
  slice,
  wholeFile,
  writePieces,
} from "../content.ts";
import type { Operation, Rewritten } from "../history/format.ts";
import { inBatches } from "../members.ts";
import type { Rewrite } from "../plan/plan.ts";
import { type Attempt, doing } from "./attempt.ts";
import { copyAttributes } from "./attributes.ts";

const { O_APPEND, O_CREAT, O_EXCL, O_WRONLY, W_OK } = constants;

/**
 * A new file in the old one's place needs a process to copy its attributes. In a change of more files than this, which
 * only the journal can make whole anyway, the small ones are written in place.
 */
const MAX_SWAPS = 4;
const MAX_SMALL = 2 ** 20;
const NOTHING: Range = { file: "", start: 0, length: 0 };

type Overwrite = Extract<Operation, { kind: "overwrite" }>;
type Swap = Extract<Operation, { kind: "swap" }>;

interface Staged {
  rewrite: Rewrite;
  operation: Overwrite | Swap;
  effect: Rewritten;
}

const succeeds = (step: () => void) => ifPossible(() => [step()]) !== undefined;

/** A write in place clears the set-user and set-group bits. */
const changesMode = ({ mode, stats }: Rewrite) => mode !== undefined || (stats.mode & 0o6000) !== 0;

/** Writes the new file beside the old, unless it could not have the old one's owner. */
async function stageSwap({ place, stats, mode }: Rewrite, content: Piece[], { journal, signal }: Attempt) {
  const folder = dirname(place.real);
  if (!succeeds(() => blocking.access(folder, W_OK))) return undefined;
  const staged = journal.temporaryIn(folder);
  return withOpen(blocking.open(staged, O_WRONLY | O_CREAT | O_EXCL, 0o600), async (fd) => {
    if (!succeeds(() => fchownSync(fd, stats.uid, stats.gid))) return undefined;
    await writePieces(fd, 0, content, signal);
    // The digest is worked out while the two others are waited for.
    const work = [flush(fd), copyAttributes(place.real, staged), digestOf(content, signal)] as const;
    await Promise.allSettled(work);
    const [, , digest] = await Promise.all(work);
    if (!succeeds(() => fchmodSync(fd, mode ?? stats.mode & 0o7777))) return undefined;
    return { staged, spare: journal.temporaryIn(folder), digest };
  });
}

async function stage(rewrite: Rewrite, splice: Splice, isBulk: boolean, attempt: Attempt): Promise<Staged> {
  const { journal, signal } = attempt;
  const { place, stats, mode, way } = rewrite;
  const { head, tail, middle, old = wholeFile(place.real, stats.size) } = splice;
  const end = stats.size - tail;
  const rest = [...middle, slice(old, end)];
  const content = [slice(old, 0, head), ...rest];
  const isCheaperInPlace = isBulk && stats.size <= MAX_SMALL && mode === undefined;
  const mustStay = way !== undefined || stats.nlink > 1 || attempt.avoidsRenames;
  const swap = mustStay || isCheaperInPlace ? undefined : await stageSwap(rewrite, content, attempt);
  const digest = swap?.digest ?? (await digestOf(way === "append" ? middle : content, signal));
  const path = place.real;
  const effect = {
    path,
    head,
    digest,
    appended: way === "append",
    ...(mode !== undefined && { mode: stats.mode & 0o7777 }),
  };

  if (swap) {
    const before = journal.noUndo ? NOTHING : await journal.keep([slice(old, head, end)], signal);
    return { rewrite, operation: { kind: "swap", path, ...swap }, effect: { ...effect, tail, before } };
  }
  // What follows a change of length moves, so all of it is written, and has to be kept.
  const before = await journal.keep([slice(old, head)], signal);
  const after = await journal.keep(rest, signal);
  const operation: Overwrite = {
    kind: "overwrite",
    path,
    start: head,
    before,
    after,
    mode: changesMode(rewrite) ? stats.mode & 0o7777 : undefined,
  };
  return { rewrite, operation, effect: { ...effect, tail: 0, before } };
}

function refuseChanged({ place, stats }: Rewrite, now: Stats | undefined): void {
  if (!now || stampOf(now) !== stampOf(stats)) throw new Interrupted(place.real);
}

async function swap(rewrite: Rewrite, { path, staged, spare }: Swap): Promise<void> {
  const check = () => refuseChanged(rewrite, statIfAny(path));
  check();
  // Not every disk has links. Without one, the name is empty for an instant.
  if (!succeeds(() => blocking.link(path, spare))) await rename(path, spare, check);
  await rename(staged, path);
}

/** Returns the file, still open and not yet flushed. */
async function overwrite({ rewrite, effect }: Staged, operation: Overwrite): Promise<number> {
  const { way, stats, mode } = rewrite;
  const fd = blocking.open(operation.path, O_WRONLY | (way === "append" ? O_APPEND : 0));
  try {
    const now = fstatSync(fd);
    // Another program may be adding to the same log, which is no reason to start again.
    if (way === "append" && now.ino === stats.ino) effect.head = operation.start = now.size;
    else refuseChanged(rewrite, now);
    await writePieces(fd, operation.start, [operation.after]);
    if (operation.after.length < operation.before.length) ftruncateSync(fd, operation.start + operation.after.length);
    if (changesMode(rewrite)) succeeds(() => fchmodSync(fd, mode ?? stats.mode & 0o7777));
    return fd;
  } catch (error) {
    closeSync(fd);
    throw error;
  }
}

/** Gives files their new content. All of it is worked out, and is on disk, before the first file changes. */
export async function applyRewrites(rewrites: Rewrite[], attempt: Attempt): Promise<void> {
  const { journal, effects, signal } = attempt;
  const writing = <Result>({ place }: Rewrite, work: () => Promise<Result>) => doing(`write ${place.shown}`, work);
  const staged: Staged[] = [];
  for (const rewrite of rewrites) {
    signal.throwIfAborted();
    await writing(rewrite, async () => {
      const splice = await rewrite.splice();
      if (splice) staged.push(await stage(rewrite, splice, rewrites.length > MAX_SWAPS, attempt));
    });
  }
  await journal.announce(staged.map(({ operation }) => operation));

  async function apply(one: Staged): Promise<void> {
    if (one.operation.kind === "swap") await swap(one.rewrite, one.operation);
    else await withOpen(await overwrite(one, one.operation), flush);
  }
  await inBatches(staged, (one) => writing(one.rewrite, () => apply(one)), signal);
  effects.rewritten = staged.map(({ effect }) => effect);
}
