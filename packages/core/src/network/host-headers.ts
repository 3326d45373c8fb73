import { ToolError } from "../runtime/tool-error.ts";
import { isLoopback } from "./addresses.ts";
import { type HostPattern, matchesHost, parseHostPattern } from "./hosts.ts";

const HEADER = /^([^=]+)=\s*([\w!#$%&'*+.^`|~-]+)\s*:\s*([\t\x20-\x7e]*)$/;

/** Hiding anything shorter, such as the `2` of `X-Version: 2`, would garble every page. */
const SHORTEST_SECRET = 6;

/** A pattern for a punctuation mark as a URL, JSON, HTML or Markdown may write it. */
function anySpelling(mark: string): string {
  const hex = mark.charCodeAt(0).toString(16).padStart(2, "0");
  return String.raw`(?:\\?\x${hex}|%${hex}|\\u00${hex}|&#?\w{2,8};${mark === " " ? "|\\+" : ""})`;
}

/** The operator's `--header HOST=NAME:VALUE` entries: where each may go, and what must not come back. */
export class HostHeaders {
  private readonly entries: { host: HostPattern; name: string; value: string }[];
  /** Matches each value and its parts: the token after `Bearer`, and each cookie. */
  readonly secrets: RegExp | undefined;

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
    const patterns = this.entries
      .flatMap(({ value }) => [value, ...value.split(/^\w+ +|(?:^|; *)[\w.-]+=(?=[^=])/)])
      .filter((secret) => secret.length >= SHORTEST_SECRET)
      .sort((a, b) => b.length - a.length)
      .map((secret) => secret.replace(/[^a-z\d]/gi, anySpelling));
    this.secrets = patterns.length > 0 ? new RegExp(patterns.join("|"), "gi") : undefined;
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
