import { type Failure, framesIn, JS_FRAME, linesBefore, without } from "../failure.ts";
import type { Block } from "../output.ts";
import type { Runner } from "../runner.ts";

/** A result, or a comment, which is how tape names the test whose results follow. */
const ENTRY = /^(?:(not ok|ok) \d+(?: -)? ?|# (?!(?:tests|pass|fail|skip|todo) +\d+$|ok$))(.*)$/;
const COUNTS = /^# tests +\d+$/;
const NOT_DETAIL = /^(?! {2})/;
/** The start of a YAML block whose value is one line. */
const ONE_LINE_BLOCK = / \|-\n +(?=.*(\n {4}\S|$))/g;
const FRAMING = /^\s*(---$|\.\.\.$|at: |operator: )/;
const OWN_CODE = /node_modules[\\/]tape[\\/]/;
/** At exit, each test that is left is reported under the name of the last that ran. */
const UNENDED = /^test exited without ending/;

function failure(test: string, { head: [, title], body }: Block): Failure {
  const details = without(linesBefore(body, /^\s*stack:/), FRAMING).join("\n");
  const frames = framesIn(
    body.filter((line) => /^\s*at /.test(line) && !OWN_CODE.test(line)),
    JS_FRAME,
  );
  return {
    name: [!UNENDED.test(title ?? "") && test, title].filter(Boolean).join(": "),
    message: details.replace(ONE_LINE_BLOCK, " ").split("\n"),
    frames,
  };
}

export const tape: Runner = {
  sign: /^TAP version \d+$/,
  failures(output) {
    if (!output.has(COUNTS)) return [];
    let test = "";
    return output.takeBlocks(ENTRY, NOT_DETAIL).flatMap((entry) => {
      const [verdict, title = ""] = entry.head;
      if (!verdict) test = title;
      return verdict === "not ok" && !/# TODO\b/i.test(title) ? failure(test, entry) : [];
    });
  },
  tallies: (output) =>
    output
      .takeBlocks(COUNTS, /^(?!# (pass|fail|skip|todo) +\d+$)/)
      .map(({ body }) => body.map((line) => line.replace(/^# (\w+) +(\d+)$/, "$2 $1")).join(", ")),
  noise: /^(TAP version \d+|1\.\.\d+|# ok)$/,
};
