import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { ToolError } from "@toolroll/core";
import { npm } from "../npm.ts";
import { isRepository, upFrom } from "../places.ts";
import { standAlone } from "../scaffold/stand-alone.ts";
import { type Files, templateFor, toolNames } from "../scaffold/template.ts";
import { knownServers } from "../servers/choose.ts";

/** Clients allow 60 characters for a server's and a tool's names together, and both hold this one. */
const NAME = /^(?=.{1,18}$)[a-z][a-z\d]*(-[a-z\d]+)*$/;
const OUR_OTHER_PACKAGES = ["cli", "core", "hello", "playground", "release", "tooling"];

function write(folder: string, files: Files): void {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text, { flag: "wx" });
  }
}

function inRepository(name: string, files: Files, folder: string, repository: string): string[] {
  const { private: _, ...manifest } = JSON.parse(files["package.json"] ?? "");
  write(folder, { ...files, "package.json": `${JSON.stringify(manifest, null, 2)}\n` });
  npm(["run", "generate", "--", name], repository);
  npm(["run", "format", "--", `servers/${name}`], repository);
  return [
    `npm start -- call ${toolNames(name).add} a=2 b=3`,
    `npx vitest run servers/${name}`,
    `npm start -- add ${name} --client NAME`,
  ];
}

function outside(name: string, files: Files, folder: string): string[] {
  write(folder, standAlone(name, files, folder));
  return [
    `cd ${name} && npm install && npm test`,
    `toolroll call ${toolNames(name).add} a=2 b=3 --server .`,
    "toolroll add --server . --client NAME",
  ];
}

export function create(name: string, commands: string[]): void {
  if (!NAME.test(name))
    throw new ToolError(
      `"${name}" cannot name a server.`,
      "Use up to 18 small letters, digits and dashes, such as team-notes.",
    );
  if ([...commands, ...knownServers(), ...OUR_OTHER_PACKAGES].includes(name))
    throw new ToolError(`The name ${name} is taken.`, "Choose another.");
  const repository = upFrom(process.cwd()).find(isRepository);
  const folder = repository ? join(repository, "servers", name) : resolve(name);
  if (existsSync(folder)) throw new ToolError(`${folder} already exists.`, "Choose another name.");
  const files = templateFor(name);
  const steps = repository ? inRepository(name, files, folder, repository) : outside(name, files, folder);
  console.log([`Made ${folder}. Its tools are in src/server.ts. Next:`, ...steps].join("\n  "));
}
