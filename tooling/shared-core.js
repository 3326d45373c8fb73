// Composed servers must share one core, and `node_modules` cannot promise that: the git URL links no
// core, and a global install may hold several. So the toolroll command carries the core, as one file
// for each subpath. A server's `composable.cjs` asks the command for the core, and that core asks the
// command for its engines, which only servers install.
import { readFileSync } from "node:fs";

const LINK = "\0linked:";
/** No server imports these. */
const NOT_SHARED = ["./testing", "./web"];

/** @param {string} specifier `@toolroll/core/workspace` is `core-workspace`. */
const entryOf = (specifier) => specifier.replace("@toolroll/", "").replaceAll("/", "-");

/**
 * Turns each matching import into a call of what the command has put on `globalThis`.
 * @param {RegExp} id @param {(specifier: string) => string} call
 * @returns {import("rolldown").Plugin}
 */
const linkToCommand = (id, call) => ({
  name: "link-to-command",
  resolveId: { filter: { id }, handler: (specifier) => LINK + specifier },
  load: {
    filter: { id: new RegExp(`^${LINK}`) },
    handler: (id) => `module.exports = globalThis[Symbol.for("toolroll")].${call(id.slice(LINK.length))};`,
  },
});

export const linkToSharedCore = linkToCommand(/^@toolroll\/core(\/|$)/, (name) => `core("./${entryOf(name)}.cjs")`);

/**
 * A server's own bundle sheds zod's translations, but a shared core cannot know what is unused. They
 * are a tenth of start-up, and choosing one would change every composed server's messages.
 * @type {import("rolldown").Plugin}
 */
const englishAlone = {
  name: "english-alone",
  load: {
    filter: { id: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ },
    handler: () => 'export { default as en } from "./en.js";',
  },
};

/** What the command's build adds to its own entries and plugins. */
export function sharedCore() {
  const { exports, optionalDependencies } = JSON.parse(
    readFileSync("node_modules/@toolroll/core/package.json", "utf8"),
  );
  const engines = Object.keys(optionalDependencies ?? {});
  return {
    entries: Object.keys(exports)
      .filter((subpath) => !NOT_SHARED.includes(subpath))
      .map((subpath) => `@toolroll/core${subpath.slice(1)}`)
      .map((specifier) => [entryOf(specifier), specifier]),
    plugins: [englishAlone, linkToCommand(new RegExp(`^(${engines.join("|")})(/|$)`), (name) => `engine("${name}")`)],
  };
}
