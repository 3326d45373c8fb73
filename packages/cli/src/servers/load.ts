import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { type Server, ToolError } from "@toolroll/core";
import { composableIn } from "./installed.ts";

const load = createRequire(import.meta.url);

// A server's `composable.cjs` takes the core from this command's `dist`. So composed servers
// share one core, and one set of file locks, wherever each of them is installed.
Reflect.set(globalThis, Symbol.for("@toolroll/core"), load);

export interface LoadedServer {
  definition: Server;
  folder: string;
}

export function loadServer(folder: string): LoadedServer {
  if (!existsSync(composableIn(folder)))
    throw new ToolError(`${folder} holds no built Toolroll server.`, "Run npm run build there.");
  return { definition: load(composableIn(folder)).default, folder };
}
