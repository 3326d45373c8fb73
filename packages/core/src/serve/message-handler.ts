import type { Toolbox } from "../runtime/toolbox.ts";
import { openChannel } from "./mcp-server.ts";

/**
 * A server as a function from JSON-RPC text to JSON-RPC text, for a web page or a worker. It answers
 * as stdio does. A notification or a cancelled request has no response, and resolves to `""`.
 */
export function createMessageHandler(
  toolbox: Toolbox,
  onNotification?: (json: string) => void,
): (json: string) => Promise<string> {
  const channel = openChannel(toolbox, undefined, (message) => onNotification?.(JSON.stringify(message)));
  return async (json) => {
    const reply = await channel.exchange(json);
    return reply ? JSON.stringify(reply) : "";
  };
}
