import { mkdirSync } from "node:fs";
import { join } from "node:path";
import core from "../../../core/package.json" with { type: "json" };
import { npm } from "../npm.ts";
import { repository } from "../places.ts";
import { version } from "../servers/installed.ts";
import type { Files } from "./template.ts";

const OUR_PACKAGES = { "@toolroll/core": "packages/core", "@toolroll/tooling": "tooling" };

const TSCONFIG = {
  compilerOptions: {
    target: "es2023",
    module: "nodenext",
    types: ["node"],
    strict: true,
    verbatimModuleSyntax: true,
    allowImportingTsExtensions: true,
    skipLibCheck: true,
    noEmit: true,
  },
  include: ["src"],
};

/** The core's test helpers register hooks, so vitest must load them itself. */
const VITEST_CONFIG = `export default {
  test: { testTimeout: 60_000, server: { deps: { inline: ["@toolroll/core"] } } },
};
`;

const json = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

/** A checkout's core may be in no registry, so the new package gets it as a tarball of its own. */
function ourPackages(folder: string): Record<string, string> {
  const versionOf = (source: string) => {
    if (!repository) return `^${version}`;
    mkdirSync(join(folder, "vendor"), { recursive: true });
    const printed = npm(
      ["pack", join(repository, source), "--ignore-scripts", "--loglevel=error"],
      join(folder, "vendor"),
    );
    return `file:vendor/${printed.trim()}`;
  };
  return Object.fromEntries(Object.entries(OUR_PACKAGES).map(([name, source]) => [name, versionOf(source)]));
}

/** Turns the template into a package that needs no monorepo around it. */
export function standAlone(name: string, files: Files, folder: string): Files {
  const { "package.json": manifest = "", "README.md": readme = "" } = files;
  const install = [
    "```sh",
    "npm install",
    "npm test    # builds it too",
    "toolroll add --server . --client NAME",
    "```",
  ];
  return {
    ...files,
    "package.json": json({
      ...JSON.parse(manifest),
      name: `toolroll-${name}`,
      version: "0.1.0",
      scripts: { build: "toolroll-build", pretest: "npm run build", test: "vitest run", typecheck: "tsc" },
      peerDependencies: { "@toolroll/core": `>=${version}` },
      devDependencies: {
        ...ourPackages(folder),
        ...core.peerDependencies,
        "@types/node": "^20.19.0",
        typescript: core.devDependencies.typescript,
      },
    }),
    "README.md": readme
      .replace(`@toolroll/${name}`, `toolroll-${name}`)
      .replace(/^\$ toolroll call .*/m, "$& --server .")
      .replace(/<!-- install -->.*<!-- \/install -->/s, install.join("\n"))
      .replace(/^<!-- .* -->\n/gm, ""),
    "tsconfig.json": json(TSCONFIG),
    "vitest.config.js": VITEST_CONFIG,
    ".gitignore": "node_modules/\ndist/\n",
  };
}
