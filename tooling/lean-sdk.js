const IN_SDK = /@modelcontextprotocol[\\/](core|server)[\\/]dist[\\/].*\.mjs$/;
const NO_TELEMETRY = "\0no-telemetry";

/**
 * Spares start-up what the MCP SDK does as it loads, and a Toolroll server never uses: OpenTelemetry,
 * which no server turns on, and most of the protocol's schemas, which are dropped once marked as pure.
 * @type {import("rolldown").Plugin}
 */
export const leanSdk = {
  name: "lean-sdk",
  resolveId: {
    filter: { id: /^@opentelemetry\/api$/ },
    handler: (_, importer = "") => (IN_SDK.test(importer) ? NO_TELEMETRY : null),
  },
  load: {
    filter: { id: new RegExp(`^${NO_TELEMETRY}$`) },
    handler: () => "module.exports = {};",
  },
  transform: {
    filter: { id: IN_SDK },
    handler(code) {
      return this.parse(code)
        .body.flatMap((statement) => (statement.type === "VariableDeclaration" ? statement.declarations : []))
        .flatMap(({ id, init }) => (init && id.type === "Identifier" && /Schemas?(\$\d+)?$/.test(id.name) ? init : []))
        .reduceRight(
          (text, { start, end }) =>
            `${text.slice(0, start)}/* @__PURE__ */ (() => (${text.slice(start, end)}))()${text.slice(end)}`,
          code,
        );
    },
  },
};
