import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import type { Server } from "@toolroll/core";
import * as core from "@toolroll/core";
import * as isolate from "@toolroll/core/isolate";
import * as network from "@toolroll/core/network";
import * as processes from "@toolroll/core/process";
import * as workspace from "@toolroll/core/workspace";
import { composableIn } from "./installed.ts";

/**
 * A server's `composable.cjs` takes the core from here rather than from `node_modules`. So composed
 * servers share this command's core, and its file locks, wherever each of them is installed.
 */
const SHARED_CORE = {
  "@toolroll/core": core,
  "@toolroll/core/isolate": isolate,
  "@toolroll/core/network": network,
  "@toolroll/core/process": processes,
  "@toolroll/core/workspace": workspace,
};

export interface LoadedServer {
  definition: Server;
  folder: string;
}

export function loadServer(folder: string): LoadedServer {
  if (!existsSync(composableIn(folder)))
    throw new core.ToolError(`${folder} holds no built Toolroll server.`, "Run npm run build there.");
  Reflect.set(globalThis, Symbol.for("@toolroll/core"), SHARED_CORE);
  return { definition: createRequire(import.meta.url)(composableIn(folder)).default, folder };
}
