import type { Toolbox } from "../runtime/toolbox.ts";
import { Conversation } from "./conversation.ts";
import { createResponder } from "./responder.ts";

/**
 * A server as a function from JSON-RPC text to JSON-RPC text, for a web page or a worker. It answers
 * as stdio does. A notification or a cancelled request has no response, and resolves to `""`.
 */
export function createMessageHandler(
  toolbox: Toolbox,
  onNotification?: (json: string) => void,
): (json: string) => Promise<string> {
  const notify = (message: object) => onNotification?.(JSON.stringify(message));
  const conversation = new Conversation(createResponder(toolbox), notify);
  return async (json) => {
    const reply = await conversation.exchange(json);
    return reply ? JSON.stringify(reply) : "";
  };
}
