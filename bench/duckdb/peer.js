// What the peers do, less their own overhead: one embedded DuckDB that runs each query on the file itself.
import { createInterface } from "node:readline";
import { DuckDBInstance } from "@duckdb/node-api";

const connection = await (await DuckDBInstance.create()).connect();

const METHODS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: "peer", version: "0" },
  }),
  async "tools/call"({ arguments: { query } }) {
    const result = await connection.runAndReadAll(query);
    const text = [result.columnNames(), ...result.getRowsJson()].map((row) => row.join("\t")).join("\n");
    return { content: [{ type: "text", text }] };
  },
};

for await (const line of createInterface(process.stdin)) {
  const { id, method, params } = JSON.parse(line);
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result: await METHODS[method](params) }));
}
