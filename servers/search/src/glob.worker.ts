import { Glob, type GlobScope } from "@toolroll/core/glob";
import { expose } from "@toolroll/core/isolate";

export default expose({
  /** For each file's real path, whether the glob takes it. */
  match(given: string, scope: GlobScope, files: string[]): boolean[] {
    const glob = new Glob(given, scope);
    return files.map((file) => glob.takesFile(file));
  },
});
