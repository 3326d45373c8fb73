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
  async run({ sql = "", params, analyze, indexes, suggest }, { runner, ...call }: OnDatabase) {
    const wantsPlan = !suggest || analyze || indexes.length > 0;
    if (wantsPlan && !sql)
      throw new ToolError("Send sql, or suggest=true alone to find indexes for the heaviest statements.");
    const share = { ...call, budget: wantsPlan && suggest ? Math.floor(call.budget / 2) - 1 : call.budget };
    const plan = wantsPlan && (await runner.run("explain", { sql, params, analyze, indexes }, share));
    const suggestions = suggest && (await runner.run("suggest", { sql, params }, share));
    return [plan, suggestions].filter(Boolean).join("\n\n");
  },
});
