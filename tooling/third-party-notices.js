import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

/**
 * The licence of every third-party package that a bundle inlines.
 * @param {string[]} modulePaths
 */
export function thirdPartyNotices(modulePaths) {
  const folders = modulePaths.flatMap(
    (path) => /^.*[\\/]node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(path)?.[0] ?? [],
  );
  return [...new Set(folders)]
    .map(notice)
    .sort()
    .join(`\n${"-".repeat(72)}\n\n`);
}

/** @param {string} folder */
function notice(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const texts = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((file) => /^(licen[cs]e|copying|notice)/i.test(file) && statSync(join(folder, file)).isFile())
    .map((file) => readFileSync(join(folder, file), "utf8").trim());
  return `${[`${name} ${version} (${license})`, ...texts].join("\n\n")}\n`;
}
