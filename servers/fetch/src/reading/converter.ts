import { formatBytes, ToolError } from "@toolroll/core";
import { Isolate } from "@toolroll/core/isolate";
import type { Document } from "../document/document.ts";
import type { converters, View } from "../formats/convert.worker.ts";
import type { pdfConverters } from "../formats/pdf.worker.ts";
import type { Source } from "../formats/sniff.ts";

/** Turns responses into documents off the main thread, where a hostile one can be killed. */
export class Converter {
  private readonly texts = new Isolate<typeof converters>(new URL("convert.worker.cjs", import.meta.url), {
    kind: "thread",
    size: 4,
    heapMb: 1500,
  });
  private readonly pdfs = new Isolate<typeof pdfConverters>(new URL("pdf.worker.cjs", import.meta.url), {
    kind: "process",
    size: 2,
    heapMb: 800,
  });

  /** Starts the first worker, so that it loads while the HTTP client does. */
  start(): Promise<void> {
    return this.texts.call("start", [], new AbortController().signal);
  }

  async convert(source: Source, view: View, secrets: RegExp | undefined, signal: AbortSignal): Promise<Document> {
    const { format, mimeType, bytes } = source;
    if (format === "pdf") return this.pdfs.call("convert", [bytes], signal);
    if (format !== "binary" && format !== "image") return this.texts.call("convert", [source, view, secrets], signal);
    throw new ToolError(
      `This is ${formatBytes(bytes.length)} of ${mimeType || "binary data"}, which cannot be shown.`,
      "Text of any kind, PDF, PNG, JPEG, GIF and WebP can.",
    );
  }

  async close(): Promise<void> {
    await Promise.all([this.texts.close(), this.pdfs.close()]);
  }
}
