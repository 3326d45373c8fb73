import { messageOf, ToolError } from "@toolroll/core";
import { Isolate } from "@toolroll/core/isolate";
import { openWorkspace, type WorkspaceSettings } from "@toolroll/core/workspace";
import { Finder } from "./finder.ts";
import type globJobs from "./glob.worker.ts";
import { search } from "./search.ts";
import type { Query } from "./tools/search-code.ts";

export async function openResources(settings: WorkspaceSettings) {
  const { rgPath } = await import("@vscode/ripgrep").catch((error) => {
    throw new ToolError(
      `ripgrep is not installed. ${messageOf(error)}`,
      "Install the server again, with its optional dependencies.",
    );
  });
  const worker = new URL("glob.worker.cjs", import.meta.url);
  const globs = new Isolate<typeof globJobs>(worker, { kind: "thread", size: 2, heapMb: 512 });
  const finder = new Finder(rgPath, await openWorkspace(settings), globs);
  return {
    globs,
    search: (query: Query, budget: number, signal: AbortSignal) => search(finder, query, budget, signal),
  };
}

export type Resources = Awaited<ReturnType<typeof openResources>>;
