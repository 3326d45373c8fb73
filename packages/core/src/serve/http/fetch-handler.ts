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

async function readBody(request: Request, maxBytes: number): Promise<Uint8Array | undefined> {
  if (Number(request.headers.get("content-length")) > maxBytes) return undefined;
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > maxBytes) controller.terminate();
      else controller.enqueue(chunk);
    },
  });
  const bytes = await new Response(request.body?.pipeThrough(limit)).arrayBuffer();
  return size > maxBytes ? undefined : new Uint8Array(bytes);
}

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
      // Both refer to the Request, since one that nothing refers to may be collected, and its signal never abort.
      isGone: () => request.signal.aborted,
      onGone: (listener) => request.signal.addEventListener("abort", listener),
      header: (name) => request.headers.get(name) ?? (name === "host" ? host : undefined),
      bytes: (maxBytes) => readBody(request, maxBytes),
    });
    return new Response(body, { status, headers });
  };
}
