import { isUtf8 } from "node:buffer";
import { expose } from "@toolroll/core/isolate";
import { decodeBuffer } from "encoding-sniffer";
import { type Document, plainDocument } from "../document/document.ts";
import { htmlDocument } from "../html/page.ts";
import { markdownDocument } from "./markdown.ts";
import type { Format, Source } from "./sniff.ts";

/** `main` is a page's content, `full` all that it shows, and `raw` its source. */
export type View = "main" | "full" | "raw";

function decode({ bytes, charset, format }: Source): string {
  const defaultEncoding = isUtf8(bytes) ? "utf-8" : "windows-1252";
  // Only markup declares its own encoding. In any other text, a <meta> is an example.
  const transportLayerEncodingLabel = charset ?? (format === "html" || format === "xml" ? undefined : defaultEncoding);
  return decodeBuffer(Buffer.from(bytes), { transportLayerEncodingLabel, defaultEncoding, maxBytes: 8192 });
}

/** Drops the white space between tokens. Printing the parsed value instead would round large numbers. */
function compactJson(text: string): string {
  try {
    JSON.parse(text);
  } catch {
    return text;
  }
  return text.replace(/("[^"\\]*(?:\\.[^"\\]*)*")|\s+/g, "$1");
}

/** XHTML may close any tag where it opens it. HTML's parser would leave a `<script/>` open to the end of the page. */
const asHtml = (xhtml: string) => xhtml.replace(/<(?!br\b)([a-z][a-z\d]*)(\s[^<>]*)?\/>/g, "<$1$2></$1>");

type Converter = (text: string, source: Source, view: View) => Document | Promise<Document>;

const CONVERTERS: Partial<Record<Format, Converter>> = {
  html: (text, { url, mimeType }, view) =>
    htmlDocument(mimeType.endsWith("xml") ? asHtml(text) : text, url, view === "full"),
  markdown: (text, { url }) => markdownDocument(text, url),
  json: (text) => plainDocument(compactJson(text)),
  xml: async (text, { url }) => (await import("./feed.ts")).feedDocument(text, url) ?? plainDocument(text),
};

export const converters = expose({
  /** Answers once the worker has loaded. */
  start() {},

  /** `secrets` are hidden here, before a page break or a search could split or reveal one. */
  convert(source: Source, view: View, secrets: RegExp | undefined) {
    const text = secrets ? decode(source).replace(secrets, "[hidden]") : decode(source);
    const converter = view === "raw" ? undefined : CONVERTERS[source.format];
    return converter ? converter(text, source, view) : plainDocument(text);
  },
});
