import type { Toolbox } from "../../runtime/toolbox.ts";
import { Conversation } from "../conversation.ts";
import { field } from "../json-rpc.ts";
import { createResponder, type Respond } from "../responder.ts";
import { EventStream } from "./event-stream.ts";
import { type HttpReply, type HttpRequest, jsonReply } from "./messages.ts";
import { statusOf } from "./revision.ts";

/** One POST that has passed the guards. */
export interface Post {
  request: HttpRequest;
  body: unknown;
  /** It is in a revision without `initialize`. */
  isNew: boolean;
  caller: string;
  /** Runs once its calls have ended, which for an event stream is after the reply has begun. */
  finished(): void;
}

const isRequest = (message: unknown) => field(message, "id") !== undefined && field(message, "method") !== undefined;

/** Streamable HTTP, for the revisions that open with `initialize` and for those that do not. Keeps no sessions. */
export class Streamable {
  private readonly respond: Respond;
  /** The POSTs in flight, by the client that may cancel them. */
  private readonly cancellable = new Map<Conversation, string>();

  constructor(toolbox: Toolbox) {
    this.respond = createResponder(toolbox);
  }

  /** Replies in JSON, unless progress comes first. */
  answer({ request, body, isNew, caller, finished }: Post): Promise<HttpReply> {
    return new Promise((resolve, reject) => {
      let events: EventStream | undefined;
      const stop = () => conversation.cancelAll();
      const stream = () => {
        events ??= new EventStream(stop);
        resolve(events.reply);
        return events;
      };
      const notify = (message: object) => {
        if (request.header("accept")?.includes("text/event-stream")) stream().send(message);
      };
      const conversation = new Conversation(this.respond, notify, caller);
      request.onGone(stop);
      this.routeCancels(request.header("mcp-session-id"), caller, body, conversation);

      const conclude = (reply?: object) => {
        if (reply && !events) {
          const isGreeting = field(body, "method") === "initialize" && "result" in reply;
          const headers = isGreeting ? { "mcp-session-id": crypto.randomUUID() } : undefined;
          return resolve(jsonReply(reply, statusOf(reply, isNew), headers));
        }
        if (![body].flat().some(isRequest)) return resolve({ status: 202, headers: {} });
        // A cancelled request has no reply, so its stream just ends.
        for (const message of [reply ?? []].flat()) stream().send(message);
        stream().end();
      };
      conversation
        .answer(body)
        .then(conclude)
        .catch(reject)
        .finally(() => {
          this.cancellable.delete(conversation);
          finished();
        });
    });
  }

  /**
   * In old revisions a cancel is a POST of its own, which names a request id, and clients that share
   * a token also share ids. So `initialize` hands out a label, which is never stored or required.
   */
  private routeCancels(label: string | undefined, caller: string, body: unknown, conversation: Conversation): void {
    if (label === undefined) return;
    const client = `${label}\n${caller}`;
    for (const message of [body].flat()) {
      if (field(message, "method") !== "notifications/cancelled") continue;
      const id = field(message, "params", "requestId");
      for (const [other, owner] of this.cancellable) if (owner === client) other.cancel(id);
    }
    this.cancellable.set(conversation, client);
  }
}
