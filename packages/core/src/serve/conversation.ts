import { isJSONRPCRequest, type JSONRPCRequest, LATEST_PROTOCOL_VERSION } from "@modelcontextprotocol/server";
import { isRecord, withoutNulls } from "../runtime/arguments.ts";
import { field, INVALID_PARAMS, INVALID_REQUEST, LONG_BATCH, MAX_BATCH, refusal } from "./json-rpc.ts";
import type { Sender } from "./mcp-server.ts";
import { parseMessage } from "./parse-message.ts";
import type { Respond } from "./responder.ts";

const GREETING = {
  protocolVersion: LATEST_PROTOCOL_VERSION,
  capabilities: {},
  clientInfo: { name: "unnamed", version: "0" },
};

/** Some clients write null for what they leave out, and people send `initialize` with empty `params`. */
function completed(message: Record<string, unknown>): unknown {
  const params = message.params ?? {};
  if (!isRecord(params)) return message;
  return { ...message, params: { ...(message.method === "initialize" && GREETING), ...withoutNulls(params) } };
}

const isMalformedCall = ({ method, params }: JSONRPCRequest) =>
  method === "tools/call" && !(typeof params?.name === "string" && isRecord(params.arguments ?? {}));

/** One client's messages, among which a cancel names a request by its id. Malformed ones are answered too. */
export class Conversation {
  private readonly running = new Map<unknown, { controller: AbortController; reply: Promise<object> }>();

  constructor(
    private readonly respond: Respond,
    private readonly notify: Sender["notify"],
    private readonly caller?: string,
  ) {}

  /** The reply to a message or a batch. Notifications and cancelled requests have none. */
  async exchange(input: string | Uint8Array): Promise<object | undefined> {
    const parsed = parseMessage(input);
    return "value" in parsed ? this.answer(parsed.value) : refusal(parsed.id, parsed.code, parsed.message);
  }

  /** The same, for JSON that is already parsed. */
  async answer(value: unknown): Promise<object | undefined> {
    if (!Array.isArray(value) || value.length === 0) return this.deliver(value);
    if (value.length > MAX_BATCH) return refusal(null, INVALID_REQUEST, LONG_BATCH);
    const replies = (await Promise.all(value.map((message) => this.deliver(message)))).filter(Boolean);
    return replies.length > 0 ? replies : undefined;
  }

  cancel(id: unknown): void {
    this.running.get(id)?.controller.abort();
    this.running.delete(id);
  }

  cancelAll(): void {
    for (const id of this.running.keys()) this.cancel(id);
  }

  private deliver(message: unknown): Promise<object | undefined> | object | undefined {
    if (isRecord(message) && message.jsonrpc === "2.0") {
      const { id, method } = message;
      const isNotification = typeof method === "string" && id === undefined;
      if (isNotification && method === "notifications/cancelled") this.cancel(field(message, "params", "requestId"));
      if (isNotification || (method === undefined && ("result" in message || "error" in message))) return undefined;
      const request = completed(message);
      if (isJSONRPCRequest(request)) {
        if (!isMalformedCall(request)) return this.request(request);
        return refusal(id, INVALID_PARAMS, 'Invalid params: expected {"name":…,"arguments":{…}}.');
      }
    }
    const expected = '{"jsonrpc":"2.0","id":…,"method":…,"params":{…}}';
    return refusal(field(message, "id"), INVALID_REQUEST, `Invalid request: expected ${expected}.`);
  }

  private async request(request: JSONRPCRequest): Promise<object | undefined> {
    // Hand-written lines often share one id: each waits for the one before, so that order tells their replies apart.
    const earlier = this.running.get(request.id);
    const controller = earlier?.controller ?? new AbortController();
    const ask = () => this.respond(request, { caller: this.caller, signal: controller.signal, notify: this.notify });
    const entry = { controller, reply: earlier ? earlier.reply.then(ask) : ask() };
    this.running.set(request.id, entry);
    const reply = await entry.reply;
    if (this.running.get(request.id) === entry) this.running.delete(request.id);
    return controller.signal.aborted ? undefined : reply;
  }
}
