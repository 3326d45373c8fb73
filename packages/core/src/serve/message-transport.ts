import {
  isJSONRPCErrorResponse,
  isJSONRPCNotification,
  isJSONRPCRequest,
  isJSONRPCResultResponse,
  type JSONRPCMessage,
  type JSONRPCRequest,
  LATEST_PROTOCOL_VERSION,
  ProtocolErrorCode,
  type Transport,
} from "@modelcontextprotocol/server";

export function refusal(id: unknown, code: number, message: string): object {
  return { jsonrpc: "2.0", id: typeof id === "string" || typeof id === "number" ? id : null, error: { code, message } };
}

/** People who try a server by hand send `initialize` with empty `params`. */
function completed(request: JSONRPCRequest): JSONRPCRequest {
  if (request.method !== "initialize") return request;
  const defaults = {
    protocolVersion: LATEST_PROTOCOL_VERSION,
    capabilities: {},
    clientInfo: { name: "unnamed", version: "0" },
  };
  return { ...request, params: { ...defaults, ...request.params } };
}

/**
 * Carries JSON-RPC text to the SDK, and pairs each request with its reply. Unlike the SDK's own
 * transports, it answers malformed input, and lets its owner wait for the calls in flight.
 */
export class MessageTransport implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  onclose?: () => void;
  private closed = false;
  private readonly waiting = new Map<unknown, (reply?: object) => void>();

  /** `notify` gets whatever is not a reply, such as progress. */
  constructor(private readonly notify: (message: object) => void) {}

  async start(): Promise<void> {}

  async close(): Promise<void> {
    this.closed = true;
    this.onclose?.();
    for (const id of this.waiting.keys()) this.settle(id);
  }

  async send(message: JSONRPCMessage): Promise<void> {
    if ("method" in message || !this.settle(message.id, message)) this.notify(message);
  }

  /** The reply to a message or a batch. Notifications and cancelled requests have none. */
  async exchange(text: string): Promise<object | undefined> {
    let value: unknown;
    try {
      value = JSON.parse(text);
    } catch {
      return refusal(null, ProtocolErrorCode.ParseError, "Parse error: expected one whole JSON-RPC message.");
    }
    return this.answer(value);
  }

  /** The same, for JSON that is already parsed. */
  async answer(value: unknown): Promise<object | undefined> {
    if (!Array.isArray(value) || value.length === 0) return this.deliver(value);
    const replies = (await Promise.all(value.map((message) => this.deliver(message)))).filter(Boolean);
    return replies.length > 0 ? replies : undefined;
  }

  private deliver(message: unknown): Promise<object | undefined> | object | undefined {
    if (isJSONRPCRequest(message)) return this.request(message);
    if (isJSONRPCNotification(message)) {
      this.onmessage?.(message);
      if (message.method === "notifications/cancelled") this.settle(message.params?.requestId);
      return undefined;
    }
    if (isJSONRPCResultResponse(message) || isJSONRPCErrorResponse(message)) return undefined;
    const id = typeof message === "object" && message !== null && "id" in message ? message.id : null;
    return refusal(
      id,
      ProtocolErrorCode.InvalidRequest,
      'Invalid request: expected {"jsonrpc":"2.0","id":…,"method":…,"params":{…}}.',
    );
  }

  private async request(request: JSONRPCRequest): Promise<object | undefined> {
    // Hand-written lines often share one id: each waits for the one before.
    while (this.waiting.has(request.id)) await new Promise((resolve) => setTimeout(resolve, 10));
    if (this.closed) return undefined;
    return new Promise((resolve) => {
      // A subscription is answered only when it ends, so nobody may wait for it.
      if (request.method === "subscriptions/listen") resolve(undefined);
      else this.waiting.set(request.id, resolve);
      this.onmessage?.(completed(request));
    });
  }

  private settle(id: unknown, reply?: object): boolean {
    this.waiting.get(id)?.(reply);
    return this.waiting.delete(id);
  }
}
