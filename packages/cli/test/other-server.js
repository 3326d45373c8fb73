// Somebody else's server, on the 1.x SDK.
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";

const text = (text) => ({ type: "text", text });
const tools = {
  echo: (args) => [text(JSON.stringify({ args, argv: process.argv.slice(2), shell: process.env.FROM_SHELL }))],
  draw: () => [text("A chart"), { type: "image", mimeType: "image/png", data: btoa("pixels") }],
  crash() {
    console.error("out of cheese");
    process.exit(1);
  },
  async wait(_, { _meta: { progressToken }, sendNotification }) {
    await sendNotification({ method: "notifications/progress", params: { progressToken, progress: 1, total: 4 } });
    return new Promise(() => {});
  },
};
const inputSchema = {
  type: "object",
  properties: { count: { type: "integer" }, word: { type: "string" } },
  required: ["word"],
};

const server = new Server({ name: "other", version: "1.2.3" }, { capabilities: { tools: {} } });
// One tool a page.
server.setRequestHandler(ListToolsRequestSchema, ({ params }) => {
  const [name, nextCursor] = Object.keys(tools).slice(params?.cursor ? Object.keys(tools).indexOf(params.cursor) : 0);
  return { tools: [{ name, inputSchema }], nextCursor };
});
server.setRequestHandler(CallToolRequestSchema, async ({ params }, extra) => ({
  content: await tools[params.name](params.arguments, extra),
}));
await server.connect(new StdioServerTransport());
