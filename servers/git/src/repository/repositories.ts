import { dirname, join, resolve } from "node:path";
import { messageOf, ToolError } from "@toolroll/core";
import { isInside } from "@toolroll/core/glob";
import { gitFolders, Programs } from "@toolroll/core/process";
import { maskerOf } from "@toolroll/core/secrets";
import type { Workspace } from "@toolroll/core/workspace";
import { Git } from "./git.ts";
import { exists, type Location, Repository } from "./repository.ts";

/** The first that takes its settings from variables. An older one would ignore the guards that they hold. */
const LEAST_VERSION = "2.31";

const FIND_FOLDERS = ["rev-parse", "--path-format=absolute", "--git-dir", "--git-common-dir"];

/** Finds the repository that a path is in. */
export class Repositories {
  private readonly known = new Map<string, Location>();

  private constructor(
    readonly workspace: Workspace,
    private readonly program: string,
  ) {}

  static async open(workspace: Workspace): Promise<Repositories> {
    const roots = await workspace.roots();
    const program = new Programs(roots).find("git");
    if (!program) throw new ToolError("git was not found on the server's PATH.", "Install it, and try again.");
    const [version = ""] = /\d[\d.]*/.exec(await new Git(program, { cwd: roots[0] }).text(["version"])) ?? [];
    if (version.localeCompare(LEAST_VERSION, "en", { numeric: true }) < 0)
      throw new ToolError(`git ${version} is too old.`, `Install git ${LEAST_VERSION} or later.`);
    return new Repositories(workspace, program);
  }

  /** The path need not exist any more. */
  async at(path: string | undefined, signal?: AbortSignal): Promise<Repository> {
    const { workspace, program } = this;
    const target = await workspace.resolve(path || ".", { follow: !path || path === "." });
    const [location, masker] = await Promise.all([this.locate(target.real), maskerOf(workspace)]);
    const env = { GIT_DIR: location.gitFolder, GIT_WORK_TREE: location.top };
    return new Repository(location, new Git(program, { cwd: location.top, signal, env }), workspace, masker, target);
  }

  private async locate(real: string): Promise<Location> {
    let top = real;
    for (; !(await exists(join(top, ".git"))); top = dirname(top)) {
      if (dirname(top) === top)
        throw new ToolError(
          `${this.workspace.show(real)} is not in a git repository.`,
          "If there is one elsewhere, give its folder as path.",
        );
    }
    const known = this.known.get(top);
    if (known && (await exists(known.gitFolder))) return known;
    // Left to find it by itself, git also checks that the repository is the user's own.
    const found = await new Git(this.program, { cwd: top }).text(FIND_FOLDERS).catch((error) => {
      throw new ToolError(messageOf(error).split("\n")[0] ?? "", "Check the repository with git status.");
    });
    const [gitFolder = "", commonFolder = ""] = found.split("\n").map((folder) => resolve(folder));
    const own = [top, ...gitFolders([top])];
    if (![gitFolder, commonFolder].every((each) => own.some((folder) => isInside(folder, each)))) {
      throw new ToolError(
        `${this.workspace.show(join(top, ".git"))} leads to a repository that does not point back to it.`,
        "If it is a worktree that has moved, run git worktree repair.",
      );
    }
    const location = { top, gitFolder, commonFolder };
    this.known.set(top, location);
    return location;
  }
}
