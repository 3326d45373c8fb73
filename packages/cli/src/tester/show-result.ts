import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import type { CallToolResult } from "@modelcontextprotocol/client";
import { errorCode } from "@toolroll/core";

export type Result = Pick<CallToolResult, "content" | "isError" | "structuredContent">;

/** Saves to the first free name of `chart_query.png`, `chart_query-2.png`, … and so overwrites nothing. */
function save(base64: string, tool: string, mimeType = "", number = 1): string {
  const extension = /^(?:image|audio|video)\/([a-z\d]+)/i.exec(mimeType)?.[1] ?? "bin";
  const path = resolve(`${tool.replace(/[^\w-]/g, "_")}${number > 1 ? `-${number}` : ""}.${extension}`);
  try {
    writeFileSync(path, base64, { encoding: "base64", flag: "wx" });
    return `[saved ${path}]`;
  } catch (error) {
    if (errorCode(error) === "EEXIST") return save(base64, tool, mimeType, number + 1);
    throw error;
  }
}

function shown(part: Result["content"][number], tool: string): string {
  if (part.type === "text") return part.text;
  if (part.type === "resource_link") return `[${part.name}: ${part.uri}]`;
  if (part.type !== "resource") return save(part.data, tool, part.mimeType);
  return "text" in part.resource ? part.resource.text : save(part.resource.blob, tool, part.resource.mimeType);
}

/** A failure's text goes to stdout too, because it is the result: a failing test's output, say. */
export function showResult({ content, structuredContent, isError }: Result, tool: string): void {
  for (const part of content) process.stdout.write(shown(part, tool).replace(/\n?$/, "\n"));
  if (content.length === 0 && structuredContent !== undefined) console.log(JSON.stringify(structuredContent));
  if (isError) process.exitCode = 1;
}

/** On a terminal one line that rewrites itself, and elsewhere a line for each message. */
export const progress = {
  show(message: string): void {
    const { stderr } = process;
    const line = message.replace(/\p{Cc}+/gu, " ");
    stderr.write(stderr.isTTY ? `\r\x1b[K${line.slice(0, (stderr.columns || 80) - 1)}` : `${line}\n`);
  },
  clear(): void {
    if (process.stderr.isTTY) process.stderr.write("\r\x1b[K");
  },
};
