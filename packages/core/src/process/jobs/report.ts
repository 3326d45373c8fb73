import { constants } from "node:os";
import { basename } from "node:path";
import { ERROR_BUDGET } from "../../runtime/result.ts";
import { ToolError } from "../../runtime/tool-error.ts";
import { clipMiddle } from "../../text/clip.ts";
import { plural } from "../../text/numbers.ts";
import { pageNotice, roomIn, take } from "../../text/page.ts";
import { excerpt } from "./excerpt.ts";
import type { Job, Summary } from "./job.ts";

export interface Frame {
  budget: number;
  /** Lines to put first. */
  preface: string[];
  /** `wait_go job=a1`. Asking for it keeps the job. */
  handle(): string;
  limitSeconds: number;
}

const sizeOf = (lines: string[]) => lines.reduce((sum, line) => sum + line.length + 1, 0);

function ending({ outcome: { code = 0, stoppedBy } }: Job, limitSeconds: number): string {
  if (stoppedBy === "caller") return "stopped";
  if (stoppedBy) return `stopped after ${limitSeconds} s; a larger --job-timeout allows more`;
  const [signal] = Object.entries(constants.signals).find(([, number]) => number === code - 128) ?? [];
  return `exit code ${code}${signal ? ` (${signal})` : ""}`;
}

/** A job's line in the list of jobs. */
export function listing(job: Job, limitSeconds: number): string {
  const seconds = Math.round((performance.now() - job.startedAt) / 1000);
  const words = [basename(job.request.program), ...job.request.args].join(" ").replace(/\s+/g, " ");
  return `${job.id} [${job.isRunning ? `running for ${seconds} s` : ending(job, limitSeconds)}] ${clipMiddle(words, 200)}`;
}

interface Body {
  text: string;
  /** The parts of the last line. */
  notice: (string | false)[];
}

function logBody(job: Job, room: number, { handle, limitSeconds }: Frame): Body {
  const { text, offset } = excerpt(job.log.read(), job.log.unread, room);
  const earlier = job.log.unread > 0 && `from line ${job.log.unread + 1}`;
  const rest = offset !== undefined && `read what is left out with ${handle()} offset=${offset}`;
  return { text, notice: [!job.isRunning && ending(job, limitSeconds), !job.isRunning && earlier, rest] };
}

function summaryBody(
  job: Job,
  { text, failed, hasEnding }: Summary,
  room: number,
  { handle, limitSeconds }: Frame,
): Body {
  // Little is wanted of a success. Its log is kept all the same, in the list of jobs.
  const hasPassed = !job.isRunning && job.outcome.code === 0 && !job.outcome.stoppedBy && !failed;
  if (hasPassed && hasEnding && text.length <= room && !text.includes("[…") && handle()) return { text, notice: [] };
  const stopped = (hasEnding || job.outcome.stoppedBy !== undefined) && !job.isRunning && ending(job, limitSeconds);
  if (text.length <= room) {
    const isAbridged = failed || hasEnding || text.includes("[…");
    return { text, notice: [stopped, isAbridged && !job.isRunning && `log: ${handle()} offset=1`] };
  }
  if (job.isRunning) return { text: clipMiddle(text, room), notice: [] };
  const lines = text.split("\n");
  if (job.summaryAt === undefined) {
    job.summaryAt = job.log.count;
    job.log.append(lines);
  }
  const { taken } = take(job.log.read().from(job.summaryAt), room);
  const more = plural(job.log.count - job.summaryAt - taken.length, "more line");
  const next = `${more}; continue with ${handle()} offset=${job.summaryAt + taken.length + 1}, or read the log from offset=1`;
  return { text: taken.join("\n"), notice: [stopped, next] };
}

/** What a job has come to, within the budget. */
export function report(job: Job, frame: Frame): Summary {
  const { code, stoppedBy } = job.outcome;
  const roomIf = (failed: boolean) =>
    roomIn(Math.min(frame.budget, failed ? ERROR_BUDGET : frame.budget), ...frame.preface);
  const exitFailed = !job.isRunning && (stoppedBy ? stoppedBy === "time limit" : code !== 0);
  // Remarks are few and short, but are known only once the text is.
  const summary = job.summarise(roomIn(roomIf(!job.isRunning && code !== 0)));
  const failed = exitFailed || (!job.isRunning && Boolean(summary?.failed));
  const bodyIn = (room: number) => (summary ? summaryBody(job, summary, room, frame) : logBody(job, room, frame));

  let body = bodyIn(roomIf(failed));
  const remarks = take(job.remarks(body.text, failed), roomIf(failed) / 2).taken;
  if (remarks.length > 0) body = bodyIn(roomIf(failed) - sizeOf(remarks));
  if (job.isRunning) job.log.unread = summary ? 0 : job.log.count;

  const notice = body.notice.filter(Boolean).join("; ");
  const state = [job.takeReadiness(), "still running"].filter(Boolean).join("; ");
  const last = [notice && `[${notice}]`, job.isRunning && `[${state}; continue with ${frame.handle()}]`];
  return { text: [...frame.preface, body.text, ...remarks, ...last].filter(Boolean).join("\n"), failed };
}

/** The log from line `offset`, counted from 1. */
export function logPage(job: Job, offset: number, { budget, handle, limitSeconds }: Frame): string {
  const lines = job.log.read();
  if (offset > Math.max(lines.length, 1) && !job.isRunning)
    throw new ToolError(`offset=${offset} is past the end: the log has ${plural(lines.length, "line")}.`);
  const { taken, next } = take(lines.from(offset - 1), roomIn(budget));
  const last = offset - 1 + taken.length;
  const more = next === undefined ? undefined : `${handle()} offset=${last + 1}`;
  const span =
    taken.length > 0 ? [pageNotice({ unit: "lines", first: offset, last, total: lines.length, next: more })] : [];
  const state = job.isRunning ? `[still running; continue with ${handle()}]` : `[${ending(job, limitSeconds)}]`;
  return [...taken, ...span, ...(more ? [] : [state])].join("\n");
}
