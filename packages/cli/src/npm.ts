import { spawnSync } from "node:child_process";
import { ToolError } from "@toolroll/core";

/** Runs npm and returns its stdout, which must never reach ours: that may be an MCP channel. */
export function npm(args: string[], cwd: string): string {
  const onWindows = process.platform === "win32";
  // There npm is a batch file, which only a shell can start.
  const { status, stdout, error } = spawnSync("npm", onWindows ? args.map((word) => `"${word}"`) : args, {
    cwd,
    shell: onWindows,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  });
  if (status !== 0) throw new ToolError(`npm ${args.join(" ")} failed in ${cwd}.`, error?.message ?? stdout.trim());
  return stdout;
}
