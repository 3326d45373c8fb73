import { resolve } from "node:path";
import { clipMiddle, plural } from "@toolroll/core";
import type { Digest, Log, Outcome, Summary } from "@toolroll/core/process";
import { type Located, locate } from "./locate.ts";
import { ends, presentFailures, tidy } from "./present.ts";
import { type Reading, readOutput } from "./reading.ts";
import type { Sources } from "./sources.ts";

/** Beside failures, how much is shown of what no runner understood. */
const OTHER_LINES = 40;
/** A longer log is a flood, and would take much memory to read. */
const MAX_LINES = 200_000;

interface Study {
  verdict: string;
  failures: Located[];
  rest: string[];
}

/** Reads the log of any command once it has ended. If no runner is recognised in it, the log speaks for itself. */
export class CommandDigest implements Digest {
  private result?: Study;

  constructor(
    private readonly cwd: string,
    private readonly sources: Sources,
  ) {}

  read(chunk: Buffer, log: Log): void {
    log.write(chunk);
  }

  end(): void {}

  async study({ code, stoppedBy }: Outcome, log: Log): Promise<void> {
    const lines = log.read();
    if (lines.length > MAX_LINES) return;
    const reading = readOutput([...lines.from(0)], code !== 0 && !stoppedBy);
    const hasPassed = code === 0 && !stoppedBy;
    this.result = await (hasPassed ? this.success(reading) : this.failure(reading, stoppedBy ? "STOPPED" : "FAIL"));
  }

  summarise(_: Outcome, room: number): Summary | undefined {
    if (!this.result) return undefined;
    const { verdict, failures, rest } = this.result;
    const other = clipMiddle(rest.join("\n"), failures.length > 0 ? Math.floor(room / 3) : room - verdict.length - 1);
    const body = presentFailures(failures, room - verdict.length - other.length - 20);
    const parts = [verdict, body, body && other && "Other output:", other];
    return { text: parts.filter(Boolean).join("\n"), failed: false, hasEnding: true };
  }

  /** The exit code decides. Where the output seems to say otherwise, all of it is needed. */
  private async success({ failures, tallies, rest }: Reading): Promise<Study | undefined> {
    if (failures.length > 0 || tallies.length === 0) return undefined;
    return { verdict: `ok: ${tallies.join("; ")}`, failures: [], rest: await this.sources.mask(rest) };
  }

  /** Warnings explain a failure only if nothing else was said. */
  private async failure({ failures: found, tallies, rest }: Reading, word: string): Promise<Study | undefined> {
    const errors = found.filter(({ isWarning }) => !isWarning);
    const shown = errors.length > 0 || rest.length > 0 ? errors : found;
    if (shown.length === 0) return undefined;
    const failures: Located[] = [];
    for (const { folder, message, printed = [], ...failure } of shown) {
      const texts = { message: tidy(await this.sources.mask(message)), printed: await this.sources.mask(printed) };
      failures.push(await locate({ ...failure, ...texts }, resolve(this.cwd, folder), this.sources));
    }
    const unnamed = errors.filter(({ name }) => !name).length;
    const warnings = found.length - errors.length;
    const counts = [
      ...tallies,
      unnamed > 0 && plural(unnamed, "error"),
      warnings > 0 && `${plural(warnings, "warning")}${errors.length > 0 ? " in the log" : ""}`,
    ];
    const verdict = [word, counts.filter(Boolean).join("; ")].filter(Boolean).join(": ");
    return { verdict, failures, rest: ends(await this.sources.mask(rest), OTHER_LINES) };
  }
}
