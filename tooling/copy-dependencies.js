import { cpSync, existsSync, readFileSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

/**
 * Copies the packages that an installed package depends on, each under its dependent, so that
 * its own copy at `to` runs anywhere. Returns whether any of them is for this platform alone.
 * @param {string} from @param {string} to @param {string[]} dependents
 * @returns {boolean}
 */
export function copyDependencies(from, to, dependents = []) {
  const manifest = join(realpathSync(from), "package.json");
  const { dependencies, optionalDependencies, os } = JSON.parse(readFileSync(manifest, "utf8"));
  const places = createRequire(manifest).resolve.paths("any-package") ?? [];
  const bound = Object.keys({ ...dependencies, ...optionalDependencies }).map((name) => {
    const found = places.map((place) => join(place, name)).find(existsSync);
    // The binaries of other platforms are listed, but not installed.
    if (!found || dependents.includes(realpathSync(found))) return false;
    const [source, target] = [realpathSync(found), join(to, "node_modules", name)];
    cpSync(source, target, { recursive: true, filter: (path) => path !== join(source, "node_modules") });
    return copyDependencies(source, target, [...dependents, source]);
  });
  return os !== undefined || bound.includes(true);
}
