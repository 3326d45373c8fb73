import type { CallResult, ToolListing } from "@toolroll/core";

/** As much of an MCP client as the page needs. It knows the server only as a function of JSON text. */
export class Client {
  private lastId = 0;

  constructor(private readonly handle: (json: string) => Promise<string>) {}

  async initialize(): Promise<{ serverInfo: { name: string }; protocolVersion: string }> {
    const clientInfo = { name: "playground", version: "1" };
    const greeting = await this.request("initialize", { protocolVersion: "2025-11-25", capabilities: {}, clientInfo });
    await this.send({ method: "notifications/initialized" });
    return greeting;
  }

  async listTools(): Promise<ToolListing[]> {
    return (await this.request("tools/list")).tools;
  }

  callTool(name: string, args: Record<string, unknown>, signal: AbortSignal): Promise<CallResult> {
    return this.request("tools/call", { name, arguments: args }, signal);
  }

  private async request(method: string, params?: object, signal?: AbortSignal) {
    // Unlike the numbers that people use in the console.
    const id = `page-${++this.lastId}`;
    signal?.addEventListener("abort", () =>
      this.send({ method: "notifications/cancelled", params: { requestId: id } }),
    );
    const response = await this.send({ id, method, params });
    if (response === "") throw new Error("The call was stopped.");
    const { result, error } = JSON.parse(response);
    if (error) throw new Error(`${error.message} (${error.code})`);
    return result;
  }

  private send(message: object): Promise<string> {
    return this.handle(JSON.stringify({ jsonrpc: "2.0", ...message }));
  }
}
