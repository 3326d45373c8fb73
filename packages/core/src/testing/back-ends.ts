import { chmodSync } from "node:fs";
import { delimiter, join } from "node:path";
import { tempFolder } from "./temp-folder.ts";

/** `PATH`, behind a bubblewrap that fails as it does where user namespaces are blocked. */
function pathWithBlockedBubblewrap(): string {
  const script = "#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2\nexit 1\n";
  const folder = tempFolder({ bwrap: script });
  chmodSync(join(folder, "bwrap"), 0o755);
  return [folder, process.env.PATH].join(delimiter);
}

/** Linux's sandboxes, and the `PATH` on which a server chooses each. */
export const BACK_ENDS = [
  { name: "bubblewrap", level: "full", path: () => process.env.PATH ?? "" },
  { name: "Landlock", level: "files", path: pathWithBlockedBubblewrap },
];
