import { readFileSync } from "node:fs";

/** A package's files, by relative path. */
export type Files = Record<string, string>;

/** Tool names are unique across servers, so hello's two take the new server's name. */
export function toolNames(name: string): { add: string; time: string } {
  const noun = name.replaceAll("-", "_");
  return { add: `add_${noun}_numbers`, time: `get_${noun}_time` };
}

/** The files of `examples/hello`, under a new name. */
export function templateFor(name: string): Files {
  const { add, time } = toolNames(name);
  const words: Record<string, string> = {
    hello: name,
    HELLO: name.replaceAll("-", "_").toUpperCase(),
    "The smallest Toolroll MCP server": `MCP server for ${name}`,
    '"add"': `"${add}"`,
    "`add`": `\`${add}\``,
    "call add ": `call ${add} `,
    '"add adds': `"${add} adds`,
    '"getCurrentTime': `"${time}`,
    "`getCurrentTime": `\`${time}`,
    getCurrentTime: "getTime",
    // Room to grow: about three tools with full descriptions.
    "tokens: 150": "tokens: 500",
  };
  const pattern = new RegExp(Object.keys(words).join("|"), "g");
  const renamed = (text: string) => text.replace(pattern, (word) => words[word] ?? word);
  const hello: Files = JSON.parse(readFileSync(new URL("template.json", import.meta.url), "utf8"));
  return Object.fromEntries(Object.entries(hello).map(([path, text]) => [renamed(path), renamed(text)]));
}
