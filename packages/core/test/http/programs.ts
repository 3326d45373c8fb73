import { existsSync } from "node:fs";
import { join } from "node:path";
import { toolsFolder } from "../../../../tooling/programs.js";

const installed = join(toolsFolder, "node24/bin/node");

/** The conformance suite, the Inspector and oidc-provider do not run on Node 20. */
export const newNode = existsSync(installed) ? installed : process.execPath;

export const inProgram = (program: string, path: string) => join(toolsFolder, program, "node_modules", path);
