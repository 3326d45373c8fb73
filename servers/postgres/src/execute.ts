import { type Call, messageOf, NOTICE_ROOM, plural, ToolError } from "@toolroll/core";
import { ConnectionLost, type Result, type Session } from "./connection/session.ts";
import type { Database } from "./database.ts";
import { referencesOf } from "./guard/references.ts";
import { maskPasswords, mayQuotePasswords } from "./guard/secrets.ts";
import { checkWrite } from "./guard/writes.ts";
import { formatError, SqlError } from "./sql/errors.ts";
import { checkParamCount, stepOf } from "./sql/step.ts";

const RETURNED_ROWS = 200;

/** `UPDATE 3 rows`. The 0 in `INSERT 0 3` is a relic. */
const countOf = (tag: string) => tag.replace(/(?: 0)? (\d+)$/, (_, count) => ` ${plural(Number(count), "row")}`);

/** The outcome comes first, and details give way to counts, so that neither is ever cut for the other. */
function report(outcome: string, results: Result[], budget: number): string {
  const counts = results.map(({ tag }) => countOf(tag));
  let room = budget - NOTICE_ROOM - counts.join("\n").length;
  const blocks = results.map(({ table, notices }, index) => {
    const details = [...notices, ...(table ? [String(table)] : [])].map((text) => `\n${text}`).join("");
    if (details.length > room && details) return `${counts[index]} [no room for its output]`;
    room -= details.length;
    return counts[index] + details;
  });
  return [outcome, ...blocks].join("\n");
}

function rolledBack(error: unknown, when = ""): ToolError {
  return new ToolError(`${messageOf(error)}\nRolled back${when}: nothing was changed.`);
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

export async function execute(
  database: Database,
  { sql, params, dryRun }: { sql: string; params: unknown[]; dryRun: boolean },
  call: Call,
): Promise<string> {
  const statements = (await database.parser()).statements(sql);
  if (statements.length === 0) throw new ToolError("The SQL holds no statement.");
  for (const statement of statements) checkWrite(statement, dryRun, database.settings.allowFunction);
  checkParamCount(statements, params);

  return database.write(call, async (session) => {
    const results: Result[] = [];
    let budget = call.budget - 2 * NOTICE_ROOM;
    try {
      for (const statement of statements) {
        const step = await stepOf(
          statement,
          params,
          ["", ""],
          async (asked) => (await session.run([asked], [], call.signal))[0],
        );
        const quotes = "VariableShowStmt" in statement.tree || referencesOf(statement.nodes).some(mayQuotePasswords);
        const table = { budget: Math.max(budget, 2 * NOTICE_ROOM), maxRows: RETURNED_ROWS, resumable: false };
        results.push(
          ...(await session.run([{ ...step, table, mask: quotes ? maskPasswords : undefined }], [], call.signal)),
        );
        budget -= String(results.at(-1)?.table ?? "").length;
      }
      // Deferred constraints are checked now, so that a dry run fails wherever the real one would.
      const ending = [{ sql: "set constraints all immediate", explain: formatError }];
      await session.run(ending, dryRun ? ["rollback"] : [], call.signal);
    } catch (error) {
      await session.run([], ["rollback"], call.signal).catch(() => {});
      const failed = statements.length > 1 && results.length < statements.length;
      throw rolledBack(error, failed ? ` at statement ${results.length + 1} of ${statements.length}` : "");
    }
    if (!dryRun) await commit(session, call);
    return report(dryRun ? "Dry run: rolled back." : "Committed.", results, call.budget);
  });
}
