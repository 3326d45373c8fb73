import type { WorkspaceSettings } from "./options.ts";
import type { Workspace } from "./workspace.ts";

export type { Place } from "./guard.ts";
export type { OpenFile } from "./open-file.ts";
export { type WorkspaceSettings, workspaceOptions } from "./options.ts";
export { isProtected, PROTECTED_PATHS } from "./protected.ts";
export { isSecret } from "./secrets.ts";
export type { Entry, Listing, WalkOptions } from "./walk.ts";
export type { Workspace };

/** Loads the file system and the glob libraries only now, so that start-up does not pay for them. */
export async function openWorkspace(settings: WorkspaceSettings): Promise<Workspace> {
  const { Workspace } = await import("./workspace.ts");
  return new Workspace(settings);
}
