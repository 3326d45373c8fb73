#!/usr/bin/env node
// Builds the package in the working directory into a flat `dist`:
//   src/bin.ts           bin.cjs, with everything inlined but the package's `dependencies`
//   src/**/*.worker.ts   NAME.worker.cjs, likewise, for the core's isolates
//   `exports`            ES modules that share the installed core
//   src/server.ts        composable.cjs, which shares the core of a build `--with-core`, and server.d.ts
// Whatever a dynamic import() reaches becomes a chunk of its own, which start-up does not read.
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "rolldown";
import { leanSdk } from "./lean-sdk.js";
import { linkToSharedCore, sharedCore } from "./shared-core.js";
import { thirdPartyNotices } from "./third-party-notices.js";

const manifest = JSON.parse(readFileSync("package.json", "utf8"));
const SOURCE = "@toolroll/source";

/** @param {...Record<string, string> | undefined} groups */
const packagesIn = (...groups) =>
  groups.flatMap((group) => Object.keys(group ?? {})).map((name) => new RegExp(`^${name}(/|$)`));

const resolve = {
  conditionNames: [SOURCE, "node", "default"],
  alias: { "@modelcontextprotocol/server/_shims": fileURLToPath(new URL("sdk-shims.js", import.meta.url)) },
};

const programs = readdirSync("src", { recursive: true, encoding: "utf8" })
  .filter((file) => file === "bin.ts" || file.endsWith(".worker.ts"))
  .map((file) => [basename(file, ".ts"), join("src", file)]);

const core = process.argv.includes("--with-core") ? sharedCore() : { entries: [], plugins: [] };

const isServer = manifest.exports?.["."]?.[SOURCE] === "./src/server.ts";

/** Whoever embeds a server needs no more than this, and so none of the types of what it bundles. */
const SERVER_TYPES = `import type { Server } from "@toolroll/core";

declare const server: Server;
export default server;
`;

const libraries = Object.values(manifest.exports ?? {})
  .filter((target) => target[SOURCE])
  .map((target) => [basename(target.default, ".js"), target[SOURCE]]);

/**
 * @param {string[][]} entries @param {"cjs" | "js"} extension
 * @param {RegExp[]} external @param {import("rolldown").Plugin[]} plugins
 */
async function bundle(entries, extension, external, plugins = []) {
  if (entries.length === 0) return [];
  const { output } = await build({
    input: Object.fromEntries(entries),
    platform: "node",
    // Emscripten's loader, in web-tree-sitter, has an `eval` that no grammar reaches.
    checks: { eval: false },
    external,
    resolve,
    plugins,
    output: {
      dir: "dist",
      // CommonJS starts faster than an ES module.
      format: extension === "cjs" ? "cjs" : "esm",
      entryFileNames: `[name].${extension}`,
      chunkFileNames: `[name]-[hash].${extension}`,
      dynamicImportInCjs: false,
      exports: "named",
      minify: extension === "cjs",
      comments: false,
    },
  });
  return output.flatMap((file) => (file.type === "chunk" ? file.moduleIds : []));
}

rmSync("dist", { recursive: true, force: true });
const { dependencies, optionalDependencies, peerDependencies } = manifest;
const engines = packagesIn(dependencies, optionalDependencies);
const inlined = [
  ...(await bundle([...programs, ...core.entries], "cjs", engines, [leanSdk, ...core.plugins])),
  ...(await bundle(libraries, "js", [...engines, ...packagesIn(peerDependencies)])),
  ...(await bundle(isServer ? [["composable", "src/server.ts"]] : [], "cjs", engines, [linkToSharedCore])),
];
if (isServer) writeFileSync("dist/server.d.ts", SERVER_TYPES);
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", thirdPartyNotices(inlined));
if (existsSync("dist/bin.cjs")) chmodSync("dist/bin.cjs", 0o755);
