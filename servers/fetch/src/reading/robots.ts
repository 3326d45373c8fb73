import { messageOf, ToolError } from "@toolroll/core";
import type { Network } from "@toolroll/core/network";
import { LRUCache } from "lru-cache";
import robotsParser from "robots-parser";

const AGENT = "Toolroll";
/** RFC 9309 lets a reader stop at 500 KiB. */
const MAX_BYTES = 512_000;
const HINT = "The server was started with --obey-robots.";

/** What sites allow robots to read, by RFC 9309: no file allows all, and a file that cannot be had allows nothing. */
export class Robots {
  private readonly rules = new LRUCache<string, (url: string) => boolean>({ max: 100, ttl: 600_000 });

  constructor(private readonly network: Network) {}

  async check(url: URL, signal: AbortSignal): Promise<void> {
    if (url.pathname === "/robots.txt") return;
    const file = `${url.origin}/robots.txt`;
    const allows = this.rules.get(file) ?? (await this.load(file, signal));
    if (!allows(url.href)) throw new ToolError(`${file} forbids reading ${url.pathname}.`, HINT);
  }

  private async load(file: string, signal: AbortSignal): Promise<(url: string) => boolean> {
    const text = await this.download(file, signal).catch((error) => {
      signal.throwIfAborted();
      throw new ToolError(`Refused, because ${file} could not be read. ${messageOf(error)}`, HINT);
    });
    const robots = robotsParser(file, text);
    const allows = (url: string) => robots.isAllowed(url, AGENT) === true;
    this.rules.set(file, allows);
    return allows;
  }

  private async download(file: string, signal: AbortSignal): Promise<string> {
    const download = await this.network.get(file, { signal, maxBytes: MAX_BYTES });
    if (download.ok) return String(await download.bytes());
    download.discard();
    if (download.status >= 400 && download.status < 500 && download.status !== 429) return "";
    throw new ToolError(`It answered with status ${download.status}.`);
  }
}
