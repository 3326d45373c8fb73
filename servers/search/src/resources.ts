import { messageOf, ToolError } from "@toolroll/core";
import { Isolate } from "@toolroll/core/isolate";
import { openWorkspace, type WorkspaceSettings } from "@toolroll/core/workspace";
import type globJobs from "./glob.worker.ts";
import { Searcher } from "./searcher.ts";

export async function openResources(settings: WorkspaceSettings) {
  const { rgPath } = await import("@vscode/ripgrep").catch((error) => {
    throw new ToolError(
      `ripgrep is not installed. ${messageOf(error)}`,
      "Install the server again, with its optional dependencies.",
    );
  });
  const worker = new URL("glob.worker.cjs", import.meta.url);
  const globs = new Isolate<typeof globJobs>(worker, { kind: "thread", size: 2, heapMb: 512 });
  return { globs, searcher: new Searcher(rgPath, await openWorkspace(settings), globs) };
}

export type Resources = Awaited<ReturnType<typeof openResources>>;
