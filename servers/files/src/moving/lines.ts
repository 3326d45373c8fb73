import { type Context, groupBy, head, plural, ToolError } from "@toolroll/core";
import { charsetOf } from "@toolroll/core/encoding";
import { maskerOf } from "@toolroll/core/secrets";
import { changeMark, type Step, type Workspace } from "@toolroll/core/workspace";
import { bytesToWrite, onlyGuessed } from "../editing/content.ts";
import { formatOf, SAMPLE_BYTES } from "../format.ts";
import type { Resources } from "../resources.ts";

const MAX_BYTES = 20e6;
const MAX_QUOTE = 50;

/** The lines of `path`, counted from 1, and the file at whose end they go. */
export interface LineMove {
  path: string;
  first: number;
  last: number;
  destination: string;
}

const linesOf = (text: string) => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

async function openSource(workspace: Workspace, path: string) {
  const { real, shown, bytes } = await workspace.readFile(path, MAX_BYTES);
  const charset = await charsetOf(bytes);
  const whole = charset.decode(bytes);
  if ("type" in (await formatOf(bytes.subarray(0, SAMPLE_BYTES))) || !charset.encode(whole)?.equals(bytes))
    throw new ToolError(`${shown} is not plain text, so its lines cannot be moved.`);
  const mark = whole.startsWith("\uFEFF") ? "\uFEFF" : "";
  const text = whole.slice(mark.length);
  const masker = await maskerOf(workspace);
  const mask = (version: string) => masker.mask(version, real);
  return {
    real,
    shown,
    bytes,
    charset,
    mark,
    mask,
    masked: linesOf(mask(text)),
    lines: linesOf(text),
    taken: new Set<number>(),
  };
}

type Source = Awaited<ReturnType<typeof openSource>>;

function take({ shown, charset, lines, masked, taken }: Source, { first, last, destination }: LineMove): string {
  if (/[\\/]$/.test(destination)) throw new ToolError(`Lines go to a file, and ${destination} is a folder.`);
  if (first > lines.length) throw new ToolError(`${shown} has only ${plural(lines.length, "line")}.`);
  const [text = "", visible] = [lines, masked].map((all) => all.slice(first - 1, last).join(""));
  // Away from the lines around it, a secret might no longer be known for one.
  if (text !== visible) throw new ToolError(`Nothing was moved: those lines of ${shown} hold a secret.`);
  if (charset.isGuess && /\P{ASCII}/u.test(text)) throw onlyGuessed(shown, charset);
  for (let at = first - 1; at < Math.min(last, lines.length); at++) taken.add(at);
  return text.endsWith("\n") ? text : `${text}\n`;
}

const cutting = ({ real, shown, bytes, charset, mark, lines, mask, masked, taken }: Source): Step => ({
  kind: "update",
  path: real,
  edit(now) {
    if (!now.equals(bytes)) throw new ToolError(`${shown} changed meanwhile, so nothing was moved.`, "Read it again.");
    const [left = "", visible] = [lines, masked].map((all) => all.filter((_, at) => !taken.has(at)).join(""));
    if (mask(left) !== visible)
      throw new ToolError(`Nothing was moved: those lines of ${shown} mark a secret beside them.`);
    return charset.encode(mark + left);
  },
});

const appending = (path: string, text: string): Step => ({
  kind: "append",
  path,
  async content(file) {
    const before = file && (await file.readAll(MAX_BYTES));
    const isMidLine = before && /[^\n\uFEFF]$/.test((await charsetOf(before)).decode(before).slice(-1));
    // A file that has lines already keeps its own kind of line end.
    const lines = before?.length ? text.replaceAll("\r\n", "\n") : text;
    return bytesToWrite(isMidLine ? `\n${lines}` : lines, file, undefined);
  },
});

/** Line numbers can be out of date, so the result shows where each piece starts and ends. */
function summaryOf(text: string): string {
  const filled = text.split("\n").flatMap((line) => (/[\p{L}\p{N}]/u.test(line) ? line.trim() : []));
  return [...new Set([filled[0], filled.at(-1)])].map((line = "") => head(line, MAX_QUOTE)).join(" … ");
}

/** Takes lines out of files, and adds them to the ends of others, so that no code has to be typed again. */
export async function moveLines(moves: LineMove[], isCopy: boolean, call: Context<Resources>): Promise<string> {
  const { workspace } = call;
  const sources = new Map<string, Source>();
  const pieces: { to: string; text: string }[] = [];
  for (const move of moves) {
    const [from, to] = [await workspace.resolve(move.path), await workspace.resolve(move.destination)];
    const source = sources.get(from.real) ?? (await openSource(workspace, move.path));
    sources.set(from.real, source);
    pieces.push({ to: to.real, text: take(source, move) });
  }
  const steps = [
    ...[...groupBy(pieces, ({ to }) => to)].map(([to, own]) => appending(to, own.map(({ text }) => text).join(""))),
    ...(isCopy ? [] : [...sources.values()].map(cutting)),
  ];
  const { id } = await workspace.change(steps, call, { tool: "move_file" });
  const count = pieces.reduce((sum, { text }) => sum + linesOf(text).length, 0);
  return [
    `${isCopy ? "Copied" : "Moved"} ${plural(count, "line")}.${changeMark(id)}`,
    ...pieces.map(({ text }) => summaryOf(text)),
  ].join("\n");
}
