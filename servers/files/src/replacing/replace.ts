import type { Context } from "@toolroll/core";
import { isToolError, ToolError } from "@toolroll/core";
import { changeMark, type Step, stampOf } from "@toolroll/core/workspace";
import type { Resources } from "../resources.ts";
import type { FilePlan, Query } from "./plan.ts";

const MAX_ATTEMPTS = 5;

class Outdated extends ToolError {}

function stepFor({ real, stamp, replacements }: FilePlan): Step {
  return {
    kind: "update",
    path: real,
    edit(bytes, { shown, stats }) {
      if (stampOf(stats) !== stamp)
        throw new Outdated(`Another program keeps writing ${shown}.`, "Nothing was changed. Try again later.");
      const pieces = replacements.flatMap(({ start, text }, at) => [
        bytes.subarray(replacements[at - 1]?.end ?? 0, start),
        Buffer.from(text, "latin1"),
      ]);
      return [...pieces, bytes.subarray(replacements.at(-1)?.end)];
    },
  };
}

async function attempt(query: Query, call: Context<Resources>, count = 1): Promise<string> {
  const { workspace, threads, settings, budget, signal } = call;
  const { files, report } = await threads.call("planReplace", [settings, { ...query, budget }], signal);
  try {
    if (files.length === 0 && !query.dry_run) call.hold?.();
    if (files.length > 0)
      report[0] += changeMark((await workspace.change(files.map(stepFor), call, { tool: "replace_text" })).id);
    return report.join("\n");
  } catch (error) {
    if (error instanceof Outdated && count < MAX_ATTEMPTS) return attempt(query, call, count + 1);
    if (!isToolError(error) || !/ is (protected|read-only)/.test(error.message)) throw error;
    throw new ToolError(error.message, "Nothing was changed. To replace in the other files, put this one in except.");
  }
}

let earlier: Promise<unknown> = Promise.resolve();

/** One replace waits for another, or it would find only some of the text that the other writes. */
export function replace(query: Query, call: Context<Resources>): Promise<string> {
  if (query.dry_run) return attempt(query, call);
  const result = earlier.then(() => attempt(query, call));
  earlier = result.catch(() => {});
  return result;
}
