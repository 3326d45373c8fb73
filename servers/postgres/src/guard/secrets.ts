import type { Node, RangeVar, SelectStmt } from "libpg-query";
import { constantOf, literalOf, wordsOf } from "../sql/parser.ts";
import { isRangeVar, type Reference } from "./references.ts";
import { Refusal } from "./refusal.ts";

interface Secret {
  holds: string;
  /** The columns to keep back, and a pattern that all the others fit. Without them, the whole relation is kept back. */
  columns?: { secret: RegExp; open: RegExp };
  hint?: string;
}

/** Each costs a pass over the whole tree. */
const MAX_MENTIONS = 30;

const HASHES = { holds: "password hashes", hint: "Name the other columns, or read pg_roles." };
const PASSWORDS = { holds: "passwords for other servers", hint: "Name the other columns." };
const SAMPLES = "samples of every column, password hashes among them";
const FILE = { holds: "the contents of the server's files", hint: "pg_settings shows the settings in force." };
const MAPPINGS = {
  ...PASSWORDS,
  columns: { secret: /^umoptions$/, open: /^(oid|um\w+|srv\w+|usename|authorization_identifier|foreign_server_\w+)$/ },
};

const SECRETS = new Map<string, Secret>(
  Object.entries({
    pg_authid: { ...HASHES, columns: { secret: /^rolpassword$/, open: /^(oid|rol[a-z]+)$/ } },
    pg_shadow: { ...HASHES, columns: { secret: /^passwd$/, open: /^(use[a-z]+|valuntil)$/ } },
    pg_user_mapping: MAPPINGS,
    pg_user_mappings: MAPPINGS,
    _pg_user_mappings: MAPPINGS,
    user_mapping_options: {
      ...PASSWORDS,
      columns: { secret: /^option_value$/, open: /^(authorization_identifier|foreign_server_\w+|option_name)$/ },
    },
    pg_subscription: { ...PASSWORDS, columns: { secret: /^subconninfo$/, open: /^(oid|sub[a-z]+)$/ } },
    pg_statistic: { holds: SAMPLES, hint: "Read pg_stats.", columns: { secret: /^stavalues/, open: /^sta[a-z]+\d?$/ } },
    pg_stats: {
      holds: SAMPLES,
      hint: "Select from pg_stats alone, WHERE tablename = 'name' or schemaname = 'name'; or leave out the sampled values.",
      columns: {
        secret: /^(most_common_(vals|elems)|histogram_bounds)$/,
        open: /^((schema|table|att)name|inherited|null_frac|avg_width|n_distinct|correlation|\w+_(freqs|histogram|frac))$/,
      },
    },
    pg_hba_file_rules: FILE,
    pg_ident_file_mappings: FILE,
    pg_file_settings: FILE,
  }),
);

function secretOf(name = "", schema?: string): Secret | undefined {
  if (/^pg_toast_\d+$/.test(name)) return { holds: "the long values of a table that may hold passwords" };
  return !schema || schema === "pg_catalog" || schema === "information_schema" ? SECRETS.get(name) : undefined;
}

const refusal = (name: string | undefined, { holds, hint }: Secret) => new Refusal(`${name} holds ${holds}`, hint);

/** The relations of a FROM list whose columns keep their names, and are compared only where they are named. */
function plainlyIn(from: (Node | undefined)[]): RangeVar[] {
  return from.flatMap((item) => {
    if (item && "RangeVar" in item) return item.RangeVar.alias?.colnames ? [] : item.RangeVar;
    const join = item && "JoinExpr" in item ? item.JoinExpr : undefined;
    return join && !join.alias && !join.isNatural ? plainlyIn([join.larg, join.rarg]) : [];
  });
}

const columnOf = (node: Node | undefined) => (node && "ColumnRef" in node ? wordsOf(node.ColumnRef.fields) : []);

/** Whether a condition keeps only the statistics of users' tables. pg_stats is a security barrier, so it runs first. */
function excludesCatalogs(condition: Node | undefined, alias: string, params: unknown[]): boolean {
  if (condition && "BoolExpr" in condition) {
    const { boolop, args = [] } = condition.BoolExpr;
    return boolop === "AND_EXPR" && args.some((arg) => excludesCatalogs(arg, alias, params));
  }
  if (!condition || !("A_Expr" in condition)) return false;
  const { kind, name, lexpr, rexpr } = condition.A_Expr;
  const column = columnOf(lexpr);
  const values = rexpr && "List" in rexpr ? (rexpr.List.items ?? []) : [rexpr];
  return (
    (kind === "AEXPR_OP" || kind === "AEXPR_IN") &&
    wordsOf(name).join() === "=" &&
    /^(table|schema)name$/.test(column.at(-1) ?? "") &&
    (column.at(-2) ?? alias) === alias &&
    values
      .map((value) => constantOf(value, params))
      .every((text) => typeof text === "string" && !text.startsWith("pg_"))
  );
}

function staysClear(
  relation: RangeVar,
  { columns }: Secret,
  select: SelectStmt,
  nodes: Node[],
  params: unknown[],
): boolean {
  const alias = relation.alias?.aliasname ?? relation.relname ?? "";
  const [first, ...others] = select.fromClause ?? [];
  const alone = first && "RangeVar" in first && others.length === 0;
  if (relation.relname === "pg_stats" && alone && excludesCatalogs(select.whereClause, alias, params)) return true;
  const star = select.targetList?.some((item) => "ResTarget" in item && columnOf(item.ResTarget.val).join() === "*");
  if (!columns || star) return false;
  return nodes.every((node) => {
    if ("String" in node) return !columns.secret.test(node.String.sval ?? "");
    // The alias alone is the whole row, and so is `alias.*` or `alias.to_json`.
    const words = columnOf(node);
    return (
      !words.includes(alias) ||
      (words.at(-2) === alias && (words.at(-1) === "tableoid" || columns.open.test(words.at(-1) ?? "")))
    );
  });
}

/** Refuses a tree that could read a secret column of a system catalog. */
export function checkSecrets(nodes: Node[], params: unknown[] = []): void {
  const relations: object[] = nodes;
  let mentions = 0;
  for (const relation of relations.filter(isRangeVar)) {
    const secret = secretOf(relation.relname, relation.schemaname);
    if (!secret) continue;
    if (++mentions > MAX_MENTIONS)
      throw new Refusal(`the SQL names catalogs that hold secrets over ${MAX_MENTIONS} times`);
    // The arms of a UNION are selects without the usual wrapper.
    const select = nodes
      .flatMap((node): SelectStmt[] => ("SelectStmt" in node ? armsOf(node.SelectStmt) : []))
      .find(({ fromClause = [] }) => plainlyIn(fromClause).includes(relation));
    if (!select || !staysClear(relation, secret, select, nodes, params)) throw refusal(relation.relname, secret);
  }
}

function armsOf(select: SelectStmt): SelectStmt[] {
  const arms = [select];
  for (const { larg, rarg } of arms) if (larg && rarg) arms.push(larg, rarg);
  return arms;
}

/** For code without a tree, where the columns that it reads are unknown. */
export function checkSecretNames(references: Reference[]): void {
  for (const { kind, name, schema } of references) {
    const secret = kind === "relation" && secretOf(name, schema);
    if (secret) throw refusal(name, { holds: secret.holds });
  }
}

const QUOTING =
  /^pg_(settings|show_all_settings|stat_(activity|statements|get_(backend_)?activity)|db_role_setting|foreign_server)$|^foreign_server_options$/;

/** Settings and other sessions' SQL are ordinary reads, yet can quote a password. */
export function mayQuotePasswords({ kind, name, args }: Reference): boolean {
  if (kind !== "function" || name !== "current_setting") return QUOTING.test(name);
  return args !== undefined && /conninfo|_command/i.test(literalOf(args[0]) ?? "conninfo");
}

/** As SQL writes one, as a connection string does (perhaps within a string of SQL), and in a URL. */
export function maskPasswords(text: string): string {
  return text
    .replace(/(password\s+)(?:E'(?:''|\\.|[^'])*'?|'(?:''|[^'])*'?|(\$\w*\$).*?(?:\2|$))/gis, "$1'***'")
    .replace(/(password\s*=\s*)(?!\s|\$\d+\b)(?:''.*?''|'(?:\\.|[^'\\])*'?|(?:\\.|\S)+)/gis, "$1***")
    .replace(/(:\/\/[^\s:/@]*:)[^\s/]+@/g, "$1***@");
}
