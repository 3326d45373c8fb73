// Installs and builds a checkout that has only Node and npm; `--all` adds the tools
// for tests, releases and the playground. Prints to stderr alone, because under `npx git+…` stdout is the MCP channel.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";

const root = new URL("..", import.meta.url);
const { packageManager } = JSON.parse(readFileSync(new URL("package.json", root), "utf8"));

/** @param {string} command */
function run(command) {
  // An outer npm's settings, such as a global prefix, are not meant for this install.
  const { npm_config_global, npm_config_prefix, npm_config_package, npm_config_call, ...env } = process.env;
  const { status, stdout } = spawnSync(command, {
    cwd: root,
    shell: true,
    env: { ...env, CI: "true", TURBO_TELEMETRY_DISABLED: "1" },
    stdio: ["ignore", "pipe", "inherit"],
  });
  if (status === 0) return;
  process.stderr.write(stdout);
  process.exit(1);
}

// `prepare` also runs at the end of pnpm's own install, which needs no help.
const underPnpm = process.env.npm_config_user_agent?.startsWith("pnpm/");
if (!(process.argv.includes("--if-npm") && underPnpm)) {
  console.error("Installing and building Toolroll…");
  // Outside CI the lockfile follows the manifests, so a new server needs no other step.
  const lockfile = process.env.CI ? "--frozen-lockfile" : "--no-frozen-lockfile";
  const filter = process.argv.includes("--all") ? "" : '--filter "!@toolroll/release" --filter "!@toolroll/playground"';
  run(`npx --yes ${packageManager} install ${lockfile} --ignore-scripts ${filter}`);
  run("npm run build");
}
