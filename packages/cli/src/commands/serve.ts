import { ToolError } from "@toolroll/core";
import { serve as serveAsOne } from "@toolroll/core/serve";
import { type Choice, chooseServers, knownServers, splitServers } from "../servers/choose.ts";

export async function serve(words: string[], choice: Choice): Promise<void> {
  const { names, flags } = splitServers(words);
  if (names.length === 0 && !choice.server) {
    throw new ToolError(
      "Name the servers: toolroll serve <server…> [flags].",
      `They are ${knownServers().join(", ")}.`,
    );
  }
  const servers = await chooseServers(names, choice);
  await serveAsOne(
    servers.map(({ definition }) => definition),
    flags,
  );
}
