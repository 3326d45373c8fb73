import { option } from "../runtime/options.ts";
import type { Network, NetworkSettings } from "./network.ts";

export type { Download, Network, NetworkRequest, NetworkSettings } from "./network.ts";

export const networkOptions = {
  allowHost: option.list("PATTERN", {
    description: "A host that may be read: example.com, *.example.com, 127.0.0.1:8080, or * for any public host",
    permission: true,
  }),
};

/** The guarded HTTP client. Its code is loaded here, so importing this module costs start-up nothing. */
export async function openNetwork(settings: NetworkSettings): Promise<Network> {
  const { Network } = await import("./network.ts");
  return new Network(settings);
}
