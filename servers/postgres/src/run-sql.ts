import { type Call, messageOf, ToolError } from "@toolroll/core";
import type { Database } from "./database.ts";
import { execute } from "./execute.ts";
import { explain } from "./explain.ts";
import { query } from "./query.ts";

/** Parsing and checking take about a millisecond for every 1,000 characters, which other calls should not wait for. */
const LONG_SQL = 20_000;

/** A thread does not learn why its call was stopped. */
export const STOPPED = "The call was stopped.";

interface Requests {
  query: Parameters<typeof query>[1];
  explain: Parameters<typeof explain>[1];
  execute: Parameters<typeof execute>[1];
}

export type Job = keyof Requests;
export type Request<Name extends Job = Job> = Requests[Name];

const JOBS: { [Name in Job]: (database: Database, request: Request<Name>, call: Call) => Promise<string> } = {
  query,
  explain,
  execute,
};

export function runHere<Name extends Job>(job: Name, database: Database, request: Request<Name>, call: Call) {
  return JOBS[job](database, request, call);
}

/** Runs a tool's SQL: on this thread, or on another if it is long. */
export function runSql<Name extends Job>(job: Name, database: Database, request: Request<Name>, call: Call) {
  const texts = [request.sql, ...("indexes" in request ? request.indexes : [])];
  const isLong = texts.reduce((sum, { length }) => sum + length, 0) > LONG_SQL;
  return isLong ? runInThread(job, database, request, call) : runHere(job, database, request, call);
}

async function runInThread(job: Job, database: Database, request: Request, call: Call): Promise<string> {
  const { connectionString, settings } = database;
  const { signal, budget, caller } = call;
  // The thread is told to stop, and not ended, because it must cancel its statement and say what became of a write.
  const stop = new Int32Array(new SharedArrayBuffer(4));
  const onAbort = () => Atomics.store(stop, 0, 1);
  // Loaded here first, the parser is compiled once for all threads.
  await database.parser();
  signal.throwIfAborted();
  signal.addEventListener("abort", onAbort);
  const endsAt = Date.now() + call.deadline - performance.now();
  try {
    const errand = { job, request, connectionString, settings, budget, caller, endsAt, stop };
    return await database.threads.call("run", [errand], new AbortController().signal);
  } catch (error) {
    throw signal.aborted ? new ToolError(messageOf(error).replace(STOPPED, () => messageOf(signal.reason))) : error;
  } finally {
    signal.removeEventListener("abort", onAbort);
  }
}
