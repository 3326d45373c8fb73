import { ToolError } from "../../runtime/tool-error.ts";
import { type HttpRequest, Refusal } from "./messages.ts";

export const MCP_PATH = "/mcp";

const urlOf = (text: string) => (URL.canParse(text) ? new URL(text) : undefined);

/** `URL` has put an address in its usual spelling, so `127.1` and `[0::1]` match too. */
export const isLoopback = ({ hostname }: URL): boolean => /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);

/** The endpoint that `--http [HOST:]PORT` asks for. */
export function listeningUrl(address: string): URL {
  const [, host = "127.0.0.1", port] = /^(?:([\w.-]+|\[[\da-f:.]+\]):)?(\d+)$/i.exec(address) ?? [];
  const url = port && urlOf(`http://${host}:${port}${MCP_PATH}`);
  if (url) return url;
  throw new ToolError(
    `--http: expected a port or HOST:PORT, such as 8080, 0.0.0.0:8080 or [::]:8080, not "${address}"`,
  );
}

/** The value of a flag that takes a web address. */
export function webUrl(flag: string, text: string): URL {
  const url = urlOf(text);
  if (url && /^https?:$/.test(url.protocol) && url.href === url.origin + url.pathname) return url;
  throw new ToolError(`${flag}: expected a URL such as https://example.com, with no user, query or fragment`);
}

/** The endpoint that `--public-url` names, with or without its last `/mcp`. */
export function publicEndpoint(text: string): URL {
  const url = webUrl("--public-url", text);
  url.pathname = url.pathname.replace(/(\/mcp)?\/?$/, MCP_PATH);
  return url;
}

/**
 * Keeps web pages out. A page's own requests carry its Origin; and one that points its DNS name
 * at this server carries that name as Host, which no page can do with an IP address.
 */
export function addressGuard(own: URL[]): (request: HttpRequest) => void {
  const names = new Set(["localhost", ...own.map(({ hostname }) => hostname)]);
  const origins = new Set(own.map(({ origin }) => origin));
  return (request) => {
    const addressed = urlOf(`http://${request.header("host") ?? ""}`);
    if (!addressed || !(names.has(addressed.hostname) || /^[\d.]+$|^\[/.test(addressed.hostname))) {
      throw new Refusal(
        403,
        "The Host header does not name this server. Start it with --public-url, and have any proxy pass Host on.",
      );
    }
    const origin = request.header("origin");
    if (origin !== undefined && origin !== addressed.origin && !origins.has(origin))
      throw new Refusal(403, "The Origin header names another site, and other sites' pages may not call this server.");
  };
}
