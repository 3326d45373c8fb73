import type { IncomingMessage, ServerResponse } from "node:http";
import { pipeline } from "node:stream/promises";
import type { HttpReply, HttpRequest } from "./messages.ts";

const decoder = new TextDecoder();

/** What is past the limit is read and dropped, so that a client that is still sending gets its 413. */
function readBody(incoming: IncomingMessage, maxBytes: number): Promise<string | undefined> {
  return new Promise((resolve, reject) => {
    if (Number(incoming.headers["content-length"]) > maxBytes) return resolve(undefined);
    if (incoming.destroyed) return reject(incoming.errored);
    const chunks: Buffer[] = [];
    let size = 0;
    incoming.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size <= maxBytes) return void chunks.push(chunk);
      chunks.length = 0;
      resolve(undefined);
    });
    incoming.on("end", () => resolve(decoder.decode(Buffer.concat(chunks.splice(0)))));
    incoming.on("error", reject);
  });
}

export function requestOf(incoming: IncomingMessage, outgoing: ServerResponse): HttpRequest {
  const gone = new AbortController();
  outgoing.on("close", () => outgoing.writableFinished || gone.abort());
  return {
    method: incoming.method ?? "",
    path: incoming.url?.split("?", 1)[0] ?? "",
    signal: gone.signal,
    header: (name) => incoming.headers[name]?.toString(),
    text: (maxBytes) => readBody(incoming, maxBytes),
  };
}

export function send({ status, headers, body }: HttpReply, outgoing: ServerResponse): void {
  outgoing.statusCode = status;
  for (const [name, value] of Object.entries(headers)) outgoing.setHeader(name, value);
  // A stream fails only when the client has gone, and the request's signal tells of that.
  if (typeof body === "object") pipeline(body, outgoing).catch(() => {});
  else outgoing.end(body);
}
