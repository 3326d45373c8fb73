// The hello server's tools, served the way that the SDK documents for stateless HTTP: a server for each request.
import { createServer } from "node:http";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import * as z from "zod";

const reply = (text) => ({ content: [{ type: "text", text }] });

const handler = createMcpHandler(() => {
  const server = new McpServer({ name: "peer", version: "0" });
  server.registerTool(
    "add",
    { description: "Add two numbers.", inputSchema: z.object({ a: z.number(), b: z.number() }) },
    ({ a, b }) => reply(String(a + b)),
  );
  server.registerTool("getCurrentTime", { description: "Get the current time." }, () =>
    reply(new Date().toISOString()),
  );
  return server;
});

const listener = createServer(toNodeHandler(handler)).listen(0, "127.0.0.1", () =>
  console.error(`The peer is serving http://127.0.0.1:${listener.address().port}/mcp`),
);
