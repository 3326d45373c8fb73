import { plural, ToolError, take } from "@toolroll/core";
import { type Masker, maskerOf } from "@toolroll/core/secrets";
import type { Place, Workspace } from "@toolroll/core/workspace";
import { breakNotice, MAX_CHECKED, syntaxBreak, uncheckedNotices } from "../syntax/check.ts";
import { decoded } from "./decoded.ts";
import { diffLines } from "./diff.ts";
import { Draft } from "./draft.ts";
import { type Edit, replacementsFor } from "./match.ts";
import { applied, type Replacement } from "./spans.ts";
import { type Splice, type Units, unitsOf } from "./units.ts";

export interface Request extends Place {
  bytes: Uint8Array;
  /** `label` names an edit in an error, as in `Edit 2 of 5: `. */
  edits: (Edit & { label: string })[];
  dryRun: boolean;
  encoding?: string;
  /** For the diff. */
  room: number;
}

export interface Plan {
  count: number;
  summary: string;
  /** A syntax error and a diff, where there is more to tell than that the edits were made. */
  details: string[];
  isBroken?: boolean;
  /** The one stretch of bytes that holds every change; none if there is nothing to write. */
  splice?: Splice;
}

const MAX_LINES_NAMED = 10;

function edited(text: string, units: Units, { edits, shown }: Request) {
  const draft = new Draft(text);
  let [count, isLoose] = [0, false];
  for (const edit of edits) {
    try {
      const found = draft.edit(edit.old_text, (part) => replacementsFor(part, edit, units, draft.length));
      count += found.replacements.length;
      isLoose ||= found.isLoose;
    } catch (error) {
      if (!(error instanceof ToolError)) throw error;
      throw new ToolError(`${shown} is unchanged. ${edit.label}${error.message}`, error.hint);
    }
  }
  return { draft, count, isLoose };
}

/** The changes as replacements in the text from before them. */
function asReplacements(draft: Draft): Replacement[] {
  const { changes } = draft;
  const from = changes[0]?.start ?? 0;
  const changed = draft.slice(from, changes.at(-1)?.end ?? 0);
  let shift = 0;
  return changes.map(({ start, end, growth }) => {
    shift += growth;
    return { start: start - shift + growth, end: end - shift, text: changed.slice(start - from, end - from) };
  });
}

/** The one replacement that holds all of these. */
function asOne(text: string, replacements: Replacement[]): Replacement {
  const [start, end] = [replacements[0]?.start ?? 0, replacements.at(-1)?.end ?? 0];
  const shifted = replacements.map((one) => ({ ...one, start: one.start - start, end: one.end - start }));
  return { start, end, text: applied(text.slice(start, end), shifted) };
}

function linesOf(draft: Draft): string {
  const { changes } = draft;
  const lines = [...new Set(draft.linesAt(changes.slice(0, MAX_LINES_NAMED).map(({ start }) => start)))];
  return `line${lines.length > 1 ? "s" : ""} ${lines.join(", ")}${changes.length > MAX_LINES_NAMED ? ", …" : ""}`;
}

/** A secret beyond ASCII is known whole only once it is decoded. A file with none stays in its own, smaller units. */
function masked(stored: Units, masker: Masker, real: string) {
  const characters = decoded(stored);
  const view = masker.view(characters.text, real);
  if (characters.text === stored.text) return { units: stored, view };
  if (view.text !== characters.text) return { units: characters, view };
  return { units: stored, view: masker.view(stored.text, real) };
}

/** Works out what `edits`, one after another, make of a file. They see it as `read_file` shows it, secrets masked. */
export async function planEdits(workspace: Workspace, request: Request): Promise<Plan> {
  const { bytes, real, shown, dryRun, room } = request;
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const { units, view } = masked(await unitsOf(buffer, shown, request.encoding), await maskerOf(workspace), real);
  const { draft, count, isLoose } = edited(view.text, units, request);
  const inView = asReplacements(draft);
  const shownChange = asOne(view.text, inView);
  if (shownChange.text === view.text.slice(shownChange.start, shownChange.end))
    return { count: 0, summary: `${shown} is unchanged: the edits leave the text as it was.`, details: [] };

  const change = asOne(units.text, view.unmask(inView));
  const length = units.text.length + change.text.length - (change.end - change.start);
  const broken =
    length <= MAX_CHECKED &&
    (await syntaxBreak(shown, units.readable(applied(units.text, [change])), () => units.readable(units.text)));
  const details = broken ? [breakNotice(shown, broken, dryRun)] : uncheckedNotices(shown, length);
  if (units.note) details.push(`[${units.note}]`);
  const showsDiff = dryRun || isLoose;
  if (showsDiff) {
    const { taken, next } = take(diffLines(view.text, draft.toString(), draft.changes, units.readable), room);
    details.push(...taken);
    if (next)
      details.push(`[the rest of the diff is left out; ${dryRun ? "try fewer edits" : "read_file shows the result"}]`);
  }

  const where = showsDiff ? "" : `, at ${linesOf(draft)}`;
  const summary = `${dryRun ? "Would edit" : "Edited"} ${shown}: ${plural(count, "replacement")}${where}.`;
  const [splice] = units.splices([change]);
  return { count, summary, details, isBroken: Boolean(broken), splice: dryRun ? undefined : splice };
}
