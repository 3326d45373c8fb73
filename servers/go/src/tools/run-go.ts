import { type Context, defineTool, z } from "@toolroll/core";
import type { GoCommands } from "../commands/go-commands.ts";

export const runGo = defineTool({
  name: "run_go",
  description:
    "Run go build, test, vet, run, fmt, generate, list, doc, env, version, tool cover, get, mod or work in a sandbox. Test, build and vet return a digest of every failure with its file:line; add -v for logs. A long run returns a job.",
  effect: "run",
  input: {
    args: z.array(z.string()).min(1).describe('Such as ["test","-run","TestX","./..."]'),
    cwd: z.string().default(".").describe("Default: the first root"),
  },
  run: ({ args, cwd }, context: Context<{ commands: GoCommands }>) => context.commands.run(args, cwd, context),
});
