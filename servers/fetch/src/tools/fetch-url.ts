import { type Context, defineTool, z } from "@toolroll/core";
import type { Reader } from "../reading/reader.ts";

export const fetchUrl = defineTool({
  name: "fetch_url",
  description:
    "Read a web page as Markdown; also JSON, OpenAPI, feeds, PDF, Office and images. For a fact, use find; for a whole section, add its #fragment (or #/json/pointer). A long page returns its first part and an outline.",
  effect: "read",
  input: {
    url: z.string().trim().min(1).max(16_000),
    find: z.string().trim().max(500).optional().describe("Return only the paragraphs with these words"),
    search: z.string().trim().max(500).optional().describe("Instead, list this site's pages on this topic"),
    mode: z
      .enum(["main", "full", "outline", "raw"])
      .default("main")
      .describe("main (default) drops navigation; full keeps it; outline lists headings; raw is the source"),
    offset: z.number().int().min(0).optional().describe("Where to continue, from a result's last line"),
  },
  run: (question, { reader, ...call }: Context<{ reader: Reader }>) => reader.read(question, call),
});
