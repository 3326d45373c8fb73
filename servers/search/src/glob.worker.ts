import { globMatcher } from "@toolroll/core/glob";
import { expose } from "@toolroll/core/isolate";

export default expose({
  /** For each file, given as the ways to spell its path, whether the glob takes it. */
  match(glob: string, files: string[][]): boolean[] {
    const matches = globMatcher(glob.endsWith("/") ? `${glob}**` : glob);
    return files.map((spellings) => matches(...spellings));
  },
});
