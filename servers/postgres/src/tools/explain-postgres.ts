import { defineTool, ToolError, z } from "@toolroll/core";
import type { OnDatabase } from "./on-database.ts";
import { sqlArguments } from "./sql-arguments.ts";

export const explainPostgres = defineTool({
  name: "explain_postgres",
  description: "Show a statement's PostgreSQL plan, and what new indexes would gain without building them.",
  effect: "read",
  input: {
    ...sqlArguments,
    sql: sqlArguments.sql.optional(),
    analyze: z.boolean().default(false).describe("Run it, for real times"),
    indexes: z.array(z.string()).max(20).default([]).describe("To try, such as orders(user_id)"),
    suggest: z.boolean().default(false).describe("Propose indexes; with no sql, for the heaviest statements"),
  },
  async run({ sql = "", params, analyze, indexes, suggest }, { runner, database, ...call }: OnDatabase) {
    const wantsPlan = !suggest || analyze || indexes.length > 0;
    if (wantsPlan && !sql)
      throw new ToolError("Send sql, or suggest=true alone to find indexes for the heaviest statements.");
    // A plan does not show the rows that a delete must look for in other tables, which is often most of its time.
    const wantsKeys = suggest && /^\s*delete\b/i.test(sql);
    const parts = [wantsPlan, suggest, wantsKeys].filter(Boolean).length;
    const share = { ...call, budget: Math.floor(call.budget / parts) - 2 };
    const plan = wantsPlan && (await runner.run("explain", { sql, params, analyze, indexes }, share));
    const suggestions = suggest && (await runner.run("suggest", { sql, params }, share));
    const keys = wantsKeys && (await import("../health/report.ts")).checkHealth(database, "foreign_keys", share);
    return [plan, suggestions, await keys].filter(Boolean).join("\n\n");
  },
});
