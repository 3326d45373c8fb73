import { chmodSync } from "node:fs";
import { join } from "node:path";
import { BACK_ENDS, binOf, connect, tempFolder } from "@toolroll/core/testing";

export const bin = binOf(import.meta.url);
export const [BUBBLEWRAP, LANDLOCK] = BACK_ENDS;

/** A server that allows any `sh`, on a new project, for a user with a new home folder. */
export async function launch(backEnd, { files = {}, flags = [], env = {}, home = tempFolder(), ...given } = {}) {
  const root = given.root ?? tempFolder(files);
  const rules = (given.rules ?? ["sh ..."]).flatMap((rule) => ["--allow-command", rule]);
  const server = await connect(bin, [root, ...rules, "--sandbox", backEnd.level, "--timeout", "150", ...flags], {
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
