import { groupBy } from "./group-by.ts";

/** How far from a path's end the part that varies may be. */
const DEPTHS = [1, 2, 3];
const WORDS = /[\p{L}\p{N}]+|./gsu;

/** How many words all the lists start with. */
function sharedIn([first = [], ...others]: string[][]): number {
  const differs = first.findIndex((word, at) => others.some((other) => other[at] !== word));
  return differs < 0 ? first.length : differs;
}

/** The words that all the paths start and end with stand once. */
function inBraces(paths: string[]): string {
  if (paths.length === 1) return paths.join();
  const words = paths.map((path) => path.match(WORDS) ?? []);
  const start = sharedIn(words);
  const end = sharedIn(words.map((own) => own.slice(start).reverse()));
  const [first = []] = words;
  const middles = words.map((own) => own.slice(start, own.length - end).join(""));
  return `${first.slice(0, start).join("")}{${middles}}${first.slice(first.length - end).join("")}`;
}

const quoted = (text: string) => (/[\s"\p{Cc}]/u.test(text) ? JSON.stringify(text) : text);

function bracedAt(paths: string[], depth: number): string {
  const groups = groupBy(paths, (path) => path.split("/").toSpliced(-depth, 1, "").join("/"));
  return [...groups.values()].map((group) => quoted(inBraces(group))).join(" ");
}

/** Paths on one line, as a shell would shorten them: `src/{a,b}.ts`. One with a brace or a comma stands alone. */
export function braced(paths: string[]): string {
  const isPlain = (path: string) => !/[,{}]/.test(path);
  const [shortest] = DEPTHS.map((depth) => bracedAt(paths.filter(isPlain), depth)).sort((a, b) => a.length - b.length);
  return [shortest, ...paths.filter((path) => !isPlain(path)).map((path) => JSON.stringify(path))].join(" ").trim();
}
