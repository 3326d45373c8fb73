const COMMENT_OR_BLANK = /^[+-]\s*(\/\/|\/\*|\*( |\/|$)|#( |$)|-- |$)/;
const CONTEXT = 2;

export const isChange = (line = ""): boolean => /^[+-]/.test(line);

/** Whether a patch changes only comments and blank lines, which can be read without the code around them. */
export const changesOnlyComments = (lines: string[]): boolean =>
  lines.every((line) => !isChange(line) || COMMENT_OR_BLANK.test(line));

/** Which lines of a patch are shown: the changes that are `wanted`, and the context of those that need some. */
export function keptOf(lines: string[], wanted: (at: number) => "bare" | "with context" | undefined): Set<number> {
  const kept = new Set<number>();
  for (const [at, line] of lines.entries()) {
    const how = isChange(line) && wanted(at);
    if (how) kept.add(at);
    if (how && lines[at + 1]?.startsWith("\\")) kept.add(at + 1);
    if (how !== "with context") continue;
    for (const step of [-1, 1])
      for (let near = at + step; Math.abs(near - at) <= CONTEXT && lines[near]?.startsWith(" "); near += step)
        kept.add(near);
  }
  return kept;
}

/** The kept lines of hunks. Each run of them gets a header with its first line's number in the new file. */
export function trimmed(lines: string[], kept: Set<number>): string[] {
  const shown: string[] = [];
  let [number, remark] = [0, ""];
  for (const [at, line] of lines.entries()) {
    const [, start, rest = ""] = /^@@ (?:-\S+ \+)?(\d+)(.*)/s.exec(line) ?? [];
    const isNewVersion = line.startsWith("+") && shown.at(-1)?.startsWith("-") && isChange(lines[at - 1]);
    if (kept.has(at) && !kept.has(at - 1) && !isNewVersion) {
      // The remark names the function, and so is context too.
      shown.push(`@@ ${number}${line.startsWith(" ") ? remark : ""}`);
    }
    if (kept.has(at)) shown.push(line);
    if (start) [number, remark] = [Number(start), rest];
    else number += Number(/^[ +]/.test(line));
  }
  return shown;
}
