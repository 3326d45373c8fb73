#!/usr/bin/env node
import { createRequire } from "node:module";
import { messageOf } from "@toolroll/core";
import { installedServers } from "./installed-servers.ts";

async function main([command = "", ...args]: string[]): Promise<void> {
  const servers = installedServers();
  const bin = servers.get(command);
  if (bin) {
    process.argv.splice(1, 2, bin);
    createRequire(import.meta.url)(bin);
  } else if (command === "call") {
    await (await import("./call.ts")).call([...servers.values()], args);
  } else {
    console.error(
      `Usage: toolroll <${[...servers.keys()].join("|")}> [flags]\n       toolroll call <tool> [name=value…] [flags]`,
    );
    process.exitCode = 2;
  }
}

main(process.argv.slice(2)).catch((error) => {
  console.error(messageOf(error));
  process.exitCode = 1;
});
