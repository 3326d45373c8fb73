import { type Context, defineTool, ERROR_BUDGET, NOTICE_ROOM, ToolError, z } from "@toolroll/core";
import { runProcess } from "@toolroll/core/process";
import type { Workspace } from "@toolroll/core/workspace";

const COMMANDS = ["test", "vet", "list", "version"];

export const runGo = defineTool({
  name: "run_go",
  description: `Run go ${COMMANDS.join(", ")} in the first root, such as ["test", "./..."].`,
  effect: "run",
  input: { args: z.array(z.string()).min(1) },
  async run({ args }, { workspace, signal, budget }: Context<{ workspace: Workspace }>) {
    const [command = "", ...packages] = args;
    if (!COMMANDS.includes(command) || packages.some((name) => !/^\.(\/(\.\.\.|[\w-]+))*$/.test(name))) {
      throw new ToolError(
        `go ${args.join(" ")} is not allowed.`,
        `Give one of ${COMMANDS.join(", ")}, then packages such as ./...`,
      );
    }
    const [cwd] = await workspace.roots();
    const { code, output } = await runProcess(
      { program: "go", args, cwd, signal },
      Math.min(budget, ERROR_BUDGET) - NOTICE_ROOM,
    );
    if (signal.aborted) throw new ToolError(`${output}${signal.reason.message}`, signal.reason.hint);
    if (code !== 0) throw new ToolError(`${output}[exit code ${code}]`);
    return output || "ok";
  },
});
