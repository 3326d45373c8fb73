#!/usr/bin/env node
import { createRequire } from "node:module";
import { binIn, installedServers } from "./servers/installed.ts";

// `toolroll <server>` becomes that server, and loads nothing else on the way.
const folder = installedServers().get(process.argv[2] ?? "");
if (folder) {
  // An entry that installs its server on first use keeps the flag afterwards.
  process.argv = [process.execPath, binIn(folder), ...process.argv.slice(3).filter((word) => word !== "--install")];
  createRequire(import.meta.url)(binIn(folder));
} else {
  import("./program.ts").then(({ run }) => run());
}
