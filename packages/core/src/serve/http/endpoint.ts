import { ToolError } from "../../runtime/tool-error.ts";
import type { Toolbox } from "../../runtime/toolbox.ts";
import type { HttpSettings } from "../http-options.ts";
import { field, LONG_BATCH, MAX_BATCH, PARSE_ERROR } from "../json-rpc.ts";
import { parseMessage } from "../parse-message.ts";
import { addressGuard, isLoopback, MCP_PATH, publicEndpoint } from "./address.ts";
import { Auth, METADATA_PATH } from "./auth.ts";
import { type HttpReply, type HttpRequest, jsonReply, Refusal } from "./messages.ts";
import { checkRevision } from "./revision.ts";
import { Streamable } from "./streamable.ts";

/** What `--verbose` logs of a request that reached no tool. */
export interface RefusalRecord {
  caller?: string;
  status: number;
  outcome: "refused";
  reason: string;
}

/** Everything that is served over HTTP, on any runtime: the routes, and the guards in their order. */
export class Endpoint {
  /** Where clients reach it. */
  readonly url: URL;
  readonly auth: Auth;
  /** Tells a load balancer to send no more. Calls are still answered. */
  draining = false;
  private readonly checkAddress: (request: HttpRequest) => void;
  private readonly streamable: Streamable;
  private calls = 0;

  constructor(
    private readonly toolbox: Toolbox,
    private readonly settings: HttpSettings,
    listening: URL,
    private readonly log?: (record: RefusalRecord) => void,
  ) {
    this.url = settings.publicUrl === undefined ? listening : publicEndpoint(settings.publicUrl);
    const addresses = [listening, this.url];
    if (settings.noAuth && !addresses.every(isLoopback))
      throw new ToolError("--no-auth is accepted on loopback only.", "Use --token or --oauth-issuer.");
    if (settings.oauthIssuer !== undefined && settings.publicUrl === undefined && !isLoopback(listening))
      throw new ToolError("--oauth-issuer needs --public-url, which is the address that tokens are issued for.");
    const effects = [...toolbox.tools.values()].map(({ effect }) => effect);
    this.auth = new Auth(settings, this.url, effects);
    this.checkAddress = addressGuard(addresses);
    this.streamable = new Streamable(toolbox);
  }

  /** Never rejects. */
  async answer(request: HttpRequest): Promise<HttpReply> {
    let caller: string | undefined;
    let body: unknown;
    try {
      const path = request.path.replace(/\/$/, "");
      // Probes use whatever address they have for a replica.
      if (path === "/healthz") return jsonReply({ ok: !this.draining }, this.draining ? 503 : 200);
      this.checkAddress(request);
      // A proxy may or may not strip the public URL's prefix.
      const paths = [MCP_PATH, this.url.pathname];
      if (this.auth.issuer && ["", ...paths].some((suffix) => path === METADATA_PATH + suffix))
        return jsonReply(await this.auth.metadata(this.auth.issuer));
      if (!paths.includes(path)) throw new Refusal(404, `Nothing is here. The MCP endpoint is ${this.url.pathname}.`);

      const identity = await this.auth.identify(request.header("authorization"));
      caller = identity.name;
      body = await this.bodyOf(request);
      const isNew = checkRevision(request, body);
      const calls = [body].flat().flatMap((message) => {
        const tool = this.toolCalledBy(message);
        return tool ? [tool.effectsOf?.(field(message, "params", "arguments")) ?? [tool.effect]] : [];
      });
      this.auth.permit(identity, calls.flat());
      if (request.isGone()) throw new Refusal(400, "The client has gone.");
      return await this.streamable.answer({ request, body, isNew, caller, finished: this.admit(calls.length) });
    } catch (error) {
      const refusal = error instanceof Refusal ? error : new Refusal(500, "The request could not be served.");
      // Clients of old revisions ask for a GET stream as a matter of course.
      if (refusal.status !== 405 && !request.isGone())
        this.log?.({ caller, status: refusal.status, outcome: "refused", reason: refusal.message });
      return refusal.reply(field(body, "id"));
    }
  }

  private async bodyOf(request: HttpRequest): Promise<unknown> {
    if (request.method !== "POST")
      throw new Refusal(405, "Send JSON-RPC messages by POST.", { headers: { allow: "POST" } });
    if (!/^application\/json\s*(;|$)/i.test(request.header("content-type") ?? ""))
      throw new Refusal(415, "Send Content-Type: application/json.");
    const { maxBody } = this.settings;
    const bytes = await request.bytes(maxBody * 1e6);
    if (bytes === undefined)
      throw new Refusal(413, `The request is larger than ${maxBody} MB. Send less, or raise --max-body.`);
    const parsed = parseMessage(bytes);
    if (!("value" in parsed)) throw new Refusal(parsed.code === PARSE_ERROR ? 400 : 413, parsed.message, parsed);
    const body = parsed.value;
    if (Array.isArray(body) && body.length > MAX_BATCH) throw new Refusal(413, LONG_BATCH);
    return body;
  }

  private toolCalledBy(message: unknown) {
    const name = field(message, "params", "name");
    const isCall = field(message, "method") === "tools/call" && typeof name === "string";
    return isCall ? this.toolbox.tools.get(name) : undefined;
  }

  /** Takes places for `count` calls, and returns what gives them back. Pings, lists and cancels need none. */
  private admit(count: number): () => void {
    const { maxCalls } = this.settings;
    if (this.calls + count > maxCalls) {
      throw new Refusal(429, `The server is at its limit of calls at once (--max-calls ${maxCalls}). Try again soon.`, {
        headers: { "retry-after": "1" },
      });
    }
    this.calls += count;
    return () => {
      this.calls -= count;
    };
  }
}
