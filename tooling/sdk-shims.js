// Stands in for the MCP SDK's `_shims` in bundles. The original loads Ajv, a fifth
// of start-up, and uses it only for elicitation, which no Toolroll server sends.
export const { process } = globalThis;

export class DefaultJsonSchemaValidator {
  getValidator() {
    throw new Error("Toolroll bundles carry no JSON Schema validator.");
  }
}
