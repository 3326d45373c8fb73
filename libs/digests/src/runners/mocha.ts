import { type Failure, framesIn, JS_FRAME, linesBefore } from "../failure.ts";
import type { Block } from "../output.ts";
import type { Runner } from "../runner.ts";

const PASSING = /^ {2}(\d+ passing) \(\d+\w+\)$/;
const TITLE = /^ {2}(\d+)\) (.+)$/;
const FRAME = /^\s+at /;
/** Node's own assertions have a diff in their message, and Mocha adds another. */
const SECOND_DIFF = /^ {6}\+ expected - actual$/;

/** A title has a line for each suite, and the last ends in a colon. */
function failure({ head: [first = ""], body }: Block): Failure {
  const lines = [first, ...body];
  const length = lines.findIndex((line) => line.endsWith(":")) + 1;
  const report = linesBefore(lines.slice(length), FRAME);
  return {
    name: lines
      .slice(0, length)
      .map((line) => line.trim())
      .join(" > ")
      .slice(0, -1),
    message: (report.includes("+ actual - expected") ? linesBefore(report, SECOND_DIFF) : report).map((line) =>
      line.replace(/^ {5,6}/, ""),
    ),
    frames: framesIn(
      body.filter((line) => FRAME.test(line)),
      JS_FRAME,
    ),
  };
}

export const mocha: Runner = {
  sign: PASSING,
  failures(output) {
    output.takeOutline(/^(?: {2})+(?:[✔✓√-]|\d+\)) /, PASSING);
    const reports: Block[] = [];
    for (const { head, body } of output.takeBlocks(TITLE, /^(npm |> |\W*ELIFECYCLE|-{10}|={10})/)) {
      const last = reports.at(-1);
      // A message may hold a numbered list of its own.
      const isNext = !last || (Number(head[0]) === reports.length + 1 && last.body.at(-1) === "");
      if (isNext) reports.push({ head: head.slice(1), body });
      else last.body.push(`  ${head.join(") ")}`, ...body);
    }
    return reports.map(failure);
  },
  tallies: (output) =>
    output
      .takeBlocks(PASSING, /^(?! {2}\d+ (pending|failing)$)/)
      .map(({ head, body }) => [...head, ...body.map((line) => line.trim())].join(", ")),
};
