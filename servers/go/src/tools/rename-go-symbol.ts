import { type Context, defineTool, z } from "@toolroll/core";
import type { Symbols } from "../symbols/symbols.ts";

export const renameGoSymbol = defineTool({
  name: "rename_go_symbol",
  description:
    "Rename a Go symbol, such as Mux.Mount, and all its uses. It refuses conflicts, and writes every file or none.",
  effect: "write",
  input: { symbol: z.string().min(1), new_name: z.string().min(1), dry_run: z.boolean().default(false) },
  run: ({ symbol, new_name, dry_run }, context: Context<{ symbols: Symbols }>) =>
    context.symbols.rename(symbol, new_name, dry_run, context),
});
