import { clipMiddle, fairShare, formatCount, type Image, messageOf, roomIn, ToolError } from "@toolroll/core";
import { maskerOf } from "@toolroll/core/secrets";
import type { Workspace } from "@toolroll/core/workspace";
import { quoted } from "../names.ts";
import { Boilerplate } from "./boilerplate.ts";
import { readMasked } from "./read.ts";
import { MAX_IMAGE_BYTES, type Options, type Read } from "./request.ts";
import { withMatches } from "./wildcards.ts";

/** With less room than this, a file is better left for the next call. */
const MIN_SHARE = 500;
/** How long one document may hold up the others. */
const PATIENCE_MS = 15_000;

/** Each file under its name. Short files come whole, and the long ones share the rest of the budget equally. */
export async function readMany(
  workspace: Workspace,
  { paths: given, range, budget }: { paths: string[]; range: Options; budget: number },
): Promise<Read> {
  const { paths, notes } = await withMatches(workspace, given);
  const noted = clipMiddle(notes.map((note) => `${note}\n`).join(""), budget / 4);
  const masker = await maskerOf(workspace);
  let imageRoom = MAX_IMAGE_BYTES;

  async function section(path: string, room: number) {
    const heading = `==> ${quoted(path, /\p{Cc}/u)} <==\n`;
    const naming = `path=${JSON.stringify(path)} `;
    try {
      const request = { path, range, naming, imageRoom, patience: PATIENCE_MS, budget: room - heading.length - 1 };
      const { output, sights } = await readMasked(workspace, masker, request);
      const parts = [output].flat();
      const images = parts.filter((part) => typeof part !== "string");
      const content = parts.filter((part) => typeof part === "string").join("");
      for (const { data } of images) imageRoom -= data.length * 0.75;
      return { path, text: heading + content + (/\n$|^$/.test(content) ? "" : "\n"), images, sights };
    } catch (error) {
      return {
        path,
        text: clipMiddle(`${heading}[error: ${messageOf(error).replaceAll("\n", " ")}]\n`, room),
        images: [],
        sights: [],
        failed: true,
      };
    }
  }

  const room = roomIn(budget, noted);
  const sections = [];
  let least = 0;
  for (const path of paths) {
    const read = await section(path, room);
    least += Math.min(read.text.length, MIN_SHARE + 2 * path.length);
    if (least > room && sections.length > 0) break;
    sections.push(read);
  }
  const share = fairShare(
    sections.map(({ text }) => text.length),
    room,
  );
  const parts: (string | Image)[] = [];
  const sights: Read["sights"] = [];
  const boilerplate = new Boilerplate();
  let text = noted;
  for (const whole of sections) {
    const fitted = whole.text.length > share ? await section(whole.path, share) : whole;
    text += boilerplate.without(whole.path, fitted.text);
    sights.push(...fitted.sights);
    if (fitted.images.length === 0) continue;
    parts.push(text, ...fitted.images);
    text = "";
  }
  if (sections.length < paths.length) {
    const next = clipMiddle(JSON.stringify(paths[sections.length]), 120);
    text += `[files 1-${sections.length} of ${formatCount(paths.length)}; continue with the paths from ${next} on]`;
  } else if (sections.every(({ failed }) => failed)) throw new ToolError(text.trimEnd());
  return { output: text ? [...parts, text] : parts, sights };
}
