export { openWorkspace, type Place, type Workspace, workspaceOptions } from "./workspace.ts";
