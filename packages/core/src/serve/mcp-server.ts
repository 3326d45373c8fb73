import { Server } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import manifest from "../../package.json" with { type: "json" };
import { findTool, type Toolbox } from "../runtime/toolbox.ts";
import { MessageTransport } from "./message-transport.ts";

export const { version } = manifest;

/** A process's tools never change, and they depend on the operator's flags. */
const LIST_CACHE = { ttlMs: 300_000, cacheScope: "private" } as const;

/** The SDK's view of a toolbox, for any transport and protocol revision. */
export function mcpServer(toolbox: Toolbox, caller?: string): Server {
  const server = new Server(
    { name: `toolroll-${toolbox.name}`, version },
    { capabilities: { tools: {} }, cacheHints: { "tools/list": LIST_CACHE } },
  );
  server.setRequestHandler("tools/list", () => ({ tools: [...toolbox.tools.values()].map(({ listing }) => listing) }));
  server.setRequestHandler("tools/call", ({ params }, { mcpReq }) => {
    const progressToken = mcpReq._meta?.progressToken;
    let progress = 0;
    return findTool(toolbox, params.name).call(params.arguments ?? {}, {
      signal: mcpReq.signal,
      caller,
      onProgress:
        progressToken === undefined
          ? undefined
          : (message) => {
              // A client that has gone misses nothing that it needs.
              mcpReq
                .notify({ method: "notifications/progress", params: { progressToken, progress: ++progress, message } })
                .catch(() => {});
            },
    });
  });
  return server;
}

/** One client's line to a toolbox, in the revision that it opens with. Closing it cancels its calls. */
export function openChannel(
  toolbox: Toolbox,
  caller: string | undefined,
  notify: (message: object) => void,
): MessageTransport {
  const transport = new MessageTransport(notify);
  // Given a transport, this touches no standard stream.
  serveStdio(() => mcpServer(toolbox, caller), { transport });
  return transport;
}
