import { flagName, variableName } from "@toolroll/core/flags";

/** @typedef {import("./servers.js").Described} Described */

/** The options without which a server can do nothing. */
const NEEDED = new Map([
  ["command", "allowCommand"],
  ["fetch", "allowHost"],
  ["postgres", "database"],
]);

/** Descriptions are plain text, in which `*`, `<` and the like mean themselves. @param {string} text */
const escaped = (text) =>
  text.replace(/`[^`]*`|[\\*<]|(?<!\w)_|\n/g, (found) =>
    found === "\n" ? " " : found.length > 1 ? found : `\\${found}`,
  );

/** @param {Described} server */
function install({ name, manifest, options }) {
  const words = options.flatMap(([key, { positional, placeholder = "" }]) => {
    if (positional) return placeholder;
    return key === NEEDED.get(name) ? `--${flagName(key)} ${placeholder.replace(/^\[.*\]/, "")}` : [];
  });
  const add = ["add", name, ...words, "--client NAME"].join(" ");
  const isPublished = !manifest.private && manifest.version !== "0.0.0";
  const ways = [
    ...(isPublished ? [`# From npm\nnpx -y toolroll ${add} --install`] : []),
    `# In a clone of the repository\nnpm start -- ${add}`,
    `# With no clone, from the repository's git URL\nnpx -y git+URL ${add}`,
  ];
  return `\`\`\`sh\n${ways.join("\n")}\n\`\`\`\n\n[Clients](../../docs/clients.md) has each client's name, and the entry to write by hand.`;
}

/**
 * @typedef {{ enum?: unknown[], anyOf?: Schema[], type?: string | string[], items?: Schema, properties?: object }} Schema
 * @param {Schema} schema @returns {string}
 */
function typeOf({ enum: values, anyOf, type = "any", items, properties }) {
  if (values) return values.map((value) => `\`${value}\``).join(", ");
  if (anyOf) return anyOf.map(typeOf).join(" or ");
  if (properties) return `\`{${Object.keys(properties).join(", ")}}\``;
  return items ? `list of ${typeOf(items)}` : [type].flat().join(" or ");
}

/** @param {Described} server */
function tools({ tools }) {
  const sections = tools.map(({ effect, listing: { name, description, inputSchema } }) => {
    const lines = Object.entries(inputSchema.properties).map(([key, schema]) => {
      const { description } = Object(schema);
      const required = inputSchema.required?.includes(key) ? "; required" : "";
      return `- \`${key}\` (${typeOf(Object(schema))}${required})${description ? `: ${escaped(description)}` : ""}`;
    });
    const heading = `**\`${name}\`**${effect === "write" ? " (needs `--allow-write`)" : ""}: ${escaped(description)}`;
    return [heading, lines.join("\n")].filter(Boolean).join("\n\n");
  });
  return sections.join("\n\n");
}

/** @param {Described} server */
function flags({ name, options }) {
  const rows = options.map(([key, { placeholder, description, repeats, positional }]) => {
    const flag = [`--${flagName(key)}`, placeholder].filter(Boolean).join(" ");
    const notes = [repeats && "Repeatable.", positional && "Bare arguments count too."].filter(Boolean);
    const cells = [`\`${flag}\``, [`${escaped(description).replace(/\.$/, "")}.`, ...notes].join(" ")];
    return `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  });
  const variables = `Each flag is also a variable, with one value a line: \`${variableName("maxOutput")}\`, or \`${variableName("maxOutput", name)}\` for this server alone. \`--help\` lists the flags for HTTP too.`;
  return ["| Flag | Meaning |", "|---|---|", ...rows, "", variables].join("\n");
}

/**
 * A README, with what stands between each pair of marks written anew.
 * @param {string} readme @param {Described} server
 */
export function filled(readme, server) {
  return Object.entries({ install, tools, flags }).reduce((text, [mark, write]) => {
    const [open, close] = [`<!-- ${mark} -->`, `<!-- /${mark} -->`];
    const [start, end] = [text.indexOf(open), text.indexOf(close)];
    if (start === -1 || end < start) throw new Error(`The README of ${server.name} needs ${open} and then ${close}.`);
    return `${text.slice(0, start)}${open}\n${write(server)}\n${text.slice(end)}`;
  }, readme);
}
