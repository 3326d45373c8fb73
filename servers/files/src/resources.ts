import { Isolate } from "@toolroll/core/isolate";
import { openWorkspace, type WorkspaceSettings } from "@toolroll/core/workspace";
import type jobs from "./files.worker.ts";

/**
 * Reading, listing and matching run in threads. There a call can use blocking I/O, which is several times cheaper,
 * and a stalled mount or a costly glob holds up nothing else.
 */
export async function openResources(given: WorkspaceSettings) {
  const workspace = await openWorkspace(given);
  const settings = { ...workspace.settings, root: await workspace.roots() };
  const worker = new URL("files.worker.cjs", import.meta.url);
  return { workspace, settings, threads: new Isolate<typeof jobs>(worker, { kind: "thread", size: 4, heapMb: 2048 }) };
}

export type Resources = Awaited<ReturnType<typeof openResources>>;
