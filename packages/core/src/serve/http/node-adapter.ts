import type { IncomingMessage, ServerResponse } from "node:http";
import { pipeline } from "node:stream/promises";
import type { HttpReply, HttpRequest } from "./messages.ts";

/** What is past the limit is read and dropped, so that a client that is still sending gets its 413. */
function readBody(incoming: IncomingMessage, maxBytes: number): Promise<Uint8Array | undefined> {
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
    incoming.on("end", () => resolve(Buffer.concat(chunks.splice(0))));
    incoming.on("error", reject);
  });
}

export function requestOf(incoming: IncomingMessage, outgoing: ServerResponse): HttpRequest {
  return {
    method: incoming.method ?? "",
    path: incoming.url?.split("?", 1)[0] ?? "",
    isGone: () => outgoing.destroyed,
    onGone: (listener) => outgoing.on("close", listener),
    header: (name) => incoming.headers[name]?.toString(),
    bytes: (maxBytes) => readBody(incoming, maxBytes),
  };
}

export function send({ status, headers, body }: HttpReply, outgoing: ServerResponse): void {
  outgoing.statusCode = status;
  for (const [name, value] of Object.entries(headers)) outgoing.setHeader(name, value);
  // A stream fails only when the client has gone, and `onGone` tells of that.
  if (typeof body === "object") pipeline(body, outgoing).catch(() => {});
  else outgoing.end(body);
}
