import {
  classifyInboundRequest,
  createMcpHandler,
  type McpHttpHandler,
  SUPPORTED_PROTOCOL_VERSIONS,
} from "@modelcontextprotocol/server";
import type { Toolbox } from "../../runtime/toolbox.ts";
import { mcpServer, openChannel } from "../mcp-server.ts";
import type { MessageTransport } from "../message-transport.ts";
import { EventStream } from "./event-stream.ts";
import { type HttpReply, type HttpRequest, jsonReply } from "./messages.ts";

/** The first revision without `initialize`. */
const NEW_REVISION = "2026-07-28";
const MCP_HEADERS = ["content-type", "accept", "mcp-protocol-version", "mcp-method", "mcp-name"];

/** One authenticated POST. */
export interface Post {
  request: HttpRequest;
  body: unknown;
  caller: string;
  /** Runs once its calls have ended, which for an event stream is after the reply has begun. */
  finished(): void;
}

/** Reads a field of a message that nothing has validated yet. */
export const field = (value: unknown, key: string): unknown => Reflect.get(Object(value), key);

/** Streamable HTTP, for the revisions that open with `initialize` and for those that do not. Keeps no sessions. */
export class Streamable {
  private readonly sdk: McpHttpHandler;
  /** The exchanges in flight, by the client that may cancel them. */
  private readonly cancellable = new Map<MessageTransport, string>();

  constructor(private readonly toolbox: Toolbox) {
    this.sdk = createMcpHandler(({ authInfo }) => mcpServer(toolbox, authInfo?.clientId), { legacy: "reject" });
  }

  /** Calls and old revisions go the way that stdio does, which is faster. The SDK's handler has the rest. */
  answer(post: Post): Promise<HttpReply> {
    const { request, body } = post;
    const revision = request.header("mcp-protocol-version");
    const method = request.header("mcp-method");
    const { kind } = classifyInboundRequest({
      httpMethod: "POST",
      protocolVersionHeader: revision,
      mcpMethodHeader: method,
      body,
    });
    const isOld = kind === "legacy" && (revision === undefined || SUPPORTED_PROTOCOL_VERSIONS.includes(revision));
    const isNewCall =
      kind === "modern" &&
      revision === NEW_REVISION &&
      method === "tools/call" &&
      request.header("mcp-name") === field(field(body, "params"), "name");
    return isOld || isNewCall ? this.overChannel(post) : this.throughSdk(post).finally(post.finished);
  }

  /** Replies in JSON, unless progress comes first. */
  private overChannel({ request, body, caller, finished }: Post): Promise<HttpReply> {
    return new Promise((resolve, reject) => {
      let events: EventStream | undefined;
      const stop = () => void channel.close();
      const channel = openChannel(this.toolbox, caller, (notification) => {
        if (!request.header("accept")?.includes("text/event-stream")) return;
        events ??= new EventStream(stop);
        events.send(notification);
        resolve(events.reply);
      });
      request.signal.addEventListener("abort", stop);
      this.routeCancels(request.header("mcp-session-id"), caller, body, channel);

      const conclude = (reply?: object) => {
        if (events) {
          for (const message of [reply ?? []].flat()) events.send(message);
          return events.end();
        }
        if (!reply) return resolve({ status: 202, headers: {} });
        const isGreeting = field(body, "method") === "initialize";
        resolve(jsonReply(reply, 200, isGreeting ? { "mcp-session-id": crypto.randomUUID() } : {}));
      };
      channel
        .answer(body)
        .then(conclude)
        .catch(reject)
        .finally(() => {
          request.signal.removeEventListener("abort", stop);
          this.cancellable.delete(channel);
          finished();
        });
    });
  }

  /**
   * In old revisions a cancel is a POST of its own, which names a request id, and clients that share
   * a token also share ids. So `initialize` hands out a label, which is never stored or required.
   */
  private routeCancels(label: string | undefined, caller: string, body: unknown, channel: MessageTransport): void {
    if (label === undefined) return;
    const client = `${label}\n${caller}`;
    for (const message of [body].flat()) {
      if (field(message, "method") !== "notifications/cancelled") continue;
      for (const [other, owner] of this.cancellable) if (owner === client) void other.answer(message);
    }
    this.cancellable.set(channel, client);
  }

  private async throughSdk({ request, body, caller }: Post): Promise<HttpReply> {
    const headers = new Headers();
    for (const name of MCP_HEADERS) {
      const value = request.header(name);
      if (value !== undefined) headers.set(name, value);
    }
    const response = await this.sdk.fetch(
      new Request("http://localhost/", { method: "POST", headers, signal: request.signal }),
      { parsedBody: body, authInfo: { token: "", clientId: caller, scopes: [] } },
    );
    // Tools never change, so even a subscription ends at once.
    const text = await response.text();
    return { status: response.status, headers: Object.fromEntries(response.headers), body: text || undefined };
  }
}
