import { statOf } from "../paths.ts";
import type { Backend } from "./policy.ts";

/** Terminals and `/dev/shm` are left out: other programs of the user's are at their far end. */
const DEVICES = ["/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"];

export async function landlock(): Promise<Backend> {
  const { launcherPath, grantArgs } = await import("@deepseek-ai/node-addon-system/landlock-run");
  const program = launcherPath();
  return {
    name: "Landlock",
    level: "files",
    banner: "landlock-run: partial enforcement (older Landlock ABI)\n",
    wrap({ readable, writable, home, tmp, streams }) {
      // The launcher refuses to start if a path has gone.
      const grants = grantArgs({
        readOnly: ["/proc", ...readable].filter(statOf),
        readWrite: [...DEVICES, ...writable, home, tmp, ...streams].filter(statOf),
      });
      return { launcher: [program, ...grants, "--"], env: { HOME: home, TMPDIR: tmp } };
    },
  };
}
