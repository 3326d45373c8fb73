import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { Readability } from "@mozilla/readability";
import { Defuddle } from "defuddle/node";
import { JSDOM, VirtualConsole } from "jsdom";
import { parseHTML } from "linkedom";
import TurndownService from "turndown";
import { start } from "../harness/index.js";

const turndown = new TurndownService({ headingStyle: "atx", codeBlockStyle: "fenced" });

/** The pipelines that npm's fetch servers use, from HTML to Markdown. Neither makes a request. */
export const pipelines = {
  async defuddle(html, url) {
    // It logs each page's malformed metadata.
    const { error, warn } = console;
    Object.assign(console, { error() {}, warn() {} });
    const parsed = Defuddle(parseHTML(html).document, url, { markdown: true, useAsync: false });
    return (await parsed.finally(() => Object.assign(console, { error, warn }))).content;
  },
  async Readability(html, url) {
    const { document } = new JSDOM(html, { url, virtualConsole: new VirtualConsole() }).window;
    return turndown.turndown(new Readability(document).parse()?.content ?? "");
  },
};

/** The reference server, from conda-forge, with the Node that it runs Readability in. */
export function startReference(folder) {
  const prefix = join(folder, "reference");
  const command = join(prefix, "bin/mcp-server-fetch");
  if (!existsSync(command)) {
    execSync(`micromamba create -y -q -p "${prefix}" --override-channels -c conda-forge mcp-server-fetch=2025.4.7`);
  }
  // Left to itself it would install these during the first call, and print npm's report into the protocol.
  execSync("cd lib/python3.??/site-packages/readabilipy/javascript && (test -d node_modules || npm install)", {
    cwd: prefix,
  });
  return start(["--ignore-robots-txt"], { command, env: { PATH: `${join(prefix, "bin")}:${process.env.PATH}` } });
}
