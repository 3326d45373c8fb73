/** No frame is longer, and a pattern could take long over a line of minified code. */
const MAX_FRAME = 1000;

export interface Frame {
  /** As the runner printed it. */
  file: string;
  line: number;
}

export interface Failure {
  /** The test. A compiler's messages have none. */
  name?: string;
  message: string[];
  /** Innermost first. Libraries' frames may be among them. */
  frames: Frame[];
  /** The frames of an earlier exception, which led to this one. */
  causeFrames?: Frame[];
  /** What the test itself printed. */
  printed?: string[];
  isWarning?: boolean;
}

/** The frames in `lines`, by a pattern with the groups `file` and `line`. */
export function framesIn(lines: string[], pattern: RegExp): Frame[] {
  return lines.flatMap((text) => {
    const { file, line } = (text.length <= MAX_FRAME && pattern.exec(text)?.groups) || {};
    return file && line ? { file, line: Number(line) } : [];
  });
}

/** The lines before the first that matches. */
export function linesBefore(lines: string[], pattern: RegExp): string[] {
  const end = lines.findIndex((line) => pattern.test(line));
  return end === -1 ? lines : lines.slice(0, end);
}

/** The lines after the last that matches. */
export const linesAfter = (lines: string[], pattern: RegExp): string[] =>
  lines.slice(lines.findLastIndex((line) => pattern.test(line)) + 1);

export const without = (lines: string[], pattern: RegExp): string[] => lines.filter((line) => !pattern.test(line));

/** A frame of a JavaScript stack, in V8's spelling or vitest's. */
export const JS_FRAME =
  /^\s*(?:(?:at|❯) (?:async )?)?(?:[^(]*\(|\S+ (?=\S+$))?(?:file:\/\/)?(?<file>[^()]+?\.\w+):(?<line>\d+):\d+\)?(?: \{)?$/;

/** Under a line of Python's diffs, the marks at the characters that differ. */
export const PYTHON_DIFF_MARKS = /^\s*\? [-+^\s]*$/;

export const PYTHON_FRAME = /^(?:E)?\s*File "(?<file>[^"]+)", line (?<line>\d+)/;

/** What follows a Python traceback's last frame, and that frame's source. */
export function afterTraceback(lines: string[]): string[] {
  const rest = linesAfter(lines, PYTHON_FRAME);
  const start = rest.findIndex((line) => /^\S/.test(line));
  return rest.slice(Math.max(start, 0));
}

export const PYTHON_CHAIN = /^(The above exception was the direct cause|During handling of the above exception)/;

/** Of a chain of exceptions, the frames of the last, and those of the first, which is their cause. */
export function chainFrames(
  lines: string[],
  framesOf: (lines: string[]) => Frame[],
): Pick<Failure, "frames" | "causeFrames"> {
  const first = linesBefore(lines, PYTHON_CHAIN);
  const causeFrames = first.length < lines.length ? framesOf(first) : [];
  return { frames: framesOf(linesAfter(lines, PYTHON_CHAIN)), causeFrames };
}
