import type { HttpReply } from "./messages.ts";

const encoder = new TextEncoder();

/** A reply of server-sent events, one JSON-RPC message each. */
export class EventStream {
  readonly reply: HttpReply;
  private controller?: ReadableStreamDefaultController<Uint8Array>;

  /** `onCancel` runs if the reader gives up. */
  constructor(onCancel: () => void) {
    const body = new ReadableStream<Uint8Array>({
      start: (controller) => {
        this.controller = controller;
      },
      cancel: () => {
        this.controller = undefined;
        onCancel();
      },
    });
    // The last two keep proxies, and nginx in particular, from holding events back.
    const headers = {
      "content-type": "text/event-stream",
      "cache-control": "no-cache, no-transform",
      "x-accel-buffering": "no",
    };
    this.reply = { status: 200, headers, body };
  }

  send(message: object): void {
    this.controller?.enqueue(encoder.encode(`event: message\ndata: ${JSON.stringify(message)}\n\n`));
  }

  end(): void {
    this.controller?.close();
    this.controller = undefined;
  }
}
