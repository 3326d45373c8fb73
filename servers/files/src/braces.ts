import { ToolError } from "@toolroll/core";

const LIST = /\{([^{}]*,[^{}]*)\}/;
const MAX_SPELLINGS = 2000;

const hasBraces = (path: string): boolean => LIST.test(path);

/** `a/{b,c}.txt` is `a/b.txt` and `a/c.txt`. */
export function spellingsOf(path: string): string[] {
  let spellings = [path];
  while (spellings.some(hasBraces)) {
    spellings = spellings.flatMap(
      (each) =>
        LIST.exec(each)?.[1]
          ?.split(",")
          .map((word) => each.replace(LIST, () => word)) ?? each,
    );
    if (spellings.length > MAX_SPELLINGS) throw new ToolError(`The braces stand for over ${MAX_SPELLINGS} paths.`);
  }
  return [...new Set(spellings)];
}
