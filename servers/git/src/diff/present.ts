import { clipMiddle, formatCount } from "@toolroll/core";
import { decode, encodingNote } from "@toolroll/core/encoding";
import { textsOf } from "../repository/blobs.ts";
import type { Git } from "../repository/git.ts";
import type { Repository } from "../repository/repository.ts";
import type { Patch } from "./changes.ts";

const MAX_LINE = 500;
const WORDS: Record<string, string> = { A: "new", D: "deleted", T: "type changed" };
const MODES: Record<string, string> = { 100755: "executable", 100644: "not executable" };

/** git cuts the line that heads a hunk at 80 bytes, and the start of a secret is not known for one. */
const withoutCutValue = (line: string) => line.replace(/^(@@ [^@]+@@ (?=.{76})[^"'`=:]*).*/s, "$1");

/** Line ends are not shown, so a change of them would look like no change. */
function lineEndsOf({ lines = [] }: Patch): string | undefined {
  const [before, after] = ["-", "+"].map((sign) => lines.find((line) => line.startsWith(sign))?.endsWith("\r"));
  if (before === undefined || after === undefined || before === after) return undefined;
  return after ? "LF to CRLF" : "CRLF to LF";
}

/** `src/a.ts +3 -1 (new, staged)`. */
export function headingOf(repository: Repository, patch: Patch, remarks: (string | false | undefined)[]): string {
  const { status, path, oldPath, added, removed, modes } = patch;
  const about = [
    status === "R" ? `was ${repository.show(oldPath)}` : WORDS[status],
    !"ADT".includes(status) && modes[0] !== modes[1] && `now ${MODES[modes[1]]}`,
    lineEndsOf(patch),
    ...remarks,
  ].filter(Boolean);
  const counts = `${added ? ` +${formatCount(added)}` : ""}${removed ? ` -${formatCount(removed)}` : ""}`;
  return `${repository.show(path)}${counts}${about.length > 0 ? ` (${about.join(", ")})` : ""}`;
}

/** Both versions whole. One that has no id yet is the working file. */
async function sidesOf(repository: Repository, git: Git, { blobs, path }: Patch) {
  const texts = textsOf(git, blobs);
  const [before, stored] = [(await texts.next()).value, (await texts.next()).value];
  const working =
    /^0+$/.test(blobs[1]) && (await repository.workspace.readFile(repository.realOf(path)).catch(() => {}));
  return { before, after: working ? (await decode(working.bytes)).text : stored };
}

/** A file's hunks as they are shown, line for line: decoded, masked, and with no more in a header than a reader uses. */
export async function hunksOf(
  repository: Repository,
  git: Git,
  patch: Patch,
): Promise<{ lines: string[]; note: string }> {
  const { masker } = repository;
  const { text, charset } = await decode(Buffer.from(patch.lines?.map(withoutCutValue).join("\n") ?? "", "latin1"));
  let masked = text;
  // A renamed file is as secret as either of its names.
  for (const real of new Set([patch.oldPath, patch.path].map((path) => repository.realOf(path)))) {
    const sides = masker.needsSides(masked, real) ? await sidesOf(repository, git, patch) : undefined;
    masked = masker.maskDiff(masked, real, sides);
  }
  const lines = masked
    .split("\n")
    .map((line) => clipMiddle(line.replace(/^@@ -\S+ \+(\d+)\S* @@/, "@@ $1").replace(/\r$/, ""), MAX_LINE));
  const note = encodingNote(charset, "");
  return { lines, note: note ? ` [${note}]` : "" };
}
