import { INTERNAL_ERROR, INVALID_REQUEST, refusal } from "../json-rpc.ts";

/** What the endpoint needs of a request. On Node, a web `Request` and `Response` would cost more than most calls. */
export interface HttpRequest {
  method: string;
  /** Without the query. */
  path: string;
  /** Whether the client has gone. */
  isGone(): boolean;
  /** Tells when it goes. On Node, a signal would cost a tenth of a call. */
  onGone(listener: () => void): void;
  /** `name` is in lower case. */
  header(name: string): string | undefined;
  /** The body, or nothing once it has proved larger than `maxBytes`. */
  bytes(maxBytes: number): Promise<Uint8Array | undefined>;
}

export interface HttpReply {
  status: number;
  headers: Record<string, string>;
  body?: string | ReadableStream<Uint8Array>;
}

export function jsonReply(value: unknown, status = 200, headers: Record<string, string> = {}): HttpReply {
  return { status, headers: { "content-type": "application/json", ...headers }, body: JSON.stringify(value) };
}

/** Turns a request away. The message is logged, so it repeats nothing that the client sent. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
    private readonly details: { headers?: Record<string, string>; code?: number; data?: object } = {},
  ) {
    super(message);
  }

  /** `id` is the request's, if it has been read. */
  reply(id?: unknown): HttpReply {
    const { headers, data, code = this.status < 500 ? INVALID_REQUEST : INTERNAL_ERROR } = this.details;
    return jsonReply(refusal(id, code, this.message, data), this.status, headers);
  }
}
