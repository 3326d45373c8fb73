// Stands in for the MCP SDK's `_shims` in bundles. The original loads Ajv, a fifth
// of start-up, and uses it only for elicitation, which no Toolroll server sends.
export { default as process } from "node:process";

export class DefaultJsonSchemaValidator {
  getValidator() {
    throw new Error("Toolroll bundles carry no JSON Schema validator.");
  }
}
