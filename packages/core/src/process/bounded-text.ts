import { formatBytes } from "../text/numbers.ts";

/** The first and last bytes of a stream of any length. */
export class BoundedText {
  private readonly start: Buffer[] = [];
  private readonly end: Buffer[] = [];
  private startSize = 0;
  private endSize = 0;
  private dropped = 0;

  constructor(private readonly maxBytes: number) {}

  write(chunk: Buffer): void {
    const half = Math.floor(this.maxBytes / 2);
    const room = half - this.startSize;
    if (room > 0) {
      this.start.push(chunk.subarray(0, room));
      this.startSize += Math.min(room, chunk.length);
    }
    const rest = chunk.subarray(room);
    this.end.push(rest);
    this.endSize += rest.length;
    while (this.endSize > half) {
      const oldest = this.end.shift() ?? rest;
      const excess = Math.min(oldest.length, this.endSize - half);
      if (excess < oldest.length) this.end.unshift(oldest.subarray(excess));
      this.endSize -= excess;
      this.dropped += excess;
    }
  }

  toString(): string {
    const gap = this.dropped > 0 ? [Buffer.from(`\n[… ${formatBytes(this.dropped)} left out …]\n`)] : [];
    return Buffer.concat([...this.start, ...gap, ...this.end]).toString();
  }
}
