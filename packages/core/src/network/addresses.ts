import ipaddr from "ipaddr.js";

const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");
const NAT64 = ipaddr.parseCIDR("64:ff9b::/96");

/** Azure's host agent: a link-local service at an address that the registries call public. */
const AZURE_WIRE_SERVER = "168.63.129.16";

/** The IP address that a URL's `hostname` spells out, if it is not a name. */
export function literalAddress(hostname: string): string | undefined {
  const bare = hostname.replace(/^\[|\]$/g, "");
  return ipaddr.isValid(bare) ? bare : undefined;
}

/** Whether an IP address belongs to the public internet. Anything unknown does not. */
export function isPublicAddress(address: string): boolean {
  if (!ipaddr.isValid(address)) return false;
  const parsed = ipaddr.parse(address);
  if (parsed.kind() === "ipv4") return parsed.range() === "unicast" && parsed.toString() !== AZURE_WIRE_SERVER;
  // An IPv6-only network reaches every IPv4 host through this prefix.
  if (parsed.match(NAT64)) return isPublicAddress(parsed.toByteArray().slice(12).join("."));
  // ipaddr.js calls unassigned space, such as ::7f00:1, unicast.
  return parsed.range() === "unicast" && parsed.match(GLOBAL_IPV6);
}

export function isLoopback(hostname: string): boolean {
  const address = literalAddress(hostname);
  return address ? ipaddr.parse(address).range() === "loopback" : /^localhost\.?$/.test(hostname);
}
