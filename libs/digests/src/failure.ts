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

export const PYTHON_CHAIN = /^(The above exception was|During handling of)/;

/** Where the first of a chain of exceptions was raised, which is their cause, and then the frames of the last. */
export const chainFrames = (lines: string[], framesOf: (lines: string[]) => Frame[]): Frame[] => [
  ...framesOf(linesBefore(lines, PYTHON_CHAIN)).slice(0, 1),
  ...framesOf(linesAfter(lines, PYTHON_CHAIN)),
];
