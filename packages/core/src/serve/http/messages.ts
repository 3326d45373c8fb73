import { refusal } from "../message-transport.ts";

/** What the endpoint needs of a request. On Node, a web `Request` and `Response` would cost more than most calls. */
export interface HttpRequest {
  method: string;
  /** Without the query. */
  path: string;
  /** Aborts when the client has gone. */
  signal: AbortSignal;
  /** `name` is in lower case. */
  header(name: string): string | undefined;
  /** The body, or nothing once it has proved larger than `maxBytes`. */
  text(maxBytes: number): Promise<string | undefined>;
}

export interface HttpReply {
  status: number;
  headers: Record<string, string>;
  body?: string | ReadableStream<Uint8Array>;
}

export function jsonReply(value: unknown, status = 200, headers: Record<string, string> = {}): HttpReply {
  return { status, headers: { "content-type": "application/json", ...headers }, body: JSON.stringify(value) };
}

/** JSON-RPC's code for an error that the server defines. */
const SERVER_ERROR = -32000;

/** Turns a request away. The message is logged, so it repeats nothing that the client sent. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
    private readonly details: { headers?: Record<string, string>; code?: number } = {},
  ) {
    super(message);
  }

  get reply(): HttpReply {
    const { headers, code = SERVER_ERROR } = this.details;
    return jsonReply(refusal(null, code, this.message), this.status, headers);
  }
}
