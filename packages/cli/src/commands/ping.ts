import { messageOf, plural } from "@toolroll/core";
import { type Choice, chosenOrAll } from "../servers/choose.ts";
import { binIn } from "../servers/installed.ts";
import { flagsAndSecrets, slotsOf } from "../servers/launch.ts";
import { type Connection, connect, type Elsewhere, launch, shellEnvironment, using } from "../tester/connection.ts";

/** This revision and later ones have no `ping`. */
const WITHOUT_PING = "2026-07-28";

function answerOf(open: () => Promise<Connection>): Promise<string> {
  const started = performance.now();
  return using(open(), async (client) => {
    const connected = performance.now();
    const revision = client.getNegotiatedProtocolVersion() ?? "";
    await (revision < WITHOUT_PING ? client.ping() : client.discover());
    const times = `connected in ${Math.round(connected - started)} ms, answered in ${(performance.now() - connected).toFixed(1)} ms`;
    const { name = "server", version = "" } = client.getServerVersion() ?? {};
    const tools = client.getServerCapabilities()?.tools ? (await client.listTools()).tools : [];
    return `${name} ${version}: ${times}; ${plural(tools.length, "tool")}, revision ${revision}`;
  });
}

export async function ping(words: string[], options: Choice & Elsewhere): Promise<void> {
  if ((options.command ?? options.url) !== undefined) return console.log(await answerOf(() => connect(options, words)));
  const { servers, flags } = await chosenOrAll(words, options);
  const slots = slotsOf(servers, flags, process.env);
  for (const [index, { definition, folder }] of servers.entries()) {
    const { args, env } = flagsAndSecrets(slots[index] ?? []);
    const entry = { command: process.execPath, args: [binIn(folder), ...args], env: { ...shellEnvironment(), ...env } };
    try {
      console.log(await answerOf(() => launch(entry)));
    } catch (error) {
      console.error(`${definition.name}: ${messageOf(error)}`);
      process.exitCode = 1;
    }
  }
}
