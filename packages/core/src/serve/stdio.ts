import type { Toolbox } from "../runtime/toolbox.ts";
import { Conversation } from "./conversation.ts";
import { INVALID_REQUEST, parseMessage, refusal } from "./json-rpc.ts";
import { LineSplitter } from "./line-splitter.ts";
import { createResponder } from "./responder.ts";

const MAX_MESSAGE_MB = 64;

const ID = String.raw`"id"\s*:\s*(-?\d+|"[^"\\]*")(?=\s*[,}])`;
/** Clients write a request's id before its `params` or after them. */
const ID_AT_AN_END = new RegExp(String.raw`^\s*\{[^{]*?${ID}|${ID}[^{}]*\}\s*$`);

function oversized(ends: Buffer): object {
  const [, first, last = ""] = ID_AT_AN_END.exec(ends.toString()) ?? [];
  const message = `The message is larger than ${MAX_MESSAGE_MB} MB. Send it in smaller parts.`;
  return refusal(parseMessage(first ?? last), INVALID_REQUEST, message);
}

/** Serves until the input has ended and every request has its answer, or until the client has gone. */
export function serveOnStdio(toolbox: Toolbox): Promise<void> {
  const { stdin, stdout, ppid } = process;
  const write = (message?: object) => void (message && stdout.write(`${JSON.stringify(message)}\n`));
  const conversation = new Conversation(createResponder(toolbox), write);

  const unanswered = new Set<Promise<unknown>>();
  const lines = new LineSplitter(MAX_MESSAGE_MB * 1e6, (line, whole) => {
    if (!whole) return write(oversized(line));
    const answer = conversation.exchange(line).then((reply) => {
      write(reply);
      unanswered.delete(answer);
    });
    unanswered.add(answer);
  });

  return new Promise((finish) => {
    stdout.on("error", () => finish());
    stdin.on("error", () => finish());
    stdin.on("data", (chunk: Buffer) => lines.write(chunk));
    stdin.on("end", async () => {
      lines.flush();
      // The input also ends when a client dies. Then the parent changes, or an empty write fails.
      setInterval(() => (process.ppid === ppid ? stdout.write("") : finish()), 100);
      await Promise.all(unanswered);
      stdout.write("", () => finish());
    });
  });
}
