import type { Node } from "libpg-query";
import { literalOf, type Statement } from "../sql/parser.ts";
import { FILE_ACCESS, IRREVERSIBLE } from "./functions.ts";
import { referencesOf } from "./references.ts";
import { Refusal, trustHint } from "./refusal.ts";
import { checkSecrets } from "./secrets.ts";

const changesRole = (name = "") => /^(role|session_authorization)$/i.test(name);
const ROLE = "only the operator chooses the role, with --role";
const SESSION = "would outlast the call, and behind a pooler reach other clients";

/** Statements that cannot be part of the one transaction, and why. */
const UNFIT: { test(tree: Node): boolean; reason: string; hint?: string }[] = [
  {
    test: (tree) => "TransactionStmt" in tree,
    reason: "the call is already one transaction",
    hint: "Leave out BEGIN, COMMIT, ROLLBACK and SAVEPOINT. To roll back, use dry_run.",
  },
  {
    test: (tree) => "CopyStmt" in tree,
    reason: "COPY needs a file, a program or a stream",
    hint: "Use INSERT or SELECT.",
  },
  {
    test: (tree) => "VariableSetStmt" in tree && changesRole(tree.VariableSetStmt.name),
    reason: ROLE,
  },
  {
    test: (tree) =>
      "VariableSetStmt" in tree && !tree.VariableSetStmt.is_local && tree.VariableSetStmt.name !== "TRANSACTION",
    reason: `SET ${SESSION}`,
    hint: "Use SET LOCAL.",
  },
  {
    test: (tree) => ["PrepareStmt", "ListenStmt", "LoadStmt", "DeclareCursorStmt"].some((kind) => kind in tree),
    reason: `PREPARE, LISTEN, LOAD and DECLARE ${SESSION}`,
  },
];

/** Catches slips in what a write names directly. It is no boundary: whoever may write may define a function. */
export function checkWrite({ tree, nodes }: Statement, params: unknown[], dryRun: boolean, trusted: string[]): void {
  const unfit = UNFIT.find(({ test }) => test(tree));
  if (unfit) throw new Refusal(unfit.reason, unfit.hint);
  checkSecrets(nodes, params);
  const calls = referencesOf(nodes).filter(({ kind, onRow }) => kind === "function" && !onRow);
  for (const { name, args } of calls.filter(({ name }) => !trusted.some((each) => each.split(".").at(-1) === name))) {
    if (name === "set_config" && changesRole(literalOf(args?.[0]) ?? "role")) throw new Refusal(ROLE);
    if (FILE_ACCESS.test(name)) throw new Refusal(`${name}() reaches the server's files`, trustHint(name));
    if (dryRun && IRREVERSIBLE.test(name))
      throw new Refusal(`a rollback does not undo ${name}(), so it has no dry run`);
  }
}
