import { type Failure, framesIn, JS_FRAME, linesAfter, without } from "../failure.ts";
import { anyOf, type Runner } from "../runner.ts";

const COUNT =
  /^ {2}(\d+ (?:tests? (?:passed|failed|skipped|todo)|known failures?|uncaught exceptions?|unhandled rejections?))$/;
const RULE = /^ {2}─$/;
const FAILED = /^ {2}✘ \[fail\]: /;
const PLACE = /^ {2}(?<file>\S+\.\w+):(?<line>\d+)$/;
const FRAME = /^\s+(›|at) /;
const SOURCE = /^ {3,}\d+:/;

function failure([name = "", ...body]: string[]): Failure {
  const stack = body.filter((line) => FRAME.test(line)).map((line) => line.replace("›", "at"));
  return {
    name: name.trim(),
    message: without(linesAfter(body, PLACE), anyOf(SOURCE, FRAME)),
    frames: [...framesIn(stack, JS_FRAME), ...framesIn(body, PLACE)],
  };
}

export const ava: Runner = {
  sign: COUNT,
  failures(output) {
    const reports = output.takeBlocks(RULE, COUNT).flatMap(({ body }) => body.join("\n").split(/\n{4,}/));
    return reports.filter((report) => report.trim()).map((report) => failure(report.replace(/^\n+/, "").split("\n")));
  },
  tallies(output) {
    const counts = output.take(COUNT).flat();
    return counts.length > 0 ? [counts.join(", ")] : [];
  },
  noise: anyOf(/^ {2}(✔|- \[(skip|todo)\]) /, FAILED),
};
