import { ToolError } from "../runtime/tool-error.ts";

/** One `--allow-host` entry. `name` is a host, `*.suffix` or `*`. Without a `port`, any will do. */
export interface HostPattern {
  name: string;
  port?: number;
}

/** A host that an entry names may be at any address; one that a wildcard matches, only at a public one. */
export type Reach = "anywhere" | "public";

const DEFAULT_PORTS: Record<string, number> = { "http:": 80, "https:": 443 };
const PATTERN = /^(?:(https?:)\/\/)?(?:\*|(\*\.)?(\[[\da-f:.]+\]|[^\s*/\\:@?#[\]]+))(?::(\d{1,5}))?\/?$/i;

/** `new URL` normalises case, IDNs and the spellings of an address, but keeps a trailing dot. */
const nameOf = (url: URL): string => url.hostname.replace(/\.$/, "");
export const portOf = (url: URL): number | undefined => Number(url.port) || DEFAULT_PORTS[url.protocol];

/** `new URL` also takes `*`, `,` and `$(…)` in a host, which would change the meaning of an entry that showed it. */
export const hasValidHost = ({ hostname }: URL): boolean => /^(\[.*|[\w-]+(\.[\w-]+)*\.?)$/.test(hostname);

export function parseHostPattern(text: string): HostPattern | undefined {
  const match = PATTERN.exec(text.trim());
  if (!match) return undefined;
  const [, scheme = "", wildcard = "", host, digits] = match;
  const port = digits ? Number(digits) : DEFAULT_PORTS[scheme.toLowerCase()];
  if (port === 0 || (port ?? 0) > 65_535) return undefined;
  if (!host) return { name: "*", port };
  const url = URL.parse(`http://${host}`);
  return url && hasValidHost(url) ? { name: wildcard + nameOf(url), port } : undefined;
}

export function parseAllowlist(entries: string[]): HostPattern[] {
  return entries
    .flatMap((entry) => entry.split(","))
    .filter((entry) => entry.trim())
    .map((entry) => {
      const pattern = parseHostPattern(entry);
      if (pattern) return pattern;
      throw new ToolError(
        `--allow-host ${entry} is not a host.`,
        "Write example.com, *.example.com, 127.0.0.1:8080, [::1]:8080 or *, with no path.",
      );
    });
}

export function matchesHost({ name, port }: HostPattern, url: URL): boolean {
  if (port !== undefined && port !== portOf(url)) return false;
  return name.startsWith("*") ? nameOf(url).endsWith(name.slice(1)) : nameOf(url) === name;
}

/** How far the allowlist lets a request for `url` go, if it allows it at all. */
export function reachOf(allowlist: HostPattern[], url: URL): Reach | undefined {
  const matching = allowlist.filter((pattern) => matchesHost(pattern, url));
  if (matching.length === 0) return undefined;
  return matching.every(({ name }) => name.startsWith("*")) ? "public" : "anywhere";
}

export const formatHostPattern = ({ name, port }: HostPattern): string => (port ? `${name}:${port}` : name);

/** The narrowest entry that allows `url`. */
export const entryFor = (url: URL): string => formatHostPattern({ name: nameOf(url), port: Number(url.port) });
