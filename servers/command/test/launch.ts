import { chmodSync } from "node:fs";
import { join } from "node:path";
import { BACK_ENDS, binOf, connect, tempFolder } from "@toolroll/core/testing";

export const bin = binOf(import.meta.url);
export const [BUBBLEWRAP, LANDLOCK] = BACK_ENDS;

/** The server, bound by file permissions as any user but root is. */
export function unprivilegedBin() {
  if (process.getuid() !== 0) return bin;
  const script = `require("node:child_process").spawn(
    "setpriv", ["--bounding-set=-dac_override,-dac_read_search", process.execPath, ${JSON.stringify(bin)}, ...process.argv.slice(2)],
    { stdio: "inherit" })`;
  return join(tempFolder({ "bin.cjs": script }), "bin.cjs");
}

/** A server that allows any `sh`, on a new project, for a user with a new home folder. */
export async function launch(backEnd, { files = {}, flags = [], env = {}, home = tempFolder(), ...given } = {}) {
  const root = given.root ?? tempFolder(files);
  const rules = (given.rules ?? ["sh ..."]).flatMap((rule) => ["--allow-command", rule]);
  const args = [root, ...rules, "--sandbox", backEnd.level, "--timeout", "150", ...flags];
  const server = await connect(given.bin ?? bin, args, {
    env: { PATH: backEnd.path(), HOME: home, ...env },
  });
  const argv = (script) => ({ argv: ["sh", "-c", script] });
  return {
    ...server,
    root,
    home,
    sh: (script) => server.text("run_command", argv(script)),
    shFails: (script) => server.error("run_command", argv(script)),
  };
}

export function executable(folder, ...paths) {
  for (const path of paths) chmodSync(join(folder, path), 0o755);
  return folder;
}
