import { ToolError } from "../runtime/tool-error.ts";
import { isLoopback } from "./addresses.ts";
import { type HostPattern, matchesHost, parseHostPattern } from "./hosts.ts";

const HEADER = /^([^=]+)=\s*([\w!#$%&'*+.^`|~-]+)\s*:\s*([\t\x20-\x7e]*)$/;

/** Hiding anything shorter, such as the `2` of `X-Version: 2`, would garble every page. */
const SHORTEST_SECRET = 6;

/** The operator's `--header HOST=NAME:VALUE` entries: where each may go, and what must not come back. */
export class HostHeaders {
  private readonly entries: { host: HostPattern; name: string; value: string }[];
  /** Each value, its parts (the token after `Bearer`, each cookie) and their escaped forms, longest first. */
  readonly secrets: string[];

  constructor(given: string[]) {
    this.entries = given.map((entry, index) => {
      const [, pattern = "", name = "", value = ""] = HEADER.exec(entry.trim()) ?? [];
      const host = parseHostPattern(pattern);
      if (host && !host.name.startsWith("*")) return { host, name: name.toLowerCase(), value };
      // Any part of a malformed entry could be the secret.
      throw new ToolError(
        `--header number ${index + 1} is not HOST=NAME:VALUE.`,
        "Name one host, with no wildcard, as in docs.example.com=Authorization:Bearer TOKEN. The value is ASCII.",
      );
    });
    const forms = this.entries
      .flatMap(({ value }) => [value, ...value.split(/^\w+ +|(?:^|; *)[\w.-]+=(?=[^=])/)])
      .filter((secret) => secret.length >= SHORTEST_SECRET)
      .flatMap((secret) => [secret, encodeURIComponent(secret), JSON.stringify(secret).slice(1, -1)]);
    this.secrets = [...new Set(forms)].sort((a, b) => b.length - a.length);
  }

  /** A model picks the scheme, so a header crosses a network in clear text only to a port that its entry names. */
  for(url: URL): Record<string, string> {
    const isPrivateChannel = url.protocol === "https:" || isLoopback(url.hostname);
    const sent = this.entries.filter(
      ({ host }) => matchesHost(host, url) && (isPrivateChannel || (host.port ?? 443) !== 443),
    );
    return Object.fromEntries(sent.map(({ name, value }) => [name, value]));
  }
}
