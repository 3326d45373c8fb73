import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, readdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { tempFolder } from "@toolroll/core/testing";
import { afterAll, expect } from "vitest";
import { repository } from "../src/servers.js";

export const toolOf = (name) => join(repository, "release/node_modules/.bin", name);

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** A registry that keeps our names to itself, and asks `upstream` for all others. */
async function startRegistry(upstream) {
  const own = { access: "$all", publish: "$all" };
  const config = {
    storage: "storage",
    uplinks: { upstream: { url: upstream, timeout: "120s" } },
    packages: { "@toolroll/*": own, toolroll: own, "**": { access: "$all", proxy: "upstream" } },
    max_body_size: "100mb",
    log: { type: "stdout", level: "http", format: "json" },
  };
  const folder = tempFolder({ "config.yaml": JSON.stringify(config) });
  const address = `127.0.0.1:${await freePort()}`;
  const child = spawn(toolOf("verdaccio"), ["--config", join(folder, "config.yaml"), "--listen", address], {
    env: { ...process.env, HOME: folder },
    stdio: ["ignore", "pipe", "inherit"],
  });
  afterAll(() => void child.kill());
  let log = "";
  child.stdout.on("data", (chunk) => {
    log += chunk;
  });
  for (const deadline = Date.now() + 120_000; !log.includes(address); await new Promise((go) => setTimeout(go, 100)))
    expect(Date.now() < deadline && child.exitCode === null, `verdaccio did not start: ${log}`).toBe(true);
  return { url: `http://${address}/`, log: () => log };
}

/** A user's machine: its own home folder and caches, and a registry of its own for our packages. */
export async function newMachine() {
  const upstream = execFileSync("npm", ["config", "get", "registry"], { encoding: "utf8" }).trim();
  const registry = await startRegistry(upstream);
  const disk = tempFolder();
  const newFolder = () => mkdtempSync(join(disk, "folder-"));
  // Installs leave a great many files, and Node 20 deletes them one slow call at a time.
  afterAll(
    () => Promise.all(readdirSync(disk).map((name) => promisify(execFile)("rm", ["-rf", join(disk, name)]))),
    900_000,
  );
  const home = newFolder();
  const npmrc = [
    `registry=${upstream}`,
    `@toolroll:registry=${registry.url}`,
    `${registry.url.replace("http:", "")}:_authToken=anything`,
    ...["audit", "fund", "update-notifier"].map((setting) => `${setting}=false`),
  ];
  writeFileSync(join(home, ".npmrc"), npmrc.join("\n"));
  const inherited = Object.entries(process.env).filter(([name]) => /_proxy$|CERT|^TMPDIR$/i.test(name));
  const PATH = process.env.PATH.split(delimiter)
    .filter((folder) => !folder.includes("node_modules"))
    .join(delimiter);
  // One build serves every clone of the same commit.
  const env = {
    ...Object.fromEntries(inherited),
    PATH,
    HOME: home,
    NO_COLOR: "1",
    TURBO_CACHE_DIR: join(home, "turbo"),
  };

  /** Runs a command line in a shell, and returns its stdout. A failure shows all that it printed. */
  const sh = (line, cwd = home, more = {}) =>
    promisify(execFile)("sh", ["-c", line], { cwd, env: { ...env, ...more }, maxBuffer: 2 ** 26 }).then(
      ({ stdout }) => stdout,
      (error) => Promise.reject(new Error(`${error.message}${error.stdout}`)),
    );
  return { home, newFolder, env, sh, registry };
}

/** The working tree as a new git repository, so that uncommitted work is tested too. */
export async function snapshot({ sh }) {
  const folder = tempFolder();
  const listed = execFileSync("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], {
    cwd: repository,
  });
  for (const file of String(listed).split("\0"))
    if (file && existsSync(join(repository, file))) cpSync(join(repository, file), join(folder, file));
  await sh(
    "git init -q -b main && git add -A && git -c user.name=test -c user.email=test@example.com commit -qm test",
    folder,
  );
  return folder;
}
