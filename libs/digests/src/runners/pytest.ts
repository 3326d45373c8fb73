import {
  afterTraceback,
  chainFrames,
  type Failure,
  framesIn,
  linesBefore,
  PYTHON_DIFF_MARKS,
  PYTHON_FRAME,
  without,
} from "../failure.ts";
import type { Block } from "../output.ts";
import { anyOf, type Runner } from "../runner.ts";

const TALLY =
  /^(?:=+ )?((?:\d+ (?:passed|failed|errors?|skipped|xfailed|xpassed|deselected|warnings?)(?:, )?)+|no tests ran) in \d[\d.]*s\b/;
const TITLE = /^_+ (?!_ )(.+?) _+$/;
const SECTION = anyOf(/^(=+|!+) .+ (=+|!+)$/, TALLY);
const CAPTURED = /^-+ Captured .* -+$/;
const FRAME = /^(?<file>[^\s:<>][^:]*\.\w+):(?<line>\d+)(?::|$)/;
const ADVICE = /^\s*(Use -v to get more diff|Omitting \d+ identical items.*|\^+|File ".*", line \d+)$/;

function failure({ head: [title = ""], body }: Block): Failure {
  const report = linesBefore(body, CAPTURED);
  const marked = report.filter((line) => /^E( |$)/.test(line)).map((line) => line.slice(2));
  // `--tb=native` and doctests mark nothing.
  const message = marked.length > 0 ? marked : without(afterTraceback(report), FRAME);
  const framesOf = (lines: string[]) => [...framesIn(lines, FRAME), ...framesIn(lines, PYTHON_FRAME)].reverse();
  return {
    name: title.replace(/^ERROR (at )?/, ""),
    message: without(message, anyOf(ADVICE, PYTHON_DIFF_MARKS)),
    ...chainFrames(report, framesOf),
    printed: without(body.slice(report.length), CAPTURED),
  };
}

/** The summary's entries, with the places and the whole messages that `--tb=line` gives in the same order. */
function briefFailures(listed: Block[], oneLiners: string[]): Failure[] {
  const placed = oneLiners.flatMap((text) => {
    const frames = framesIn([text], FRAME);
    return frames.length > 0 ? { name: "A test", message: [text.replace(FRAME, "").trim()], frames } : [];
  });
  const named = listed.map(({ head: [, name, message = ""] }) => {
    const own = placed[0]?.message[0]?.includes(message.replace(/\.\.\.$/, "")) ? placed.shift() : undefined;
    return { message: [message], frames: [], ...own, name };
  });
  return [...named, ...placed];
}

export const pytest: Runner = {
  sign: anyOf(/^=+ test session starts =+$/, TALLY),
  failures(output) {
    output.takeBlocks(/^=+ warnings summary/, SECTION);
    const sections = output.takeBlocks(/^=+ (?:FAILURES|ERRORS) =+$/, anyOf(SECTION, TITLE));
    const reports = sections.length > 0 ? output.takeBlocks(TITLE, SECTION) : [];
    const oneLiners = sections.flatMap(({ body }) => body);
    const listed = output.takeBlocks(/^(FAILED|ERROR) (\S+\.\w+(?:::[^[]*?(?:\[.*?\])?)?)(?: - (.*))?$/, /^\S/);
    // With `--tb=line`, only errors have reports.
    const isReported = ({ head: [kind] }: Block) =>
      reports.length > 0 && (kind === "ERROR" || !oneLiners.some(Boolean));
    const unreported = listed.filter((entry) => !isReported(entry));
    const interrupts = output.takeBlocks(/^!+ KeyboardInterrupt !+$/, SECTION).map(({ body }) => ({
      name: "The test that was running",
      message: ["stopped here"],
      frames: framesIn(body, FRAME),
    }));
    return [...reports.map(failure), ...briefFailures(unreported, oneLiners), ...interrupts];
  },
  tallies: (output) => output.take(TALLY).map(([counts = ""]) => counts),
  noise: anyOf(
    /^=+ (test session starts|short test summary info) =+$/,
    /^(platform \w+ -- Python|(rootdir|configfile|testpaths|plugins|cachedir|benchmark|asyncio): |collect(ed|ing) )/,
    /^(\S+\.\w+ )?[.FEsxX]+( +\[ *\d+%\])?$/,
  ),
};
