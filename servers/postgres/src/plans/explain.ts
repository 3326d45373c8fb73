import { type Call, formatBytes, formatCount, head, plural, roomIn, ToolError } from "@toolroll/core";
import type { Database } from "../database/database.ts";
import { checkIsRead } from "../guard/statements.ts";
import { suggestNames } from "../schema/suggest.ts";
import { checkParamCount } from "../sql/step.ts";
import { condensed } from "./condense.ts";
import { plannable } from "./normalized.ts";
import { checkQuery, extensionsOf, isGeneric, planOf, type Query } from "./planner.ts";
import { EXPRESSION_LIMIT, Trial, type TrialIndex, trialIndex } from "./trial.ts";

interface Request {
  sql: string;
  params: unknown[];
  analyze: boolean;
  indexes: string[];
}

const GENERIC_NOTE = "[generic plan, for any values; send params for the plan of particular ones]\n";

/** Keeps the top of a plan, and its times, which come last. */
function fit(plan: string, budget: number): string {
  if (plan.length <= budget) return plan;
  const times = plan.match(/^(Planning|Execution) Time.*/gm) ?? [];
  const kept = head(plan, roomIn(budget));
  const notice = `[first ${formatCount(kept.length)} characters of the plan; explain a part of the query, or raise --max-output]`;
  return [kept, ...times, notice].join("\n");
}

function verdict(before: number, after: number): string {
  const change = after < before ? `${Number((before / Math.max(after, 0.01)).toPrecision(3))}x lower` : "no gain";
  return `Estimated cost: ${before} now, ${Number(after.toFixed(2))} with the indexes (${change}).`;
}

function expressionNote({ isOnExpression, sample }: TrialIndex, used: boolean): string {
  if (!isOnExpression) return "";
  if (!used) return ` (${EXPRESSION_LIMIT}: try that table's condition alone)`;
  if (!sample) return " (the expression has no statistics, so the real gain may be far from this)";
  return ` (a sample has about ${plural(Math.round(sample.rowsPerValue), "row")} for each ${sample.expression})`;
}

async function tryIndexes(database: Database, query: Query, texts: string[], call: Call) {
  const schema = (await extensionsOf(database, call)).get("hypopg");
  if (!schema) {
    throw new ToolError(
      "Trying indexes needs the hypopg extension, which this database does not have.",
      "Its owner can install the package and run CREATE EXTENSION hypopg. Without indexes, the plan is still shown.",
    );
  }
  const indexes: TrialIndex[] = [];
  for (const text of texts) indexes.push(await trialIndex(database, text, call));
  const trial = new Trial(database, schema, call);
  const [before, after] = [await trial.run(query, []), await trial.run(query, indexes)];
  const lines = indexes.map((index, at) => {
    const { oid, bytes = 0, used = false } = after.indexes[at] ?? {};
    return `${used ? `Used, as <${oid}>` : "Not used"}, about ${formatBytes(bytes)}: ${index.sql}${expressionNote(index, used)}`;
  });
  return { summary: [verdict(before.cost, after.cost), ...lines].join("\n"), plan: after.plan };
}

async function present(database: Database, query: Query, { analyze, indexes }: Request, call: Call): Promise<string> {
  async function plan(): Promise<string> {
    const { text } = await planOf(database, query, { options: analyze ? "(analyze, buffers) " : "" }, call);
    // Whoever writes EXPLAIN has chosen what to see.
    return "ExplainStmt" in query.statement.tree ? text : condensed(text);
  }
  if (indexes.length === 0) return fit(await plan(), call.budget);
  const tried = await tryIndexes(database, query, indexes, call);
  const room = roomIn(call.budget, tried.summary) / (analyze ? 2 : 1);
  const now = analyze ? `\n\nPlan now:\n${fit(await plan(), room)}` : "";
  return `${tried.summary}${now}\n\nPlan with the indexes:\n${fit(condensed(tried.plan), room)}`;
}

export async function explain(database: Database, request: Request, call: Call): Promise<string> {
  const { sql, params, analyze, indexes } = request;
  const parser = await database.parser();
  const statement = parser.statement(params.length === 0 ? plannable(parser, sql) : sql);
  const query = { statement, params };
  if ("VariableShowStmt" in statement.tree) throw new ToolError("SHOW has no plan.", "query_postgres runs it.");
  if ("ExplainStmt" in statement.tree && (analyze || indexes.length > 0 || isGeneric(query))) {
    throw new ToolError("With analyze, indexes or a $1 that has no value, send the query itself, without EXPLAIN.");
  }
  checkQuery(query);
  if (analyze) {
    checkIsRead(statement);
    checkParamCount([statement], params);
  }
  const note = isGeneric(query) ? GENERIC_NOTE : "";
  const text = present(database, query, request, { ...call, budget: call.budget - note.length });
  return note + (await text.catch((error) => suggestNames(error, statement, database, call)));
}
