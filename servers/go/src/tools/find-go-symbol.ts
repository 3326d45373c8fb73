import { type Context, defineTool, page, z } from "@toolroll/core";
import type { Symbols } from "../symbols/symbols.ts";

export const findGoSymbol = defineTool({
  name: "find_go_symbol",
  description:
    "Find a Go symbol's definition (the default), references or implementations, by the type checker. Uses come as line numbers by file.",
  effect: "read",
  input: {
    symbol: z.string().min(1).describe("Such as Mux.Mount or chi.NewMux"),
    find: z.enum(["definition", "references", "implementations"]).default("definition"),
    path: z.string().min(1).optional().describe("Where it is declared"),
    offset: z.int().min(1).optional().describe("Next page"),
  },
  async run({ symbol, find, path, offset }, context: Context<{ symbols: Symbols }>) {
    const { symbols, budget } = context;
    const lines = await (find === "definition"
      ? symbols.definition(symbol, path, context)
      : symbols.search(symbol, path, find, context));
    return page(lines, { budget, offset });
  },
});
