import { isAbsolute, join } from "node:path";
import picomatch from "picomatch";
import { below, isInside, slashed } from "./roots.ts";

// Not from the workspace's index, which start-up loads.
export { isInside };

/** Web frameworks name folders `(group)`, and picomatch would take that for a regular expression. */
export const withPlainParentheses = (glob: string) =>
  /[@?+*!]\([^)]*\|/.test(glob) ? glob : glob.replace(/(?<!\\)[()|]/g, "\\$&");

/** `*.{go}` and `*.ts,*.js` mean what they seem to. */
const withPlainLists = (glob: string) =>
  /^\*[^{},/]*(, ?\*[^{},/]*)+$/.test(glob) ? `{${glob.replaceAll(", ", ",")}}` : glob.replace(/\.\{(\w+)\}$/, ".$1");

/** Where a glob is used, as real paths. */
export interface GlobScope {
  start: string;
  root: string;
}

/**
 * A glob that a model sent, read as `.gitignore` and ripgrep read one. With no slash it matches a name at any depth,
 * and with one a path from the start or from the root. A trailing `/` takes folders only, and a leading `!` takes
 * all but the matches and what is in them. A test can take exponential time, so run it in an isolate.
 */
export class Glob {
  private readonly inverted: boolean;
  private readonly foldersOnly: boolean;
  private readonly anyDepth: boolean;
  private readonly body: string;
  /** The folders that the glob may be written from. */
  private readonly anchors: string[];
  private pattern?: RegExp;
  /** Every match is inside one of these. */
  readonly bases: string[];

  constructor(glob: string, { start, root }: GlobScope) {
    this.inverted = /^!./s.test(glob);
    this.foldersOnly = /.\/$/s.test(glob.slice(Number(this.inverted)));
    const path = glob.slice(Number(this.inverted), this.foldersOnly ? -1 : undefined).normalize();
    this.anyDepth = !path.includes("/");
    this.body = path.replace(/^\.?\/(?=.)/s, "");
    this.anchors = this.anyDepth ? [start] : [...new Set([start, root, ...(isAbsolute(path) ? [""] : [])])];
    const [plainFolders = ""] = this.inverted ? [] : (/^(?:(?!\.\.?\/)[\w. -]+\/)*/.exec(this.body) ?? []);
    this.bases = this.anchors.map((anchor) => join(anchor || "/", plainFolders, "."));
  }

  matches(real: string, isFolder: boolean): boolean {
    return this.inverted ? !this.covers(real, isFolder) : this.names(real, isFolder);
  }

  /** Like `matches`, where only files count: `docs/` then stands for the files in it. */
  takesFile(real: string): boolean {
    return this.foldersOnly && !this.inverted ? this.covers(real, false) : this.matches(real, false);
  }

  /** False for a folder that no match can be in. */
  reaches(folder: string): boolean {
    if (this.inverted) return this.matches(folder, true);
    return this.bases.some((base) => isInside(base, folder) || isInside(folder, base));
  }

  private names(real: string, isFolder: boolean): boolean {
    return (isFolder || !this.foldersOnly) && this.spellings(real).some((path) => this.test(path));
  }

  private covers(real: string, isFolder: boolean): boolean {
    const inMatch = (path: string) => [...path.matchAll(/\//g)].some(({ index }) => this.test(path.slice(0, index)));
    return this.names(real, isFolder) || this.spellings(real).some(inMatch);
  }

  /** Only an absolute glob sees the names above the root: a project may well lie in a folder called `src`. */
  private spellings(real: string): string[] {
    return this.anchors.map((anchor) => (anchor ? below(anchor, real) : slashed(real).replace(/^\//, "")));
  }

  private test(path: string): boolean {
    this.pattern ??= picomatch.makeRe(withPlainParentheses(withPlainLists(this.body)), {
      dot: true,
      nonegate: true,
      posix: true,
      strictSlashes: true,
      flags: "s",
    });
    return this.pattern.test((this.anyDepth ? path.slice(path.lastIndexOf("/") + 1) : path).normalize());
  }
}
