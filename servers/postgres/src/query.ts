import type { Call } from "@toolroll/core";
import type { Database } from "./database.ts";
import { maskPasswords } from "./guard/secrets.ts";
import { checkIsRead } from "./guard/statements.ts";
import { suggestNames } from "./schema/suggest.ts";
import { rowLimit } from "./sql/row-limit.ts";
import { checkParamCount, stepOf } from "./sql/step.ts";

export async function query(
  database: Database,
  { sql, params, maxRows }: { sql: string; params: unknown[]; maxRows: number },
  call: Call,
): Promise<string> {
  const statement = (await database.parser()).statement(sql);
  checkIsRead(statement);
  checkParamCount([statement], params);
  const rows = database.guarded(call, statement.nodes, async (read, { hiddenFilters, mayQuotePasswords }) => {
    // A row takes at least one character, and one row past the last tells whether more exist.
    const limit = rowLimit(statement, Math.min(maxRows, call.budget) + 1, hiddenFilters);
    const step = await stepOf(statement, params, limit, async (asked) => (await read([asked]))[0]);
    const mask = mayQuotePasswords || "VariableShowStmt" in statement.tree ? maskPasswords : undefined;
    const [result] = await read([{ ...step, table: { budget: call.budget, maxRows }, abandon: true, mask }]);
    return String(result?.table);
  });
  return rows.catch((error) => suggestNames(error, statement, database, call));
}
