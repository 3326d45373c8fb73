import { type Call, ToolError } from "@toolroll/core";
import type { Node } from "libpg-query";
import { connect } from "./connection/connect.ts";
import { Pool } from "./connection/pool.ts";
import type { Result, Session, Step } from "./connection/session.ts";
import { Catalog, MOMENT, StaleCatalog } from "./guard/catalog.ts";
import { Inspection } from "./guard/inspection.ts";
import { Refusal } from "./guard/refusal.ts";
import type { PostgresSettings } from "./options.ts";
import { formatError } from "./sql/errors.ts";
import { SqlParser } from "./sql/parser.ts";

const LOCK_TIMEOUT_MS = 2000;
/** The call's own deadline cancels first, and says why. The server's timeout is for when this process cannot. */
const TIMEOUT_SLACK_MS = 500;
const CATALOG_TRIES = 5;

let parser: Promise<SqlParser> | undefined;

/** Runs steps in a read-only transaction, then `cleanUp`, then a rollback: all in one round trip. */
export type Read = (steps: Step[], cleanUp?: string) => Promise<Result[]>;

/** One database: its sessions, its transactions, and the guard in front of them. */
export class Database {
  private readonly pool: Pool;
  private catalog?: Catalog;

  constructor(
    connectionString: string | undefined,
    readonly settings: PostgresSettings,
  ) {
    this.pool = new Pool((signal) => connect(connectionString, signal));
  }

  parser(): Promise<SqlParser> {
    parser ??= SqlParser.load();
    return parser;
  }

  /** The rows of the server's own queries, as objects. JIT would spend longer compiling them than they run. */
  async select<Rows extends object[][]>(call: Call, ...queries: { [Index in keyof Rows]: Step }): Promise<Rows> {
    const steps = queries.map((step) => ({
      ...step,
      sql: `/* toolroll */ select coalesce(json_agg(found), '[]') from (${step.sql}) found`,
    }));
    const [, ...results] = await this.read(call, steps, { jit: "off" });
    return JSON.parse(`[${results.map(({ rows }) => rows[0]?.[0])}]`);
  }

  /** Runs `work` if all the code that `nodes` could reach only reads. Its reads run only while that still holds. */
  async guarded<Value>(
    call: Call,
    nodes: Node[],
    work: (read: Read, found: Inspection) => Promise<Value>,
  ): Promise<Value> {
    const lookUp = async (step: Step) => (await this.read(call, [step], { jit: "off" })).at(-1);
    for (let tries = 0; tries < CATALOG_TRIES; tries++) {
      const cached = this.catalog;
      const catalog = cached ?? (await Catalog.load(lookUp));
      this.catalog = catalog;
      const read: Read = async (steps, cleanUp) => {
        const expected = { "toolroll.stamp": catalog.stamp, "toolroll.moment": catalog.moment };
        const [settings, , ...results] = await this.read(call, [catalog.verify, ...steps], expected, cleanUp);
        catalog.moment = settings?.rows[0]?.[0] ?? "";
        return results;
      };
      try {
        const inspection = new Inspection(await this.parser(), catalog, this.settings.allowFunction);
        await inspection
          .run(nodes, (keys) => catalog.sourcesOf(keys, lookUp))
          .catch(async (error) => {
            // What was refused may have been redefined since.
            if (cached && error instanceof Refusal) await read([]);
            throw error;
          });
        return await work(read, inspection);
      } catch (error) {
        if (!(error instanceof StaleCatalog)) throw error;
        if (this.catalog === catalog) this.catalog = undefined;
      }
    }
    throw new ToolError("The database's views or functions kept changing while the query was checked.", "Try again.");
  }

  /** Runs `work` once, in a transaction on a session of its own. Unless `work` commits, it is rolled back. */
  write<Value>(call: Call, work: (session: Session) => Promise<Value>): Promise<Value> {
    return this.pool.fresh(call.signal, async (session) => {
      await session.run(this.opening("begin", call, {}), [], call.signal);
      return work(session);
    });
  }

  close(): void {
    this.pool.close();
  }

  /** The first result is that of the settings. */
  private async read(call: Call, steps: Step[], settings: Record<string, string>, cleanUp?: string): Promise<Result[]> {
    const always = cleanUp ? [cleanUp, "rollback"] : ["rollback"];
    const explained = steps.map((step) => ({ explain: formatError, ...step }));
    const results = await this.pool.reuse(call.signal, (session) =>
      session.run([...this.opening("begin read only", call, settings), ...explained], always, call.signal),
    );
    return results.slice(1);
  }

  /** Every setting ends with the transaction, so none reaches another client of a pooler. */
  private opening(begin: string, { deadline }: Call, more: Record<string, string>): Step[] {
    const settings = Object.entries({
      statement_timeout: String(Math.max(Math.ceil(deadline - performance.now()), 0) + TIMEOUT_SLACK_MS),
      lock_timeout: String(LOCK_TIMEOUT_MS),
      // The server must read a string as the guard's parser did.
      standard_conforming_strings: "on",
      extra_float_digits: "3",
      timezone: process.env.PGTZ,
      datestyle: process.env.PGDATESTYLE,
      role: this.settings.role,
      ...more,
    }).filter((setting): setting is [string, string] => !!setting[1] || setting[0].startsWith("toolroll."));
    const calls = settings.map(([name], index) => `set_config('${name}', $${index + 1}, true)`);
    const sql = `/* toolroll */ select ${MOMENT} from (select ${calls.join(", ")} offset 0) settings`;
    return [
      { sql: begin, explain: formatError },
      { sql, params: settings.map(([, value]) => value), explain: formatError },
    ];
  }
}
