import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { createToolbox, optionsOf } from "@toolroll/core";

export const repository = fileURLToPath(new URL("../..", import.meta.url));

/** @param {string} folder */
export const manifestIn = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

/** @param {string} group */
export const packagesIn = (group) =>
  readdirSync(join(repository, group))
    .map((name) => join(repository, group, name))
    .filter((folder) => existsSync(join(folder, "package.json")));

/**
 * A built server: its manifest, its options and every tool that it can offer.
 * @param {string} folder
 */
async function describe(folder) {
  /** @type {import("@toolroll/core").Server} */
  const server = (await import(pathToFileURL(join(folder, "dist/server.js")).href)).default;
  return {
    name: server.name,
    folder,
    manifest: manifestIn(folder),
    options: Object.entries(optionsOf(server)),
    tools: [...createToolbox(server, { allowWrite: true }).tools.values()],
  };
}

/** @typedef {Awaited<ReturnType<typeof describe>>} Described */

/** @param {string[]} groups */
export const serversIn = (...groups) =>
  Promise.all(
    groups
      .flatMap(packagesIn)
      .filter((folder) => existsSync(join(folder, "src/server.ts")))
      .map(describe),
  );
