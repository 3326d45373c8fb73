import type { Duplex } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { type Cell, Table, ToolError } from "@toolroll/core";
import {
  type BackendMessage,
  CommandCompleteMessage,
  DatabaseError,
  NoticeMessage,
  ParameterDescriptionMessage,
  ReadyForQueryMessage,
  RowDescriptionMessage,
} from "pg-protocol/dist/messages.js";
import { serialize } from "pg-protocol/dist/serializer.js";
import { MessageReader } from "./message-reader.ts";

export interface Step {
  sql: string;
  params?: Cell[];
  /** The parameters' type OIDs; 0 lets the server infer one. */
  types?: number[];
  /** Collect the rows in a `Table` of these limits, instead of keeping them all. */
  table?: ConstructorParameters<typeof Table>[1];
  /** Hang up rather than receive much more than the table holds. For a batch's last step. */
  abandon?: boolean;
  /** Without a table, about how many characters of each row to keep. */
  rowLimit?: number;
  /** Rewrites each cell on its way into the table, and an error's message, which may quote one. */
  mask?(cell: string): string;
  /** Only ask for the parameters' types. For a batch's last step. */
  describe?: boolean;
  /** Turns the server's error into the one to throw. */
  explain?(error: DatabaseError): Error;
}

export interface Result {
  rows: Cell[][];
  table?: Table;
  /** Such as `UPDATE 3`. */
  tag: string;
  notices: string[];
  parameterTypes: number[];
}

export class ConnectionLost extends ToolError {
  /** `unanswered`: the session was dead before it began the work, which therefore was not the cause. */
  constructor(
    readonly unanswered: boolean,
    last?: Error,
  ) {
    super(`The connection to PostgreSQL was lost.${last ? `\n${last.message}` : ""}`);
  }
}

interface Batch {
  steps: Step[];
  results: Result[];
  index: number;
  /** How many more times the server will say that it is ready. */
  awaited: number;
  /** Bytes received since the table filled. */
  surplus?: number;
  error?: Error;
  finish(): void;
}

const MAX_NOTICES = 20;
/** Receiving this much costs about as much as connecting again. */
const MAX_SURPLUS = 1_000_000;
/** Less than the runtime allows a stopped call, so that a write can still say what became of it. */
const STOP_MS = 800;
const CANCEL_PAUSE_MS = 100;

function encode({ sql, params = [], types, table, describe }: Step): Buffer[] {
  const parse = serialize.parse({ text: sql, types });
  if (describe) return [parse, serialize.describe({ type: "S" })];
  const columns = table ? [serialize.describe({ type: "P" })] : [];
  return [parse, serialize.bind({ values: params }), ...columns, serialize.execute()];
}

/** A connection that pg has logged in. It sends many statements in one round trip, and gets cells as raw text. */
export class Session {
  private batch?: Batch;
  private inTransaction = false;
  private cancelled = false;

  constructor(
    private readonly socket: Duplex,
    private readonly sendCancel: () => Promise<void>,
  ) {
    const reader = new MessageReader({
      rowLimit: () => this.step?.table?.budget ?? this.step?.rowLimit ?? Number.MAX_SAFE_INTEGER,
      takesLines: () => !!this.step?.table && !this.step.mask,
      lines: (lines, count) => this.afterAdding(this.result?.table?.addLines(lines, count)),
      row: (cells, omitted) => this.onRow(cells, omitted),
      message: (message) => this.onMessage(message),
    });
    socket.removeAllListeners("data");
    socket.on("data", (chunk: Buffer) => {
      reader.push(chunk);
      this.countSurplus(chunk.length);
    });
    socket.on("close", () => {
      if (!this.batch) return;
      this.batch.error = new ConnectionLost(!this.batch.results[0]?.tag, this.batch.error);
      this.batch.finish();
    });
  }

  /** A cancel request may arrive late, so a session that sent one is never used again. */
  get reusable(): boolean {
    return this.socket.writable && !this.batch && !this.inTransaction && !this.cancelled;
  }

  /** Runs `steps` until one fails, and then each of `always`. An abort stops the work on the server. */
  async run(steps: Step[], always: string[], signal?: AbortSignal): Promise<Result[]> {
    signal?.throwIfAborted();
    if (!this.socket.writable) throw new ConnectionLost(true);
    const results = steps.map((): Result => ({ rows: [], tag: "", notices: [], parameterTypes: [] }));
    const batch: Batch = { steps, results, index: 0, awaited: 1 + always.length, finish() {} };
    const stop = () => void this.stop();
    signal?.addEventListener("abort", stop);
    await new Promise<void>((resolve) => {
      batch.finish = resolve;
      this.batch = batch;
      // The first step's reply is sent at once, which shows that the session was alive.
      const [first = [], ...rest] = steps.map(encode);
      const ending = [serialize.sync(), ...always.map(serialize.query)];
      this.socket.write(Buffer.concat([...first, serialize.flush(), ...rest.flat(), ...ending]));
    });
    this.batch = undefined;
    signal?.removeEventListener("abort", stop);
    if (batch.error) throw signal?.aborted ? signal.reason : batch.error;
    return results;
  }

  close(): void {
    // A pooler passes a cancel on only while its client is connected, so a cancelled session hangs up by itself.
    if (this.socket.writable && !this.cancelled) this.socket.end(serialize.end(), () => this.socket.destroy());
  }

  /** The server ignores a cancel that arrives between two statements, so it is repeated. */
  private async stop(): Promise<void> {
    this.cancelled = true;
    setTimeout(() => this.socket.destroy(), STOP_MS).unref();
    while (this.batch) {
      await this.sendCancel();
      if (this.batch) await sleep(CANCEL_PAUSE_MS);
    }
    this.socket.destroy();
  }

  private countSurplus(bytes: number): void {
    const { batch } = this;
    if (batch?.surplus === undefined) return;
    batch.surplus += bytes;
    if (batch.surplus < MAX_SURPLUS || this.cancelled) return;
    this.cancelled = true;
    this.socket.pause();
    void this.sendCancel().then(() => this.socket.destroy());
    batch.finish();
  }

  /** The step whose replies are arriving. */
  private get step(): Step | undefined {
    return this.batch?.steps[this.batch.index];
  }

  private get result(): Result | undefined {
    return this.batch?.results[this.batch.index];
  }

  private afterAdding(hasRoom: boolean | undefined): void {
    if (!hasRoom && this.batch && this.step?.abandon) this.batch.surplus ??= 0;
  }

  private onRow(cells: Cell[], omitted?: number[]): void {
    const { result, step: { mask } = {} } = this;
    if (!result?.table) result?.rows.push(cells);
    else this.afterAdding(result.table.add(mask ? cells.map((cell) => cell && mask(cell)) : cells, omitted));
  }

  private onMessage(message: BackendMessage): void {
    const { batch, step, result } = this;
    // An idle session hears only of its own end.
    if (!batch) return void (message instanceof DatabaseError && this.socket.destroy());
    if (message instanceof ReadyForQueryMessage) {
      this.inTransaction = message.status !== "I";
      batch.index = batch.steps.length;
      if (--batch.awaited === 0) batch.finish();
    } else if (message instanceof DatabaseError) {
      if (step?.mask) message.message = step.mask(message.message);
      batch.error ??= step?.explain?.(message) ?? message;
    } else if (!result) {
      return;
    } else if (message instanceof CommandCompleteMessage) {
      result.tag = message.text;
      batch.index++;
    } else if (message instanceof RowDescriptionMessage && step?.table) {
      const columns = message.fields.map(({ name }) => name);
      result.table = new Table(columns, step.table);
    } else if (message instanceof ParameterDescriptionMessage) {
      result.parameterTypes = message.dataTypeIDs;
    } else if (message instanceof NoticeMessage && result.notices.length < MAX_NOTICES) {
      result.notices.push(`${message.severity}: ${message.message}`);
    }
  }
}
