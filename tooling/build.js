#!/usr/bin/env node
// Builds the package in the working directory into a flat `dist`. README.md lists what comes of what.
import { chmodSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "rolldown";
import { LAUNCHER, STEADY_REQUIRE } from "./preludes.js";
import { sharedZod } from "./shared-zod.js";
import { thirdPartyNotices } from "./third-party-notices.js";
import { bundleWorkers } from "./workers.js";

const manifest = JSON.parse(readFileSync("package.json", "utf8"));
const SOURCE = "@toolroll/source";

/** @param {...Record<string, string> | undefined} groups */
const packagesIn = (...groups) =>
  groups.flatMap((group) => Object.keys(group ?? {})).map((name) => new RegExp(`^${name}(/|$)`));

const resolve = {
  conditionNames: [SOURCE, "node", "default"],
  alias: { "@modelcontextprotocol/server/_shims": fileURLToPath(new URL("sdk-shims.js", import.meta.url)) },
};

const isProgram = existsSync("src/bin.ts");
const isServer = manifest.exports?.["."]?.[SOURCE] === "./src/server.ts";

/** Whoever embeds a server needs no more than this, and so none of the types of what it bundles. */
const SERVER_TYPES = `import type { Server } from "@toolroll/core";

declare const server: Server;
export default server;
`;

const programs = { ...(isProgram && { main: "src/bin.ts" }), ...(isServer && { server: "src/server.ts" }) };

const libraries = Object.fromEntries(
  Object.values(manifest.exports ?? {})
    .filter((target) => target[SOURCE])
    .map((target) => [basename(target.default, ".js"), target[SOURCE]]),
);

/** @param {Record<string, string>} input @param {"cjs" | "js"} extension @param {RegExp[]} external */
async function bundle(input, extension, external) {
  if (Object.keys(input).length === 0) return [];
  // CommonJS starts faster than an ES module.
  const isCommon = extension === "cjs";
  const { output } = await build({
    input,
    platform: "node",
    // Emscripten's loader, in web-tree-sitter, has an `eval` that no grammar reaches.
    checks: { eval: false },
    external,
    resolve,
    plugins: isCommon ? [bundleWorkers(), sharedZod()] : [],
    output: {
      dir: "dist",
      format: isCommon ? "cjs" : "esm",
      entryFileNames: `[name].${extension}`,
      chunkFileNames: `[name]-[hash].${extension}`,
      dynamicImportInCjs: false,
      exports: "named",
      intro: isCommon ? STEADY_REQUIRE : "",
      minify: isCommon,
      comments: false,
    },
  });
  return output.flatMap((file) => (file.type === "chunk" ? file.moduleIds : []));
}

rmSync("dist", { recursive: true, force: true });
const { dependencies, optionalDependencies, peerDependencies } = manifest;
const engines = packagesIn(dependencies, optionalDependencies);
const inlined = [
  ...(await bundle(programs, "cjs", engines)),
  ...(await bundle(libraries, "js", [...engines, ...packagesIn(peerDependencies)])),
];
if (isServer) writeFileSync("dist/server.d.ts", SERVER_TYPES);
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", thirdPartyNotices(inlined));
if (isProgram) {
  writeFileSync("dist/bin.cjs", LAUNCHER);
  chmodSync("dist/bin.cjs", 0o755);
}
