import type { LookupAddress } from "node:dns";
import { lookup } from "node:dns/promises";
import type { LookupFunction } from "node:net";
import { Agent, type Dispatcher, EnvHttpProxyAgent, Pool } from "undici";
import { ToolError } from "../runtime/tool-error.ts";
import { isPublicAddress } from "./addresses.ts";

/** The addresses of a host that may be connected to. Rejects if there are none. */
export type Resolver = (hostname: string) => Promise<[LookupAddress, ...LookupAddress[]]>;

export class PrivateAddressError extends Error {}

export const resolvePublic: Resolver = async (hostname) => {
  const addresses = await lookup(hostname, { all: true });
  const [first, ...others] = addresses;
  if (!first || !addresses.every(({ address }) => isPublicAddress(address))) throw new PrivateAddressError();
  return [first, ...others];
};

const LIMITS = {
  // The call's signal is the one deadline. undici's own timers miss a slow drip, and would cut a long wait short.
  headersTimeout: 0,
  bodyTimeout: 0,
  // What browsers take. Cookies and security policies outgrow Node's 16 KB.
  maxHeaderSize: 256 * 1024,
};

/** The proxy variables. As with curl, they may leave out `http://`. */
function proxies(): { httpProxy?: string; httpsProxy?: string } {
  const { http_proxy, HTTP_PROXY, https_proxy, HTTPS_PROXY } = process.env;
  const [httpProxy, httpsProxy] = [http_proxy ?? HTTP_PROXY, https_proxy ?? HTTPS_PROXY].map((given) => {
    const proxy = given?.trim().replace(/^(?!$|\w+:\/\/)/, "http://");
    // The variable may hold a password, so it is not shown.
    if (proxy && !URL.canParse(proxy)) throw new ToolError("HTTP_PROXY or HTTPS_PROXY is not a URL.");
    return proxy;
  });
  return { httpProxy, httpsProxy };
}

/** For this machine. To a proxy, loopback is another machine, and it would read the host's headers on the way. */
export const directAgent = (): Dispatcher => new Agent(LIMITS);

/** For hosts that the operator named. Plain HTTP is not tunnelled, because most proxies tunnel to port 443 alone. */
export function openAgent(): Dispatcher {
  return new EnvHttpProxyAgent({ ...LIMITS, ...proxies(), proxyTunnel: false });
}

/** Connects only to the addresses that `resolve` returns, directly or through a proxy, so no second lookup can differ. */
export function pinnedAgent(resolve: Resolver): Dispatcher {
  if (Object.values(proxies()).some((proxy) => /^socks/i.test(proxy ?? ""))) {
    throw new ToolError(
      "A SOCKS proxy picks addresses itself, so a wildcard cannot be kept to public ones.",
      "Name each host with --allow-host, or use an HTTP proxy.",
    );
  }

  const lookup: LookupFunction = (hostname, { all }, done) => {
    resolve(hostname).then(
      (addresses) => (all ? done(null, addresses) : done(null, addresses[0].address, addresses[0].family)),
      (error) => done(error, []),
    );
  };

  function clientFactory(proxy: URL, options: object): Dispatcher {
    const pool = new Pool(proxy, options);
    const tunnel = pool.connect.bind(pool);
    return Object.assign(pool, {
      async connect(request: Dispatcher.ConnectOptions) {
        const [, hostname = "", port] = /^\[?(.*?)\]?:(\d+)$/.exec(request.path) ?? [];
        const addresses = await resolve(hostname);
        // Nothing says whether the proxy has a route for IPv6.
        const { address, family } = addresses.find(({ family }) => family === 4) ?? addresses[0];
        const path = family === 6 ? `[${address}]:${port}` : `${address}:${port}`;
        return tunnel({ ...request, path, headers: Object.assign({}, request.headers, { host: path }) });
      },
    });
  }

  return new EnvHttpProxyAgent({ ...LIMITS, ...proxies(), connect: { lookup }, clientFactory });
}
