import { SUPPORTED_PROTOCOL_VERSIONS } from "@modelcontextprotocol/server";
import { field, INVALID_PARAMS, INVALID_REQUEST, METHOD_NOT_FOUND, revisionOf } from "../json-rpc.ts";
import { type HttpRequest, Refusal } from "./messages.ts";

/** The first revision without `initialize`. */
const NEW_REVISION = "2026-07-28";
const HEADER_MISMATCH = -32020;
const UNSUPPORTED_REVISION = -32022;

/** A header that is not plain ASCII comes as `=?base64?…?=`. */
function decoded(header?: string): string | undefined {
  const base64 = /^=\?base64\?((?:[A-Za-z\d+/]{4})*(?:[A-Za-z\d+/]{2}==|[A-Za-z\d+/]{3}=)?)\?=$/.exec(
    header ?? "",
  )?.[1];
  if (base64 === undefined) return header;
  return new TextDecoder().decode(Uint8Array.from(atob(base64), (character) => character.charCodeAt(0)));
}

function requireHeader(name: string, value: string | undefined, inBody: unknown): void {
  if (value !== inBody)
    throw new Refusal(400, `The ${name} header is missing, or differs from the body.`, { code: HEADER_MISMATCH });
}

/**
 * Whether a POST is in the new revision. Refuses one in an unknown revision, and one whose headers say
 * other than its body, since a gateway may have let it through for what they say.
 */
export function checkRevision(request: HttpRequest, body: unknown): boolean {
  const requested = request.header("mcp-protocol-version");
  // `initialize` proposes a revision, and is told another if that one is unknown.
  const isProposal = field(body, "method") === "initialize" && requested !== NEW_REVISION;
  const isOld = isProposal || requested === undefined || SUPPORTED_PROTOCOL_VERSIONS.includes(requested);
  if (isOld && [body].flat().every((message) => revisionOf(message) === undefined)) return false;

  const named = revisionOf(body);
  if (named !== undefined) requireHeader("MCP-Protocol-Version", requested, named);
  if (Array.isArray(body)) throw new Refusal(400, `Revision ${NEW_REVISION} has no batches.`);
  if (requested !== NEW_REVISION) {
    const data = { supported: [NEW_REVISION], requested };
    throw new Refusal(400, "Unsupported protocol version.", { code: UNSUPPORTED_REVISION, data });
  }
  if (field(body, "id") === undefined) return true;
  if (named === undefined) {
    const message = "params._meta lacks io.modelcontextprotocol/protocolVersion.";
    throw new Refusal(400, message, { code: INVALID_PARAMS });
  }
  const method = field(body, "method");
  requireHeader("Mcp-Method", request.header("mcp-method"), method);
  if (method === "tools/call")
    requireHeader("Mcp-Name", decoded(request.header("mcp-name")), field(body, "params", "name"));
  return true;
}

/** A malformed message or `_meta` shows in the status too, and in the new revision so does an unknown method. */
export function statusOf(reply: object, isNew: boolean): number {
  const code = field(reply, "error", "code");
  // The SDK gives this fault the code of an unknown tool, so only its words tell them apart.
  const isMetaFault =
    code === INVALID_PARAMS && /^[\w ]+ _meta envelope/.test(String(field(reply, "error", "message")));
  if (code === INVALID_REQUEST || isMetaFault) return 400;
  return isNew && code === METHOD_NOT_FOUND ? 404 : 200;
}
