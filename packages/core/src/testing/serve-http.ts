import { spawn } from "node:child_process";
import { once } from "node:events";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { getDefaultEnvironment } from "@modelcontextprotocol/client/stdio";
import { cleanUpLater } from "./clean-up.ts";
import { connectOver, type Launch, serverNode } from "./connect.ts";

export interface HttpServer {
  url: string;
  pid: number;
  /** The token that it generated, if it did. */
  token?: string;
  connect(options?: { revision?: string; token?: string }): ReturnType<typeof connectOver>;
  stderr(): string;
  /** Sends SIGTERM, and resolves to the exit code. */
  stop(): Promise<unknown>;
}

/** Starts a built server on a free loopback port. It is stopped after the test or, outside one, the file. */
export async function serveHttp(bin: string, args: string[] = [], { env, cwd }: Launch = {}): Promise<HttpServer> {
  const child = spawn(serverNode, [bin, ...args], {
    cwd,
    env: { ...getDefaultEnvironment(), TOOLROLL_HTTP: "0", ...env },
    stdio: ["ignore", "ignore", "pipe"],
  });
  const exited = once(child, "close").then(([code]) => code);
  const stop = () => {
    child.kill();
    return exited;
  };
  cleanUpLater(stop);

  let stderr = "";
  const url = await new Promise<string>((resolve, reject) => {
    child.stderr.on("data", (chunk) => {
      stderr += chunk;
      const announced = /is serving (\S+).*\n/.exec(stderr)?.[1];
      if (announced) resolve(announced);
    });
    exited.then((code) => reject(new Error(`Exited with ${code}: ${stderr}`)));
  });
  const generated = /Authorization: Bearer (\S+)/.exec(stderr)?.[1];
  return {
    url,
    pid: child.pid ?? Number.NaN,
    token: generated,
    connect({ revision, token = generated } = {}) {
      const headers = token === undefined ? undefined : { authorization: `Bearer ${token}` };
      return connectOver(new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } }), revision);
    },
    stderr: () => stderr,
    stop,
  };
}
