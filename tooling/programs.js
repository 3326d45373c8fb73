import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const toolsFolder = fileURLToPath(new URL("../.tools", import.meta.url));

/**
 * What the tests need beyond Node. `check` is a shell command that succeeds once the program is usable.
 * @type {{ name: string, check: string, conda?: string[], debian?: string[], linuxOnly?: boolean }[]}
 */
export const programs = [
  { name: "go", check: "go doc testing.B.Loop && gopls version", conda: ["go-nocgo=1.26", "gopls"] },
  { name: "bwrap", check: "bwrap --version", conda: ["bubblewrap"], debian: ["bubblewrap"], linuxOnly: true },
  // Kept off PATH, so that it does not replace the Node that runs the tests.
  {
    name: "node24",
    check: `"${join(toolsFolder, "node24/bin/node")}" --version`,
    conda: ["nodejs=24"],
    linuxOnly: true,
  },
];

/** `PATH`, with the programs that were installed for the tests in front. */
export function pathWithPrograms() {
  const folders = programs
    .filter(({ conda, name }) => conda && name !== "node24")
    .map(({ name }) => join(toolsFolder, name, "bin"));
  return [...folders, process.env.PATH].join(delimiter);
}
