// Writes all that follows from the servers' definitions: npm run generate [-- --check] [-- SERVER…]
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { parseArgs } from "node:util";
import { filled } from "./readme-sections.js";
import { registryEntry, registryName } from "./registry-entry.js";
import { repository, serversIn } from "./servers.js";

const { values, positionals } = parseArgs({ options: { check: { type: "boolean" } }, allowPositionals: true });

/** @param {unknown} value */
const json = (value) => `${JSON.stringify(value, null, 2)}\n`;
/** @param {string} path */
const textOf = (path) => (existsSync(path) ? readFileSync(path, "utf8") : "");

/** @param {import("./servers.js").Described} server */
function publishable({ name, manifest }) {
  const { default: library, ...conditions } = manifest.exports["."];
  return {
    ...manifest,
    exports: { ...manifest.exports, ".": { ...conditions, types: "./dist/server.d.ts", default: library } },
    // Under a caret, changesets would turn each minor release of the core into a major one of every package.
    peerDependencies: { ...manifest.peerDependencies, "@toolroll/core": `>=${manifest.version}` },
    ...(!manifest.private && { files: [...new Set([...manifest.files, "server.json"])], mcpName: registryName(name) }),
  };
}

/** @param {import("./servers.js").Described} server */
function filesOf(server) {
  const files = {
    "README.md": filled(textOf(join(server.folder, "README.md")), server),
    "package.json": json(publishable(server)),
    ...(!server.manifest.private && { "server.json": json(registryEntry(server)) }),
  };
  return Object.entries(files).map(([name, text]) => ({ path: join(server.folder, name), text }));
}

const servers = await serversIn("servers", "examples");
const catalog = servers
  .filter(({ manifest }) => !manifest.private)
  .map(({ name, tools }) => [name, tools.map(({ listing }) => listing.name)]);
const stale = [
  ...servers.filter(({ name }) => positionals.length === 0 || positionals.includes(name)).flatMap(filesOf),
  { path: join(repository, "packages/cli/src/servers/catalog.json"), text: json(Object.fromEntries(catalog)) },
].filter(({ path, text }) => textOf(path) !== text);

for (const { path, text } of stale) {
  if (!values.check) writeFileSync(path, text);
  console.error(`${values.check ? "Out of date" : "Wrote"}: ${relative(repository, path)}`);
}
if (values.check && stale.length > 0) {
  console.error("Run npm run generate.");
  process.exitCode = 1;
}
