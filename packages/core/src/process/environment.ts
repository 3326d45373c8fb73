/** What any program needs. Tokens and keys in the server's own environment stay there. */
const ALWAYS = ["PATH", "HOME", "USER", "LOGNAME", "LANG", "LC_ALL", "LC_CTYPE", "TZ", "TMPDIR"];
const ON_WINDOWS = ["SystemRoot", "PATHEXT", "COMSPEC", "TEMP", "TMP", "USERPROFILE", "APPDATA", "LOCALAPPDATA"];

/** A child's environment, built from an allowlist and the variables named in `pass`. */
export function childEnvironment(pass: string[] = []): Record<string, string> {
  const names = [...ALWAYS, ...(process.platform === "win32" ? ON_WINDOWS : []), ...pass];
  return Object.fromEntries(
    names.flatMap((name) => (process.env[name] === undefined ? [] : [[name, process.env[name]]])),
  );
}
