import {
  afterTraceback,
  chainFrames,
  type Failure,
  framesIn,
  linesAfter,
  linesBefore,
  PYTHON_CHAIN,
  PYTHON_DIFF_MARKS,
  PYTHON_FRAME,
  without,
} from "../failure.ts";
import { anyOf, type Runner } from "../runner.ts";

const RAN = /^Ran (\d+ tests?) in \d[\d.]*s$/;
const TITLE = /^(?:FAIL|ERROR|UNEXPECTED SUCCESS): ([\w.]+) \(([\w.]*)\)(.*)$/;
const RULE = /^(={70}|-{70})$/;
const TRACEBACK = /^[.FEsxu]*(?:.* \.\.\. )?Traceback \(most recent call last\):$/;

const EXAMPLE = /^Failed example:$/;

/** The first failed example of a docstring, whose source stands at its frame. Its report is indented by four. */
function doctest(name: string, body: string[]): Failure {
  const start = body.findIndex((line) => EXAMPLE.test(line)) - 1;
  const example = linesBefore(body.slice(start), RULE);
  const raised = linesAfter(example, /^Exception raised:$/).map((line) => line.slice(4));
  const told = example.slice(example.findIndex((line) => /^(Expected|Differences)/.test(line)));
  const more = body.filter((line) => EXAMPLE.test(line)).length - 1;
  const message =
    raised.length < example.length
      ? afterTraceback(raised)
      : told
          .join("\n")
          .replace(/:\n +(?=.*(\n\S|\n*$))/g, ": ")
          .split("\n");
  return {
    name: more > 0 ? `${name} (the first of ${more + 1} examples)` : name,
    message,
    frames: framesIn(example, PYTHON_FRAME).reverse(),
  };
}

function failure(name: string, body: string[]): Failure {
  if (body.some((line) => EXAMPLE.test(line))) return doctest(name, body);
  const report = afterTraceback(without(body, anyOf(RULE, PYTHON_DIFF_MARKS))).join("\n");
  // The diff that follows says the same.
  const message = report.replace(/\nFirst differing element \d+:\n.*\n.*(?=\n(?:.*\n)*[-+] )/, "").split("\n");
  const first = linesBefore(body, PYTHON_CHAIN);
  if (first.length < body.length) {
    const cause = afterTraceback(without(first, RULE)).join("\n").trim();
    message.push(...`caused by ${cause}`.split("\n"));
  }
  return { name, message, ...chainFrames(body, (lines) => framesIn(lines, PYTHON_FRAME).reverse()) };
}

export const unittest: Runner = {
  // Interrupted, it prints no more than a traceback through itself.
  sign: anyOf(RAN, /^ {2}File ".*unittest[\\/]case\.py", line \d+, in _callTestMethod$/),
  failures(output) {
    const failures = output
      .takeBlocks(TITLE, anyOf(RAN, /^={70}$/))
      .map(({ head: [test = "", place = "", subtest], body }) => {
        const name = !place || place.startsWith("unittest.") ? test : place.endsWith(test) ? place : `${place}.${test}`;
        return failure(name + subtest, body);
      });
    if (!output.has(/^KeyboardInterrupt$/)) return failures;
    const interrupts = output.takeBlocks(TRACEBACK, /^(?!KeyboardInterrupt$)\S/);
    return [...failures, ...interrupts.map(({ body }) => failure("The test that was running", body))];
  },
  tallies(output) {
    const verdicts = output.take(/^(?:OK|FAILED|NO TESTS RAN)(?: \((.*)\))?$/);
    return output.take(RAN).map(([count], index) => [count, verdicts[index]?.[0]].filter(Boolean).join(", "));
  },
  noise: anyOf(RULE, /^[.FEsxu]+$/),
};
