import { type Context, defineTool } from "@toolroll/core";
import type { Project } from "../project/project.ts";
import { name, offset, path } from "./inputs.ts";

export const readSymbol = defineTool({
  name: "read_symbol",
  description:
    "Read one function, method, type or constant with its doc comment, by name (Mount or Mux.Mount). No outline is needed first; path narrows the search.",
  effect: "read",
  input: { name, path, offset },
  async run({ name, path, offset }, context: Context<{ project: Project }>) {
    const queries = await import("../queries/symbol.ts");
    return queries.readSymbol(context.project, name, path, offset, context);
  },
});
