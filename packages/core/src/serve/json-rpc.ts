export const PARSE_ERROR = -32700;
export const INVALID_REQUEST = -32600;
export const METHOD_NOT_FOUND = -32601;
export const INVALID_PARAMS = -32602;
export const INTERNAL_ERROR = -32603;

export const MAX_BATCH = 100;
export const LONG_BATCH = `A batch holds at most ${MAX_BATCH} messages. Send it in smaller parts.`;

/** Reads a field of a message that nothing has validated yet. */
export const field = (value: unknown, ...path: string[]): unknown =>
  path.reduce((parent, key) => (typeof parent === "object" && parent ? Reflect.get(parent, key) : undefined), value);

/** The revision that a request names for itself, as each does from 2026-07-28 on. */
export const revisionOf = (message: unknown): unknown =>
  field(message, "params", "_meta", "io.modelcontextprotocol/protocolVersion");

export function refusal(id: unknown, code: number, message: string, data?: object): object {
  const known = typeof id === "string" || typeof id === "number";
  return { jsonrpc: "2.0", id: known ? id : null, error: { code, message, data } };
}
