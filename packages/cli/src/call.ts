import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { ToolError } from "@toolroll/core";

/** Makes one call through a real client, on the first server that has the tool. */
export async function call(bins: string[], [name = "", ...words]: string[]): Promise<void> {
  const firstFlag = words.findIndex((word) => !/^\w+=/.test(word));
  const flags = firstFlag === -1 ? [] : words.splice(firstFlag);
  for (const bin of bins) {
    const client = new Client({ name: "toolroll", version: "0" });
    await client.connect(
      new StdioClientTransport({ command: process.execPath, args: [bin, ...flags], stderr: "ignore" }),
    );
    try {
      const tool = (await client.listTools()).tools.find((tool) => tool.name === name);
      if (!tool) continue;
      const pairs = words.map((word) => {
        const [key = "", value = ""] = word.split(/=(.*)/s);
        return [key, Object(tool.inputSchema.properties?.[key]).type === "string" ? value : JSON.parse(value)];
      });
      const { content, isError } = await client.callTool({ name, arguments: Object.fromEntries(pairs) });
      for (const part of content) if (part.type === "text") console.log(part.text);
      process.exitCode = isError ? 1 : 0;
      return;
    } finally {
      await client.close();
    }
  }
  throw new ToolError(`No server has a tool "${name}".`);
}
