import { createHash } from "node:crypto";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { copyDependencies } from "@toolroll/tooling/copy-dependencies.js";
import { dataFolder } from "../places.ts";

/** Where npx, pnpm dlx and bunx unpack what they run. */
const RUNNER_CACHE = /[\\/](_npx|dlx|bunx-[^\\/]*)[\\/]/;

/** Every commit of a git URL has the same version, so a copy is named by what it holds. */
function fingerprint(folder: string): string {
  const hash = createHash("sha256");
  const built = readdirSync(join(folder, "dist"), { recursive: true, encoding: "utf8" }).sort();
  for (const file of [join(folder, "package.json"), ...built.map((name) => join(folder, "dist", name))])
    if (statSync(file).isFile()) hash.update(readFileSync(file));
  return hash.digest("hex").slice(0, 12);
}

/** The server's folder or, if that is in a cache which may be cleaned, a copy of it that lasts. */
export function lastingFolder(folder: string): string {
  if (!RUNNER_CACHE.test(folder)) return folder;
  const copy = join(dataFolder(), "copies", `${basename(folder)}-${fingerprint(folder)}`);
  if (existsSync(copy)) return copy;
  mkdirSync(dirname(copy), { recursive: true });
  const unfinished = mkdtempSync(`${copy}.`);
  try {
    for (const part of ["package.json", "dist"])
      cpSync(join(folder, part), join(unfinished, part), { recursive: true });
    copyDependencies(folder, unfinished);
    renameSync(unfinished, copy);
  } finally {
    rmSync(unfinished, { recursive: true, force: true });
  }
  return copy;
}
