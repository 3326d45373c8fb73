import { EDGE } from "./parse-message.ts";

const NEWLINE = 0x0a;
const BLANKS = [0x09, 0x0d, 0x20];

/** Cuts a byte stream into lines, less the blank ones. Of a line past `maxBytes` it keeps only the two ends. */
export class LineSplitter {
  private parts: Buffer[] = [];
  private size = 0;

  constructor(
    private readonly maxBytes: number,
    private readonly onLine: (line: Buffer, whole: boolean) => void,
  ) {}

  write(chunk: Buffer): void {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
      this.add(chunk.subarray(start, end));
      this.flush();
      start = end + 1;
    }
    if (start < chunk.length) this.add(chunk.subarray(start));
  }

  /** Hands on the line so far: at the end of input, it may lack its newline. */
  flush(): void {
    const line = Buffer.concat(this.parts);
    const whole = this.size <= this.maxBytes;
    this.parts = [];
    this.size = 0;
    if (!whole || !line.every((byte) => BLANKS.includes(byte))) this.onLine(line, whole);
  }

  private add(part: Buffer): void {
    this.parts.push(part);
    this.size += part.length;
    if (this.size <= this.maxBytes) return;
    const held = Buffer.concat(this.parts);
    if (held.length > 2 * EDGE) this.parts = [held.subarray(0, EDGE), held.subarray(-EDGE)];
  }
}
