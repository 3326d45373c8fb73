import { existsSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { type Server, ToolError } from "@toolroll/core";
import { composableIn } from "./installed.ts";

const load = createRequire(import.meta.url);
const loaded: string[] = [];

// A server's `composable.cjs` takes the core from this command's `dist`. So composed servers share one
// core, and one set of file locks, wherever each of them is installed. The core's own engine, the
// sandbox's launcher, is installed with the servers that use it.
Reflect.set(globalThis, Symbol.for("toolroll"), {
  core: load,
  engine: (specifier: string) => load(load.resolve(specifier, { paths: loaded })),
});

export interface LoadedServer {
  definition: Server;
  folder: string;
}

export function loadServer(folder: string): LoadedServer {
  if (!existsSync(composableIn(folder)))
    throw new ToolError(`${folder} holds no built Toolroll server.`, "Run npm run build there.");
  loaded.push(realpathSync(folder));
  return { definition: load(composableIn(folder)).default, folder };
}
