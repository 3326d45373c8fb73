import type { Tool } from "@modelcontextprotocol/client";
import { typeName } from "./tool-arguments.ts";

/** `read_file path [offset] [limit]`. */
export function usage({ name, inputSchema: { properties = {}, required = [] } }: Tool): string {
  return [name, ...Object.keys(properties).map((key) => (required.includes(key) ? key : `[${key}]`))].join(" ");
}

/** What `toolroll call TOOL --help` prints. */
export function toolHelp(tool: Tool): string {
  const lines = Object.entries(tool.inputSchema.properties ?? {}).map(([name, schema]) =>
    [`  ${name}=<${typeName(schema)}>`, Object(schema).description].filter(Boolean).join("  "),
  );
  return [`Usage: toolroll call ${usage(tool)}`, tool.description, lines.join("\n")].filter(Boolean).join("\n\n");
}
