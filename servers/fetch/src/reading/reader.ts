import { type Call, formatBytes, head, messageOf, type Output, ToolError } from "@toolroll/core";
import { type Download, type Network, type NetworkSettings, openNetwork } from "@toolroll/core/network";
import { LRUCache } from "lru-cache";
import { type Answer, pageOf, select } from "../document/answer.ts";
import type { Document } from "../document/document.ts";
import { fragmentOf } from "../document/fragment.ts";
import type { View } from "../formats/convert.worker.ts";
import { type Source, sniff } from "../formats/sniff.ts";
import { Converter } from "./converter.ts";
import { Robots } from "./robots.ts";

export interface Question {
  url: string;
  find?: string;
  mode: View | "outline";
  offset?: number;
}

const MAX_BYTES = 20e6;
/** In Base64 this is the 5 MB that clients accept. */
const MAX_IMAGE = 3.75e6;
const MAX_EXPLANATION = 2000;

const CACHE = { max: 100, maxSize: 64e6, ttl: 300_000, ttlAutopurge: true };
/** How old a copy may be and still answer for a section. Pages must agree with each other, so they take any. */
const FRESH_MS = 60_000;

const ACCEPT = {
  markdown: "text/markdown, text/html;q=0.9, */*;q=0.8",
  html: "text/html, */*;q=0.8",
};

/** One download. */
interface Copy {
  id: number;
  source: Source;
  time: number;
  /** The fragment that a redirect added. */
  hash: string;
}

/** One call: `maxAge` is the age of the oldest copy that it will take. */
interface Visit extends Call {
  address: string;
  maxAge: number;
  downloaded?: Copy;
}

/** Downloads, converts and pages what `fetch_url` is asked for. */
export class Reader {
  private readonly copies = new LRUCache<string, Copy>({
    ...CACHE,
    sizeCalculation: ({ source }) => source.bytes.length + 1,
  });
  private readonly documents = new LRUCache<string, Document>({
    ...CACHE,
    sizeCalculation: ({ text, anchors }) => text.length * 2 + anchors.size * 200 + 1,
  });
  private downloads = 0;

  private constructor(
    private readonly network: Network,
    private readonly converter: Converter,
    private readonly robots: Robots | undefined,
  ) {}

  static async open(settings: NetworkSettings & { obeyRobots: boolean }): Promise<Reader> {
    const converter = new Converter();
    const [network] = await Promise.all([openNetwork(settings), converter.start()]).catch(async (error) => {
      await converter.close();
      throw error;
    });
    return new Reader(network, converter, settings.obeyRobots ? new Robots(network) : undefined);
  }

  async read(question: Question, call: Call): Promise<Output> {
    const { secrets } = this.network;
    const hide = (text: string) => (secrets ? text.replace(secrets, "******") : text);
    const output = await this.answer(question, call).catch((error) => {
      throw call.signal.aborted ? error : new ToolError(hide(messageOf(error)));
    });
    return typeof output === "string" ? hide(output) : output;
  }

  async close(): Promise<void> {
    await Promise.all([this.network.close(), this.converter.close()]);
  }

  private async answer({ url, find, mode, offset = 0 }: Question, call: Call): Promise<Output> {
    const full = /^[a-z][a-z\d+.-]*:(?!\d+(\/|$))/i.test(url) ? url : `https://${url.replace(/^\/\//, "")}`;
    const [address = "", hash = ""] = full.split(/(#.*)/s);
    const isSection = hash || find || mode === "outline";
    const visit: Visit = { ...call, address, maxAge: offset > 1 ? CACHE.ttl : isSection ? FRESH_MS : 0 };
    const view = mode === "outline" ? "main" : mode;

    const copy = await this.copyOf(visit, view === "main" ? "markdown" : "html");
    const { source } = copy;
    if (source.format === "image") return imageOf(source);
    const fragment = view === "raw" ? undefined : fragmentOf(hash || copy.hash);
    const look = async (copy: Copy, view: View): Promise<Answer> =>
      select(await this.documentOf(copy, view, call.signal), { fragment, find, outline: mode === "outline" });

    let answer = await look(copy, view);
    // What is asked for may be in a part that `main` left out, or have an id in the HTML alone.
    if (answer.isMiss && view === "main" && (source.format === "html" || (source.format === "markdown" && fragment))) {
      const other = await this.copyOf(visit, "html").then(
        (copy) => look(copy, "full"),
        () => undefined,
      );
      if (other && !other.isMiss) answer = other;
    }
    const notes = [...answer.notes];
    if (offset <= 1 && source.url !== URL.parse(address)?.href) notes.push(`Redirected to ${source.url}`);
    if (offset > 1 && visit.downloaded)
      notes.push("The page was downloaded afresh: if it has changed, offsets have too");
    return pageOf({ ...answer, text: answer.text || "[The response has no text]", notes }, offset, call.budget);
  }

  private async copyOf(visit: Visit, preferred: keyof typeof ACCEPT): Promise<Copy> {
    const keyOf = (kind: string) => `${visit.caller} ${kind} ${visit.address}`;
    const kept = this.copies.get(keyOf(preferred));
    if (kept && (kept === visit.downloaded || performance.now() - kept.time < visit.maxAge)) return kept;
    const copy = await this.download(visit, ACCEPT[preferred]);
    visit.downloaded = copy;
    this.copies.set(keyOf(preferred), copy);
    // A site that has no Markdown would answer the other request in the same way.
    if (preferred === "markdown" && copy.source.format !== "markdown") this.copies.set(keyOf("html"), copy);
    return copy;
  }

  private async download({ address, signal }: Visit, accept: string): Promise<Copy> {
    const approve = async (url: URL) => this.robots?.check(url, signal);
    const download = await this.network.get(address, { signal, maxBytes: MAX_BYTES, headers: { accept }, approve });
    if (!download.ok) throw await this.failureOf(download, signal);
    const { hash } = download.url;
    return { id: this.downloads++, source: await sourceOf(download), time: performance.now(), hash };
  }

  private async documentOf(copy: Copy, view: View, signal: AbortSignal): Promise<Document> {
    const key = `${copy.id} ${view}`;
    const document =
      this.documents.get(key) ?? (await this.converter.convert(copy.source, view, this.network.secrets, signal));
    this.documents.set(key, document);
    return document;
  }

  /** The status, and whatever the site says about it. */
  private async failureOf(download: Download, signal: AbortSignal): Promise<ToolError> {
    const { url, status, headers } = download;
    const said = await sourceOf(download)
      .then((source) => this.converter.convert(source, "main", this.network.secrets, signal))
      .then(
        ({ text }) => (text.length > MAX_EXPLANATION ? `${head(text, MAX_EXPLANATION)} […]` : text),
        () => "",
      );
    const hints = [
      headers["retry-after"] && `The site says Retry-After: ${headers["retry-after"]}.`,
      (status === 401 || status === 403) &&
        `If it needs a login, start the server with --header ${url.protocol === "http:" && !url.port ? `${url.host}:80` : url.host}=NAME:VALUE.`,
    ];
    return new ToolError(
      `${url.href} answered with status ${status}.\n${said}`.trim(),
      hints.filter(Boolean).join(" "),
    );
  }
}

async function sourceOf(download: Download): Promise<Source> {
  const url = new URL(download.url);
  url.hash = "";
  return sniff(url, download.headers["content-type"] ?? "", await download.bytes());
}

function imageOf({ bytes, mimeType }: Source): Output {
  const size = formatBytes(bytes.length);
  if (bytes.length > MAX_IMAGE)
    throw new ToolError(`The image is ${size}, and clients take at most ${formatBytes(MAX_IMAGE)}.`);
  return [`${mimeType}, ${size}`, { data: Buffer.from(bytes).toString("base64"), mimeType }];
}
