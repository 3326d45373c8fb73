import { ToolError } from "../runtime/tool-error.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** The real path of a tool's `cwd`, which must be a folder in the roots. */
export async function workingFolder(workspace: Workspace, cwd: string): Promise<string> {
  const { real, shown, kind } = await workspace.stat(cwd || ".");
  if (kind !== "folder") throw new ToolError(`cwd: ${shown} is not a folder.`);
  return real;
}
