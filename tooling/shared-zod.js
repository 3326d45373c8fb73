import { createHash } from "node:crypto";
import { dirname, join } from "node:path";
import { build } from "rolldown";

/** All of zod but its translations and other extras, which would double its size. */
const COMMON = `
export * from "./schemas.js";
export * from "./checks.js";
export * from "./errors.js";
export * from "./parse.js";
export * from "./compat.js";
export * as iso from "./iso.js";
export * as coerce from "./coerce.js";
export { toJSONSchema } from "../core/json-schema-processors.js";
`;

/** @param {string} folder */
async function bundleCommon(folder) {
  const input = join(folder, "v4/classic/external.js");
  const { output } = await build({
    input,
    platform: "node",
    write: false,
    plugins: [{ name: "common-zod", load: (id) => (id === input ? COMMON : undefined) }],
    output: { format: "cjs", minify: true, comments: false },
  });
  return output[0];
}

/**
 * zod is most of what a server loads to list its tools. So it goes in a file of its own, which is the same in every
 * package, and a process loads only the first that it meets. A server that uses one of the extras bundles it as usual.
 * @returns {import("rolldown").Plugin}
 */
export function sharedZod() {
  return {
    name: "shared-zod",
    resolveId: { filter: { id: /^\.\/zod-[\da-f]+\.cjs$/ }, handler: (id) => ({ id, external: true }) },
    load: {
      filter: { id: /[\\/]node_modules[\\/]zod[\\/](v4[\\/])?index\.js$/ },
      async handler(id) {
        const folder = dirname(id);
        if (folder.endsWith("v4")) return 'export * from "../index.js"; export { default } from "../index.js";';
        // Version 3, which some library may bring along, is left as it is.
        if (!(await this.resolve("./v4/classic/in-out.js", id))) return undefined;
        const { code, exports } = await bundleCommon(folder);
        const fileName = `zod-${createHash("sha256").update(code).digest("hex").slice(0, 16)}.cjs`;
        this.emitFile({ type: "asset", fileName, source: code });
        const members = exports.map(
          (name) => `const _${name} = /* @__PURE__ */ member("${name}"); export { _${name} as ${name} };`,
        );
        return {
          moduleSideEffects: false,
          code: `
            const shared = (globalThis[Symbol.for("toolroll.${fileName}")] ??= require("./${fileName}"));
            const member = (name) => shared[name];
            ${members.join("\n")}
            export * from "./v4/classic/external.js";
            import * as z from "./index.js";
            export { z, z as default };`,
        };
      },
    },
  };
}
