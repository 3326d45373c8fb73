import picomatch from "picomatch";

/**
 * The test for a glob that a model sent, on a `/`-separated relative path. With no slash it matches a name at any
 * depth, and a leading `!` inverts it. A glob can take exponential time, so run the test in an isolate.
 */
export function globMatcher(glob: string): (...spellings: string[]) => boolean {
  const inverted = glob.length > 1 && glob.startsWith("!");
  const body = glob.slice(inverted ? 1 : 0).normalize();
  const anyDepth = !body.includes("/");
  // Web frameworks name folders `(group)`, and picomatch would take that for a regular expression.
  const pattern = picomatch.makeRe(body.replace(/(?<!\\)[()|]/g, "\\$&"), {
    dot: true,
    noextglob: true,
    nonegate: true,
    posix: true,
    strictSlashes: true,
    flags: "s",
  });
  const matches = (path: string) => pattern.test((anyDepth ? path.slice(path.lastIndexOf("/") + 1) : path).normalize());
  return (...spellings) => (anyDepth ? spellings.slice(0, 1) : spellings).some(matches) !== inverted;
}
