import { type Context, groupBy, plural, roomIn, ToolError } from "@toolroll/core";
import { changeMark, type Step, type Workspace } from "@toolroll/core/workspace";
import type { Resources } from "../resources.ts";
import type { Edit } from "./match.ts";
import type { Plan } from "./plan.ts";

/** Enough to confirm an edit. A dry run is asked for its diff, and so gets the whole budget. */
const SHORT_DIFF = 4000;

export interface Query {
  path?: string;
  edits: (Edit & { path?: string })[];
  dry_run?: boolean;
  encoding?: string;
}

/** The edits of each file, in order, however its path is spelled. */
async function byFile(workspace: Workspace, { path, edits }: Query) {
  const placed = edits.map((edit, index) => {
    const own = edit.path ?? path;
    if (!own) throw new ToolError(`Edit ${index + 1} has no path.`, "Give path, for the call or in each edit.");
    return { ...edit, path: own, label: edits.length > 1 ? `Edit ${index + 1} of ${edits.length}: ` : "" };
  });
  const paths = new Set(placed.map(({ path }) => path));
  const reals = new Map<string, string>();
  if (paths.size > 1) for (const one of paths) reals.set(one, (await workspace.resolve(one)).real);
  return [...groupBy(placed, ({ path }) => reals.get(path)).values()];
}

export async function edit(query: Query, call: Context<Resources>): Promise<string> {
  const { workspace, threads, settings, budget, signal } = call;
  const dryRun = query.dry_run ?? false;
  const files = await byFile(workspace, query);
  const room = roomIn(dryRun ? budget : Math.min(budget, SHORT_DIFF)) / files.length;
  const plans: Plan[] = [];
  const steps = files.map(
    (edits, index): Step => ({
      kind: "update",
      path: edits[0]?.path ?? "",
      async edit(bytes, { real, shown }) {
        const { splice, ...plan } = await threads.call(
          "planEdits",
          [settings, { bytes, real, shown, edits, dryRun, room, encoding: query.encoding }],
          signal,
        );
        plans[index] = plan;
        return splice;
      },
    }),
  );
  const { id } = await workspace.change(steps, call, { tool: "edit_file" }).catch((error) => {
    if (files.length === 1 || !(error instanceof ToolError)) throw error;
    throw new ToolError(`No file was changed. ${error.message}`, error.hint);
  });

  if (plans.some(({ isBroken }) => isBroken)) call.hold?.();
  const [first] = plans;
  if (first && plans.length === 1) return [first.summary + changeMark(id), ...first.details].join("\n");
  const total = plans.reduce((sum, { count }) => sum + count, 0);
  const changed = plans.filter(({ count }) => count > 0);
  // A file with one replacement for each edit, and nothing else to tell, needs no line.
  const telling = plans.filter(({ count, details }, index) => details.length > 0 || count !== files[index]?.length);
  return [
    `${dryRun ? "Would edit" : "Edited"} ${plural(changed.length, "file")}: ${plural(total, "replacement")}.${changeMark(id)}`,
    ...telling.flatMap(({ summary, details }) => [summary, ...details]),
  ].join("\n");
}
