import generated from "./catalog.json" with { type: "json" };

/** Each of our servers' tools, so that a server can be named before it is installed or loaded. */
export const catalog = new Map<string, string[]>(Object.entries(generated));
