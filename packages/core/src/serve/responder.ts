import type { JSONRPCMessage, JSONRPCRequest, Transport } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import type { Toolbox } from "../runtime/toolbox.ts";
import { revisionOf } from "./json-rpc.ts";
import { mcpServer, type Sender } from "./mcp-server.ts";

const MAX_IDLE = 256;
const NOBODY: Sender = { notify() {} };

/** A line to one of the SDK's servers, for one request at a time. Its first request fixes its revision. */
class Channel implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  private sender = NOBODY;
  private resolve?: (reply: JSONRPCMessage) => void;
  private readonly served: { close(): Promise<void> };

  constructor(toolbox: Toolbox) {
    // Given a transport, this touches no standard stream.
    this.served = serveStdio(() => mcpServer(toolbox, () => this.sender), { transport: this });
  }

  ask(request: JSONRPCRequest, sender: Sender): Promise<JSONRPCMessage> {
    return new Promise((resolve) => {
      this.sender = sender;
      this.resolve = resolve;
      this.onmessage?.(request);
    });
  }

  async send(message: JSONRPCMessage): Promise<void> {
    if ("method" in message) {
      this.sender.notify(message);
      // Tools never change, so a subscription ends as soon as it has begun.
      if (message.method === "notifications/subscriptions/acknowledged") void this.served.close();
      return;
    }
    this.resolve?.(message);
    this.sender = NOBODY;
    this.resolve = undefined;
  }

  async start(): Promise<void> {}

  async close(): Promise<void> {}
}

export type Respond = (request: JSONRPCRequest, sender: Sender) => Promise<object>;

/**
 * Answers each request in the revision that it names, whatever came before it, as MCP asks. A channel
 * costs more to make than a call to answer, so one that has only answered calls is used again.
 */
export function createResponder(toolbox: Toolbox): Respond {
  const idleByRevision = new Map<unknown, Channel[]>();
  return async (request, sender) => {
    if (request.method !== "tools/call") return new Channel(toolbox).ask(request, sender);
    const revision = revisionOf(request);
    const channel = idleByRevision.get(revision)?.pop() ?? new Channel(toolbox);
    const reply = await channel.ask(request, sender);
    const idle = idleByRevision.get(revision) ?? [];
    if ("result" in reply && idle.length < MAX_IDLE) {
      idle.push(channel);
      idleByRevision.set(revision, idle);
    }
    return reply;
  };
}
