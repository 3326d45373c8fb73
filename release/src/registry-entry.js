import { flagName, variableName } from "@toolroll/core/flags";

/** The MCP Registry takes only a namespace whose owner has proved it, so a first release must set this. */
const NAMESPACE = "toolroll";
const MAX_DESCRIPTION = 100;

/** @param {string} server */
export const registryName = (server) => `${NAMESPACE}/${server}`;

/**
 * A server's `server.json`. Switches and secrets are variables, since the format has no flag without a value.
 * @param {import("./servers.js").Described} server
 */
export function registryEntry({ name, manifest: { name: identifier, version, description }, options }) {
  if (description.length > MAX_DESCRIPTION)
    throw new Error(`The description of ${identifier} is over the registry's ${MAX_DESCRIPTION} characters.`);
  const variables = options.filter(([, { placeholder, secret }]) => !placeholder || secret);
  const flags = options.filter((option) => !variables.includes(option));
  return {
    $schema: "https://static.modelcontextprotocol.io/schemas/2025-12-11/server.schema.json",
    name: registryName(name),
    description,
    version,
    packages: [
      {
        registryType: "npm",
        identifier,
        version,
        transport: { type: "stdio" },
        packageArguments: flags.map(([key, { description, placeholder = "", repeats }]) => ({
          type: "named",
          name: `--${flagName(key)}`,
          description,
          ...(placeholder.includes("|") ? { choices: placeholder.split("|") } : { placeholder }),
          ...(["DIR", "PATH"].includes(placeholder) && { format: "filepath" }),
          ...(repeats && { isRepeated: true }),
        })),
        environmentVariables: variables.map(([key, { description, secret }]) => ({
          name: variableName(key, name),
          description,
          ...(secret ? { isSecret: true } : { format: "boolean" }),
        })),
      },
    ],
  };
}
