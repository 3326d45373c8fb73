import { readRequestBody } from "@modelcontextprotocol/server";
import { ToolError } from "../../runtime/tool-error.ts";
import type { Toolbox } from "../../runtime/toolbox.ts";
import { type HttpSettings, httpSettingsOf } from "../http-options.ts";
import { publicEndpoint } from "./address.ts";
import { Endpoint } from "./endpoint.ts";

/** The HTTP flags, in camelCase. Nobody would see a generated token, so one way to authenticate must be given. */
export type FetchHandlerOptions = Partial<Omit<HttpSettings, "http" | "token">> & {
  publicUrl: string;
  token?: string | string[];
};

/** What `--http` serves, with the same guards, as a web-standard handler for a serverless host. */
export function createFetchHandler(
  toolbox: Toolbox,
  options: FetchHandlerOptions,
): (request: Request) => Promise<Response> {
  const settings = httpSettingsOf({ ...options, token: [options.token ?? []].flat() });
  if (settings.token.length === 0 && settings.oauthIssuer === undefined && !settings.noAuth)
    throw new ToolError("createFetchHandler needs a token or an oauthIssuer.");
  const endpoint = new Endpoint(toolbox, settings, publicEndpoint(options.publicUrl));

  return async (request) => {
    const { host, pathname } = new URL(request.url);
    const { status, headers, body } = await endpoint.answer({
      method: request.method,
      path: pathname,
      // A getter, because a Request that nothing refers to may be collected, and its signal never abort.
      get signal() {
        return request.signal;
      },
      header: (name) => request.headers.get(name) ?? (name === "host" ? host : undefined),
      async text(maxBytes) {
        const read = await readRequestBody(request, maxBytes);
        return read.tooLarge ? undefined : read.text;
      },
    });
    return new Response(body, { status, headers });
  };
}
