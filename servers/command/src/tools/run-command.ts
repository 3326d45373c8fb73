import { type Context, defineTool, z } from "@toolroll/core";
import { type Runner, workingFolder } from "@toolroll/core/process";
import type { Workspace } from "@toolroll/core/workspace";
import { describeRules, type Rule, ruleFor } from "../rules.ts";

export const runCommand = (rules: Rule[]) =>
  defineTool({
    name: "run_command",
    description: `Run a command in a sandbox, with no shell. Returns its output and exit code, or a job if it runs long. ${describeRules(rules)}`,
    effect: "run",
    input: {
      argv: z.array(z.string()).min(1).describe("The program, then each argument"),
      cwd: z.string().default(".").describe("Default: the first root"),
      stdin: z.string().optional(),
    },
    async run({ argv, cwd, stdin }, context: Context<Runner & { workspace: Workspace }>) {
      const { workspace, programs, jobs } = context;
      const program = programs.require(ruleFor(argv, rules).words[0]);
      return jobs.run({ program, args: argv.slice(1), cwd: await workingFolder(workspace, cwd), stdin }, context);
    },
  });
