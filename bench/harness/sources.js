// What suites take from outside: the files of public projects, and programs from conda-forge.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { dataFolder } from "./index.js";

/** A bare clone of the project on GitHub, or on the mirror that `PROJECTS` names. */
export function cloneOf(project) {
  const clone = join(dataFolder("projects"), project);
  const address = `${process.env.PROJECTS ?? "https://github.com"}/${project}`;
  if (!existsSync(clone)) execFileSync("git", ["clone", "--quiet", "--bare", address, clone]);
  return clone;
}

/** The path and bytes of each of a commit's files that is `wanted`. A mirror may lack the largest. */
export function* filesOf(project, commit, wanted) {
  const git = (...args) => spawnSync("git", args, { cwd: cloneOf(project), maxBuffer: 1e9 });
  const paths = String(git("ls-tree", "-rz", "--name-only", commit).stdout).split("\0");
  for (const path of paths.filter((path) => wanted.test(path))) {
    const { status, stdout } = git("show", `${commit}:${path}`);
    if (status === 0) yield { path, bytes: stdout };
  }
}

/** The path of a program among `packages`, which are installed in `prefix` the first time. */
export function condaProgram(program, packages, prefix) {
  const path = join(prefix, "bin", program);
  const channel = ["--override-channels", "-c", "conda-forge"];
  if (!existsSync(path)) execFileSync("micromamba", ["create", "-y", "-q", "-p", prefix, ...channel, ...packages]);
  return path;
}
