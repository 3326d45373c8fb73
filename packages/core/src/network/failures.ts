import { errorCode, messageOf, ToolError } from "../runtime/tool-error.ts";
import { PrivateAddressError } from "./agents.ts";
import { entryFor, type Reach } from "./hosts.ts";

/** What a library's error means, by its code or message, and what to do about it. */
const FAILURES: [sign: RegExp, meaning: string, hint?: string][] = [
  [/^(ENOTFOUND|EAI_)/, "the name was not found", "Check its spelling."],
  [/^ECONNREFUSED/, "the connection was refused", "Check the port, and that the server or proxy is running."],
  [/^(ETIMEDOUT|UND_ERR_CONNECT_TIMEOUT|E(HOST|NET)UNREACH)/, "no connection could be made"],
  [/^(ERR_TLS_CERT_ALTNAME_INVALID|UND_ERR_PRX_TLS)/, "its certificate is for another host"],
  [/^CERT_(HAS_EXPIRED|NOT_YET_VALID)/, "its certificate is out of date"],
  [
    /^\w*(SELF_SIGNED|UNABLE_TO_(VERIFY|GET_ISSUER))/,
    "its certificate is not trusted",
    "To trust a private authority, start the server with NODE_EXTRA_CA_CERTS set to its PEM file.",
  ],
  [/^ERR_SSL_(WRONG_VERSION|PACKET_LENGTH)/, "it does not speak TLS", "Try http://."],
  [/^(ECONNRESET|UND_ERR_SOCKET|UND_ERR_RES_CONTENT_LENGTH)/, "the connection broke before the end", "Try again."],
  [/^UND_ERR_HEADERS_OVERFLOW/, "its headers are larger than the limit of 256 KB"],
  [/^HPE_|does not match the HTTP/, "its answer is not valid HTTP"],
  [/^(Z_|ERR__ERROR_)/, "its compressed data is damaged or cut short"],
  [/Proxy .*\(407\)/, "the proxy wants a password", "Put it in the proxy variable: http://USER:PASSWORD@HOST:PORT."],
  [/Proxy response/, "the proxy refused the connection"],
];

/** What goes wrong when only a proxy can look names up, or when it admits names and no addresses. */
const NEEDS_NAME = /^(ENOTFOUND|EAI_)|Proxy response/;

export function privateAddress(url: URL): ToolError {
  return new ToolError(
    `${url.hostname} is a private, loopback or link-local address, which no wildcard allows.`,
    `To allow it, start the server with --allow-host ${entryFor(url)}.`,
  );
}

export function explainFailure(error: unknown, url: URL, reach: Reach): ToolError {
  if (error instanceof ToolError) return error;
  if (error instanceof PrivateAddressError) return privateAddress(url);
  const sign = `${errorCode(error)} ${messageOf(error)}`;
  const [, meaning = messageOf(error).trim(), hint] = FAILURES.find(([pattern]) => pattern.test(sign)) ?? [];
  const byName =
    reach === "public" &&
    NEEDS_NAME.test(sign) &&
    `A proxy is asked for a host by name only with --allow-host ${entryFor(url)}.`;
  return new ToolError(`Could not read from ${url.host}: ${meaning}.`, [hint, byName].filter(Boolean).join(" "));
}
