import { groupBy } from "./group-by.ts";

/** How far from a path's end the part that varies may be. */
const DEPTHS = [1, 2, 3];

function bracedAt(paths: string[], depth: number): string {
  const split = paths.map((path) => {
    const parts = path.split("/");
    const at = Math.max(parts.length - depth, 0);
    return { before: parts.slice(0, at), own: parts[at], after: parts.slice(at + 1) };
  });
  const groups = groupBy(split, ({ before, after }) => `${before.join("/")}\0${after.join("/")}`);
  return [...groups.values()]
    .map((group) => {
      const { before = [], after = [] } = group[0] ?? {};
      const names = group.map(({ own }) => own).join(",");
      return [...before, group.length > 1 ? `{${names}}` : names, ...after].join("/");
    })
    .join(" ");
}

/** Paths on one line, as a shell would shorten them: `src/{a.ts,b.ts}`. One that this would blur is quoted. */
export function braced(paths: string[]): string {
  const isPlain = (path: string) => !/[\s,{}"\p{Cc}]/u.test(path);
  const [shortest] = DEPTHS.map((depth) => bracedAt(paths.filter(isPlain), depth)).sort((a, b) => a.length - b.length);
  return [shortest, ...paths.filter((path) => !isPlain(path)).map((path) => JSON.stringify(path))].join(" ").trim();
}
