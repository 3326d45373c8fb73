import { dirname, isAbsolute, resolve } from "node:path";
import { distinctBy } from "@toolroll/core";
import type { Failure, Frame } from "./failure.ts";
import { isLibrary, type Sources } from "./sources.ts";

/** Cargo, for one, gives paths from the top of a workspace, whichever member it runs in. */
const FOLDERS_UP = 3;
const MAX_FRAMES = 4;
/** The runtime's own code, such as `node:fs` or `<frozen os>`. */
const BUILT_IN = /^(node:|<)/;

export interface Place extends Frame {
  source?: string;
}

export interface Located extends Omit<Failure, "frames" | "causeFrames"> {
  /** The project's own frames, innermost first. */
  places: Place[];
}

export const positionOf = ({ file, line }: Frame): string => `${file}:${line}`;

async function placeOf({ file, line }: Frame, folder: string, sources: Sources, up = FOLDERS_UP): Promise<Place[]> {
  if (isLibrary(file) || BUILT_IN.test(file)) return [];
  const found = await sources.open(resolve(folder, file));
  if (found) return [{ file: found.shown, line, source: found.line(line) }];
  return up > 0 && !isAbsolute(file) ? placeOf({ file, line }, dirname(folder), sources, up - 1) : [];
}

async function placesOf(frames: Frame[], folder: string, sources: Sources): Promise<Place[]> {
  const places: Place[] = [];
  for (const frame of distinctBy(frames, positionOf)) places.push(...(await placeOf(frame, folder, sources)));
  return places;
}

/** Finds a failure's frames in the project, after its cause's. If none is there, the innermost stays as it was printed. */
export async function locate(
  { frames, causeFrames = [], ...failure }: Failure,
  folder: string,
  sources: Sources,
): Promise<Located> {
  const cause = (await placesOf(causeFrames, folder, sources)).slice(0, 1);
  const own = distinctBy([...cause, ...(await placesOf(frames, folder, sources))], positionOf);
  const places =
    own.length > 0 ? own : [...causeFrames, ...frames].filter(({ file }) => !BUILT_IN.test(file)).slice(0, 1);
  // The outermost is the test itself.
  return { ...failure, places: places.filter((_, index) => index < MAX_FRAMES - 1 || index === places.length - 1) };
}
