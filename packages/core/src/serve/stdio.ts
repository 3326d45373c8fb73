import { ProtocolErrorCode } from "@modelcontextprotocol/server";
import type { Toolbox } from "../runtime/toolbox.ts";
import { LineSplitter } from "./line-splitter.ts";
import { openChannel } from "./mcp-server.ts";
import { refusal } from "./message-transport.ts";

const MAX_MESSAGE_MB = 64;

/** Clients write a request's id before its `params` or last of all. */
const ID_AT_AN_END = /^\{[^{]*?"id"\s*:\s*(\d{1,15}|"[\w.:-]*")|"id"\s*:\s*(\d{1,15}|"[\w.:-]*")[^{}]*\}$/;

function oversized(ends: string): object {
  const [, first, last] = ID_AT_AN_END.exec(ends) ?? [];
  const id = first ?? last;
  const message = `The message is larger than ${MAX_MESSAGE_MB} MB. Send it in smaller parts.`;
  return refusal(id?.startsWith('"') ? id.slice(1, -1) : id && Number(id), ProtocolErrorCode.InvalidRequest, message);
}

/** Serves until the input has ended and every request has its answer, or until the client has gone. */
export function serveOnStdio(toolbox: Toolbox): Promise<void> {
  const { stdin, stdout, ppid } = process;
  const write = (message?: object) => void (message && stdout.write(`${JSON.stringify(message)}\n`));
  const transport = openChannel(toolbox, undefined, write);

  const unanswered = new Set<Promise<unknown>>();
  const lines = new LineSplitter(MAX_MESSAGE_MB * 1e6, (line, whole) => {
    if (!whole) return write(oversized(line));
    const answer = transport.exchange(line).then((reply) => {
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
