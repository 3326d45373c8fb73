import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { Server as SocketServer } from "node:net";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { errorCode, messageOf, ToolError } from "../../runtime/tool-error.ts";
import type { Toolbox } from "../../runtime/toolbox.ts";
import type { HttpSettings } from "../http-options.ts";
import { listeningUrl } from "./address.ts";
import { Endpoint, type RefusalRecord } from "./endpoint.ts";
import { requestOf, send } from "./node-adapter.ts";

/** Longer than load balancers keep an idle connection, so that none sends on one as it closes. */
const KEEP_ALIVE_MS = 620_000;
/** While draining, how long an idle connection may still bring a request. */
const IDLE_MS = 1000;
const LULL_MS = 25;

const BIND_HINTS = new Map<unknown, string>([
  ["EADDRINUSE", "Choose another port, or 0 for any free one."],
  ["EACCES", "Choose a port above 1023."],
]);

async function bind(server: Server, url: URL): Promise<void> {
  try {
    await once(server.listen(Number(url.port || 80), url.hostname.replace(/^\[|\]$/g, "")), "listening");
  } catch (error) {
    throw new ToolError(`--http: ${messageOf(error)}`, BIND_HINTS.get(errorCode(error)));
  }
  const address = server.address();
  if (typeof address === "object") url.port = String(address?.port);
}

/** Closing resets the connections that the system holds for us, so it waits for a moment that brings none. */
async function stopListening(server: Server): Promise<void> {
  let arrived = false;
  server.on("connection", () => {
    arrived = true;
  });
  const started = performance.now();
  do {
    arrived = false;
    // Where traffic has no lull, one empty turn of the event loop has to do.
    if (performance.now() - started < IDLE_MS / 2) await sleep(LULL_MS);
    await nextTurn();
  } while (arrived && performance.now() - started < IDLE_MS);
  // HTTP's own close would also cut idle connections, on which a request may be on its way.
  SocketServer.prototype.close.call(server);
}

/** Starts serving, and says where on stderr. Returns what stops it once the calls in flight have their answers. */
export async function listen(
  toolbox: Toolbox,
  settings: HttpSettings,
  log?: (record: RefusalRecord) => void,
): Promise<() => Promise<void>> {
  const url = listeningUrl(settings.http ?? "");
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS });
  await bind(server, url);
  const needsToken = settings.token.length === 0 && settings.oauthIssuer === undefined && !settings.noAuth;
  // In hex, since a token that began with a dash would pass for a flag.
  const token = needsToken ? [randomBytes(32).toString("hex")] : settings.token;
  const endpoint = new Endpoint(toolbox, { ...settings, token }, url, log);

  let unanswered = 0;
  let stopping: Promise<void> | undefined;
  server.on("request", async (incoming, outgoing) => {
    unanswered++;
    outgoing.on("close", () => unanswered--);
    const request = requestOf(incoming, outgoing);
    // Holding requests back until the port is closed makes the lull that closing needs.
    if (stopping) await stopping;
    const reply = await endpoint.answer(request);
    if (endpoint.draining) outgoing.setHeader("connection", "close");
    send(reply, outgoing);
  });
  // Such as running out of file descriptors: the connections that are open carry on.
  server.on("error", (error) => console.error(messageOf(error)));

  const alias = endpoint.url === url ? "" : ` as ${endpoint.url}`;
  const advice = needsToken ? `\nSend this header, or set TOOLROLL_TOKEN:\nAuthorization: Bearer ${token}` : "";
  console.error(`toolroll-${toolbox.name} is serving ${url}${alias}${advice}`);
  endpoint.auth.issuer?.name().catch((error) => console.error(messageOf(error)));

  async function quiet(): Promise<void> {
    do await sleep(IDLE_MS);
    while (unanswered > 0);
  }

  return async () => {
    const closed = new Promise((resolve) => server.on("close", resolve));
    endpoint.draining = true;
    stopping = stopListening(server);
    await stopping;
    await Promise.race([closed, quiet()]);
  };
}
