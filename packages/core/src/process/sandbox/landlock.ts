import { statOf } from "../paths.ts";
import type { Programs } from "../programs.ts";
import { runProcess } from "../supervise.ts";
import type { Backend } from "./policy.ts";

/** Terminals and `/dev/shm` are left out: other programs of the user's are at their far end. */
const DEVICES = ["/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"];

/** Root keeps only what it needs to work on files that others own. */
const FEWER_POWERS = ["--bounding-set=-all,+dac_override,+fowner,+chown", "--inh-caps=-all", "--"];

/** Root's capabilities get round Landlock in `/proc`, where the server's environment is. Nothing, if they must stay. */
async function withoutPowers(programs: Programs): Promise<string[] | undefined> {
  if (process.getuid?.() !== 0) return [];
  const program = programs.find("setpriv");
  if (!program) return undefined;
  const { code } = await runProcess({ program, args: [...FEWER_POWERS, "/bin/sh", "-c", ":"], cwd: "/" }, 100);
  return code === 0 ? [program, ...FEWER_POWERS] : undefined;
}

export async function landlock(programs: Programs): Promise<Backend> {
  const { launcherPath, grantArgs } = await import("@deepseek-ai/node-addon-system/landlock-run");
  const program = launcherPath();
  const prefix = await withoutPowers(programs);
  return {
    name: "Landlock",
    level: "files",
    banner: "landlock-run: partial enforcement (older Landlock ABI)\n",
    wrap({ readable, writable, home, tmp, streams }) {
      // The launcher refuses to start if a path has gone.
      const grants = grantArgs({
        readOnly: [...(prefix ? ["/proc"] : []), ...readable].filter(statOf),
        readWrite: [...DEVICES, ...writable, home, tmp, ...streams].filter(statOf),
      });
      return { launcher: [...(prefix ?? []), program, ...grants, "--"], env: { HOME: home, TMPDIR: tmp } };
    },
  };
}
