import { once } from "node:events";
import { createServer } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { binOf, connect } from "@toolroll/core/testing";
import { afterAll } from "vitest";

export const bin = binOf(import.meta.url);

const servers = [];
afterAll(() => {
  for (const server of servers) server.close().closeAllConnections();
});

/** A site on loopback. A route is an HTML page, or a handler. `add` serves one more, and returns its URL. */
export async function site(routes = {}, tls?) {
  const requests = [];
  const handle = (request, response) => {
    requests.push(request);
    const route = routes[request.url] ?? reply("Not found", "text/plain", 404);
    (typeof route === "function" ? route : reply(route))(request, response);
  };
  const server = tls ? createTlsServer(tls, handle) : createServer(handle);
  servers.push(server);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  const url = `${tls ? "https" : "http"}://127.0.0.1:${port}`;
  const add = (route, path = `/docs/${Object.keys(routes).length}`) => {
    routes[path] = route;
    return url + path;
  };
  const hits = (address) => requests.filter((request) => url + request.url === address).length;
  return { server, port, host: `127.0.0.1:${port}`, url, requests, add, hits };
}

export const reply =
  (body, type = "text/html", status = 200, headers = {}) =>
  (_, response) =>
    response.writeHead(status, { ...(type && { "content-type": type }), ...headers }).end(body);

export const redirect = (location) => reply("", "text/html", 302, { location });

/** A site, and a server that may read it. `read` serves a route and fetches it. */
export async function serving(flags = []) {
  const docs = await site();
  const server = await connect(bin, ["--allow-host", docs.host, ...flags]);
  const text = (url, args = {}) => server.text("fetch_url", { url, ...args });
  const error = (url, args = {}) => server.error("fetch_url", { url, ...args });
  return { docs, server, text, error, read: (route, args = {}) => text(docs.add(route), args) };
}

export const prose = (topic) =>
  `This paragraph explains ${topic} at some length, so that it reads like the running text of a real page, and not like a label.`;
