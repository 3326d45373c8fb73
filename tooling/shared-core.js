// Composed servers must share one core, and `node_modules` cannot promise that: the git URL links no
// core, and a global install may hold several. So the toolroll command carries the core, as one file
// for each subpath, and a server's `composable.cjs` asks the command for it.
import { readFileSync } from "node:fs";
import { join } from "node:path";

const CORE = "node_modules/@toolroll/core";
const LINK = "\0shared-core:";
/** No server imports these. */
const NOT_SHARED = ["./testing", "./web"];

/** @param {string} specifier `@toolroll/core/workspace` is `core-workspace`. */
const entryOf = (specifier) => specifier.replace("@toolroll/", "").replaceAll("/", "-");

/** The entries that the command's build adds to its own. */
export function sharedCoreEntries() {
  const { exports } = JSON.parse(readFileSync(join(CORE, "package.json"), "utf8"));
  return Object.keys(exports)
    .filter((subpath) => !NOT_SHARED.includes(subpath))
    .map((subpath) => `@toolroll/core${subpath.slice(1)}`)
    .map((specifier) => [entryOf(specifier), specifier]);
}

/** @type {import("rolldown").Plugin} */
export const linkToSharedCore = {
  name: "link-to-shared-core",
  resolveId: {
    filter: { id: /^@toolroll\/core(\/|$)/ },
    handler: (specifier) => LINK + entryOf(specifier),
  },
  load: {
    filter: { id: new RegExp(`^${LINK}`) },
    handler: (id) => `module.exports = globalThis[Symbol.for("@toolroll/core")]("./${id.slice(LINK.length)}.cjs");`,
  },
};
