import { type Call, messageOf, roomIn, ToolError } from "@toolroll/core";
import { ConnectionLost, type Session } from "../connection/session.ts";
import type { Result, Step } from "../connection/step.ts";
import type { Database } from "../database/database.ts";
import { referencesOf } from "../guard/references.ts";
import { Refusal } from "../guard/refusal.ts";
import { maskPasswords, mayQuotePasswords } from "../guard/secrets.ts";
import { checkWrite } from "../guard/writes.ts";
import { namesFor } from "../schema/suggest.ts";
import { formatError, SqlError } from "../sql/errors.ts";
import { qualifiedName } from "../sql/names.ts";
import type { Statement } from "../sql/parser.ts";
import { checkParamCount, stepOf } from "../sql/step.ts";
import { rowSecurityNote, rowSecuritySteps } from "../statements/row-security.ts";
import { directLoadsOf, loadDirectly } from "./direct-load.ts";
import { checkTablesAreOnlyRead, loadTables, type Tables } from "./load-tables.ts";
import { isMaintenance, maintain } from "./maintenance.ts";
import { LINE_ROOM, report } from "./report.ts";
import { review, reviewSteps } from "./review.ts";

const RETURNED_ROWS = 200;
const LEAST_TABLE = 400;

interface Request {
  sql: string;
  params: unknown[];
  dryRun: boolean;
  tables: Tables;
}

const returnsRows = ({ tree, nodes }: Statement) =>
  "SelectStmt" in tree || "ExplainStmt" in tree || nodes.some((node) => "returningClause" in node);

/** The tables whose rows the statements look for, and which a policy could therefore hide. */
function tablesSearched(statements: Statement[]): { table: string }[] {
  const searching = statements.filter(({ nodes }) =>
    nodes.some((node) => ["fromClause", "UpdateStmt", "DeleteStmt", "MergeStmt"].some((key) => key in node)),
  );
  const relations = searching.flatMap(({ nodes }) => referencesOf(nodes)).filter(({ kind }) => kind === "relation");
  const names = new Set(relations.map(({ schema, name }) => qualifiedName({ schemaname: schema, relname: name })));
  return Array.from(names, (table) => ({ table }));
}

/**
 * Runs the statements in as few round trips as their parameters allow. `onFailure` learns which one failed.
 * `looks` are the results of the steps that review each statement of a dry run.
 */
async function runAll(
  session: Session,
  statements: Statement[],
  { params, dryRun, tables }: Request,
  call: Call,
  onFailure: (index: number) => void,
): Promise<{ results: Result[]; looks: Result[][]; note: string }> {
  const { signal, budget } = call;
  const loads = dryRun ? [] : directLoadsOf(statements, tables);
  const temporary = Object.entries(tables).filter(([name]) => !loads.some((load) => load?.name === name));
  await loadTables(session, Object.fromEntries(temporary), call);

  const share = roomIn(roomIn(budget)) / Math.max(statements.filter(returnsRows).length, 1);
  const table = {
    budget: Math.max(Math.floor(share) - LINE_ROOM, LEAST_TABLE),
    maxRows: RETURNED_ROWS,
    resumable: false,
  };
  const around = dryRun ? reviewSteps(statements) : [];
  const batches: Result[][] = [];
  const waiting: Step[] = [];
  for (const [index, statement] of statements.entries()) {
    const load = loads[index];
    if (load) {
      if (waiting.length > 0) batches.push(await session.run(waiting.splice(0), [], signal));
      call.progress(`Loading ${load.table.handle}`);
      const copied = await loadDirectly(session, load, signal).catch((error) => {
        onFailure(index);
        throw error;
      });
      if (copied) {
        batches.push([copied]);
        continue;
      }
      await loadTables(session, { [load.name]: load.table }, call);
    }
    const numbered = (step: Step): Step => ({
      ...step,
      explain(error) {
        onFailure(index);
        return step.explain?.(error) ?? error;
      },
    });
    // A question about this statement may depend on what the earlier ones create.
    const step = await stepOf(statement, params, ["", ""], async (asked) => {
      batches.push(await session.run([...waiting.splice(0), numbered(asked)], [], signal));
      return batches.at(-1)?.pop();
    });
    const quotes = "VariableShowStmt" in statement.tree || referencesOf(statement.nodes).some(mayQuotePasswords);
    const { before = [], after = [] } = around[index] ?? {};
    waiting.push(...before, { ...numbered(step), table, mask: quotes ? maskPasswords : undefined }, ...after);
  }
  // Deferred constraints are checked now, so that a dry run fails wherever the real one would.
  const closing = [
    { sql: "set constraints all immediate", explain: formatError },
    ...rowSecuritySteps(tablesSearched(statements), "write"),
  ];
  const all = [...batches.flat(), ...(await session.run([...waiting, ...closing], [], signal))];
  let read = 0;
  const next = (count = 0) => {
    read += count;
    return all.slice(read - count, read);
  };
  const groups = statements.map((_, index) => ({
    before: next(around[index]?.before.length),
    own: next(1),
    after: next(around[index]?.after.length),
  }));
  return {
    results: groups.flatMap(({ own }) => own),
    looks: groups.map(({ before, after }) => [...before, ...after]),
    note: rowSecurityNote(next(closing.length)[1]),
  };
}

function rolledBack(error: unknown, when = ""): ToolError {
  return new ToolError(`${messageOf(error)}\nRolled back${when}: nothing was changed.`);
}

/** Should this fail, the end of the session rolls back all the same. */
async function rollBack(session: Session, { signal }: Call): Promise<void> {
  await session.run([], ["rollback"], signal).catch(() => {});
}

/** Only the server's own refusal of a COMMIT shows that it did not happen. */
async function commit(session: Session, { signal }: Call): Promise<void> {
  if (signal.aborted) throw rolledBack(signal.reason);
  await session.run([{ sql: "commit", explain: formatError }], [], signal).catch((error) => {
    if (error instanceof SqlError) throw rolledBack(error);
    throw new ToolError(
      `${error instanceof ConnectionLost ? error.message : "The call was stopped."}\nCOMMIT had been sent, so the changes may or may not have been made.`,
      "Look at the data before you run this again.",
    );
  });
}

/** A script between a plain BEGIN and COMMIT asks for just what the call does anyway. */
function withoutOwnTransaction(statements: Statement[]): Statement[] {
  const [first, last] = [statements[0], statements.at(-1)].map((statement) => {
    const { kind, options, chain } =
      statement && "TransactionStmt" in statement.tree ? statement.tree.TransactionStmt : {};
    return options || chain ? undefined : kind;
  });
  const begins = first === "TRANS_STMT_BEGIN" || first === "TRANS_STMT_START";
  return begins && last === "TRANS_STMT_COMMIT" ? statements.slice(1, -1) : statements;
}

function checkIsAlone(statements: Statement[], { dryRun, tables }: Request): void {
  const why = "VACUUM and CONCURRENTLY run outside a transaction";
  if (statements.length > 1 || Object.keys(tables).length > 0) {
    throw new Refusal(`${why}, so each needs a call of its own`);
  }
  if (dryRun)
    throw new Refusal(`${why}, so they have no dry run`, "explain_postgres tries an index without building it.");
}

export async function execute(database: Database, request: Request, call: Call): Promise<string> {
  const { sql, params, dryRun, tables } = request;
  const statements = withoutOwnTransaction((await database.parser()).statements(sql));
  if (statements.length === 0) throw new ToolError("The SQL holds no statement.");
  for (const statement of statements) checkWrite(statement, params, dryRun, database.settings.allowFunction);
  checkParamCount(statements, params);
  checkTablesAreOnlyRead(statements, tables);
  const maintenance = statements.find(isMaintenance);
  if (maintenance) {
    checkIsAlone(statements, request);
    return maintain(database, maintenance, call);
  }

  let failed = -1;
  let cause: unknown;
  const written = database.write(call, async (session) => {
    const onFailure = (index: number) => {
      failed = index;
    };
    const ran = await runAll(session, statements, request, call, onFailure).catch(async (error) => {
      cause = error;
      await rollBack(session, call);
      const isOneOfMany = failed >= 0 && statements.length > 1;
      throw rolledBack(error, isOneOfMany ? ` at statement ${failed + 1} of ${statements.length}` : "");
    });
    await (dryRun ? rollBack : commit)(session, call);
    return ran;
  });
  // The names are looked up once the write has given its session back, since the pool may have no other.
  const { results, looks, note } = await written.catch(async (error) => {
    const statement = statements[failed];
    const names = statement && (await namesFor(cause, statement, database, call, tables));
    throw names ? new ToolError(messageOf(error), names) : error;
  });
  const reviews = dryRun ? await review(database, statements, looks, call) : [];
  const outcome = `${dryRun ? "Dry run: rolled back." : "Committed."}\n${note}`.trimEnd();
  return report(outcome, results, reviews, call.budget - note.length);
}
