import { formatCount } from "../text/numbers.ts";
import { INVALID_REQUEST, PARSE_ERROR } from "./json-rpc.ts";

/** Parsing blocks every call, and a few megabytes of `[` would take seconds and most of the heap. */
const MAX_VALUES = 100_000;
/** How much of each end of a message is searched for its id. */
export const EDGE = 200;

const ID = String.raw`"id"\s*:\s*(-?\d+|"[^"\\]*")(?=\s*[,}])`;
/** Clients write a request's id before its `params` or after them. */
const ID_AT_AN_END = new RegExp(String.raw`^\s*\{[^{]*?${ID}|${ID}[^{}]*\}\s*$`);

/** The id of a request that is too large to parse, so that its sender does not wait in vain. */
export function idAtAnEnd(text: string): string | number | undefined {
  const [, first, last] = ID_AT_AN_END.exec(text.slice(0, EDGE) + text.slice(-EDGE)) ?? [];
  const id = first ?? last;
  return id?.startsWith('"') ? id.slice(1, -1) : id && Number(id);
}

function holdsTooMany(text: string): boolean {
  let count = 0;
  let inString = false;
  for (let at = 0; at < text.length && count <= MAX_VALUES; at++) {
    const character = text[at];
    if (character === "\\") at++;
    else if (character === '"') inString = !inString;
    else if (!inString && (character === "," || character === "[" || character === "{")) count++;
  }
  return count > MAX_VALUES;
}

/** Strict, because a tool would otherwise store replacement characters in place of what was meant. */
const decoder = new TextDecoder("utf-8", { fatal: true });

/** The JSON that was sent, or why it is refused. */
export function parseMessage(
  input: string | Uint8Array,
): { value: unknown } | { id?: unknown; code: number; message: string } {
  try {
    const text = typeof input === "string" ? input : decoder.decode(input);
    if (text.length <= MAX_VALUES || !holdsTooMany(text)) return { value: JSON.parse(text) };
    const message = `The message holds over ${formatCount(MAX_VALUES)} values. Send it in smaller parts.`;
    return { id: idAtAnEnd(text), code: INVALID_REQUEST, message };
  } catch {
    return { code: PARSE_ERROR, message: "Parse error: expected one whole JSON-RPC message, in UTF-8." };
  }
}
