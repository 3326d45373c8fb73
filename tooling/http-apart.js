import { readFileSync } from "node:fs";

const COPY = "?http";
const IN_HTTP = /\?http$|[\\/]serve[\\/]http[\\/]/;
const SDK_OR_ITS_USER = /@modelcontextprotocol[\\/]server[\\/]dist|[\\/]serve[\\/](mcp-server|message-transport)\.ts$/;

/**
 * Keeps HTTP code out of what stdio reads at start-up. The SDK has both in the same files, and a file
 * goes into one chunk, so the HTTP chunk gets a copy of the SDK, from which other parts are shaken.
 * @type {import("rolldown").Plugin}
 */
export const httpApart = {
  name: "http-apart",
  resolveId: {
    filter: { id: /^@modelcontextprotocol\/server|\.mjs$|mcp-server|message-transport/ },
    async handler(source, importer) {
      if (!importer || !IN_HTTP.test(importer)) return null;
      const target = await this.resolve(source, importer.replace(COPY, ""));
      return target && SDK_OR_ITS_USER.test(target.id) ? { ...target, id: target.id + COPY } : target;
    },
  },
  load: {
    filter: { id: /\?http$/ },
    handler: (id) => ({ code: readFileSync(id.replace(COPY, ""), "utf8"), moduleType: "ts" }),
  },
};
