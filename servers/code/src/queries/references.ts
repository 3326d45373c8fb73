import type { Call } from "@toolroll/core";
import type { Project } from "../project/project.ts";
import { parseName } from "./names.ts";
import { search } from "./search.ts";

export async function findReferences(
  project: Project,
  given: string,
  path: string,
  offset: number | undefined,
  call: Call,
): Promise<string> {
  const { name, hash } = parseName(given);
  const snapshot = await project.snapshot(path, "path", call);
  return search(
    {
      files: await project.holding(hash, snapshot.scope, call),
      unsearched: await project.unparsed(snapshot, (has) => has(hash), call),
      run: (paths) => project.workers.call("references", [project.settings, paths, name], call.signal),
      unit: ["line", "lines"],
      label: `, matched by name: any ${name} counts, whatever its type or scope`,
      offset,
    },
    call,
  );
}
