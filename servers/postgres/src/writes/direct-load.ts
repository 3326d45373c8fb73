// `INSERT INTO t SELECT * FROM rows` takes half as long if the saved rows are copied straight into `t`.
import { type SavedTable, streamOf } from "@toolroll/core/scratch";
import type { Node, SelectStmt } from "libpg-query";
import type { Session } from "../connection/session.ts";
import type { Result } from "../connection/step.ts";
import { formatError } from "../sql/errors.ts";
import { qualifiedName, quoteName } from "../sql/names.ts";
import type { Statement } from "../sql/parser.ts";
import type { Tables } from "./load-tables.ts";

/** A statement that only inserts all of the saved table `name` into `target`. */
export interface DirectLoad {
  name: string;
  table: SavedTable;
  target: string;
  /** Empty for all. */
  columns: string[];
}

/**
 * Whether COPY would do just what INSERT does. It passes over rules and identities, and it reads a value's text where
 * INSERT casts the value, which comes to the same only for these pairs of types. It does not check the domain of a
 * column that is left out. A trigger or a constraint's function would miss the temporary table, and the rows that COPY
 * still holds back.
 */
const COPIES_ALIKE = `/* toolroll */
  with given as (select to_regtype(type) as type, place from json_array_elements_text($2) with ordinality t (type, place)),
  named as (select * from json_array_elements_text($3) with ordinality t (name, place)),
  filled as (
    select atttypid::regtype as type, attidentity <> 'a' and attgenerated = '' as is_open,
      coalesce(place, row_number() over (order by attnum)) as place
    from pg_attribute left join named on name = attname
    where attrelid = to_regclass($1) and attnum > 0 and not attisdropped
      and (name is not null or json_array_length($3) = 0)),
  parts as (select to_regclass($1) as id union select relid from pg_partition_tree(to_regclass($1)))
  select bool_and(coalesce(is_open and (given.type = filled.type
      or given.type = any('{int2,int4,int8}'::regtype[]) and filled.type = any('{int2,int4,int8,numeric,float8}'::regtype[])
      or (given.type::text, filled.type::text) in (('numeric', 'double precision'), ('text', 'character varying'))), false))
    and (select relkind in ('r', 'p') and not relhasrules and not relrowsecurity from pg_class where oid = to_regclass($1))
    and not exists (select from pg_attribute join pg_type t on t.oid = atttypid where attrelid = to_regclass($1) and typtype = 'd')
    and not exists (select from parts join pg_trigger on tgrelid = id where not tgisinternal)
    and not exists (select from parts join pg_constraint c on conrelid = id join pg_depend on objid = c.oid
      where classid = 'pg_constraint'::regclass and refclassid in ('pg_proc'::regclass, 'pg_operator'::regclass))
    and json_array_length($3) in (0, count(*))
  from given full join filled using (place)`;

const hasOnly = (node: object, keys: string[]) => Object.keys(node).every((key) => keys.includes(key));

/** The `rows` of `SELECT * FROM rows` or `TABLE rows`. */
function wholeTableOf(select: SelectStmt): string | undefined {
  const { targetList: [output, ...otherOutputs] = [], fromClause: [from, ...joined] = [] } = select;
  const value = output && "ResTarget" in output ? output.ResTarget.val : undefined;
  const isStar = value && "ColumnRef" in value && value.ColumnRef.fields?.every((field) => "A_Star" in field);
  const isPlain = hasOnly(select, ["targetList", "fromClause", "limitOption", "op"]);
  if (!isStar || !isPlain || otherOutputs.length + joined.length > 0) return undefined;
  return from && "RangeVar" in from && !from.RangeVar.schemaname ? from.RangeVar.relname : undefined;
}

function directLoadOf({ tree }: Statement, tables: Tables): DirectLoad | undefined {
  if (!("InsertStmt" in tree) || !hasOnly(tree.InsertStmt, ["relation", "cols", "selectStmt", "override"]))
    return undefined;
  const { relation, cols = [], selectStmt, override } = tree.InsertStmt;
  const name = selectStmt && "SelectStmt" in selectStmt ? wholeTableOf(selectStmt.SelectStmt) : undefined;
  const table = name && Object.hasOwn(tables, name) ? tables[name] : undefined;
  const columns = cols.flatMap((col) => ("ResTarget" in col && !col.ResTarget.indirection && col.ResTarget.name) || []);
  if (!name || !table || !relation || override !== "OVERRIDING_NOT_SET" || columns.length < cols.length)
    return undefined;
  if (relation.catalogname) return undefined;
  return { name, table, target: qualifiedName(relation), columns };
}

const callsCode = (node: Node) =>
  "CallStmt" in node || "DoStmt" in node || ("FuncCall" in node && !node.FuncCall.agg_star);

/** Code may read a saved table that the script never names, and a setting may change how COPY reads its text. */
const mayInterfere = ({ tree, nodes }: Statement) =>
  "VariableSetStmt" in tree || (!("CreateStmt" in tree) && [tree, ...nodes].some(callsCode));

/** For each statement, its load, if nothing else in the script, not even a string, names that saved table. */
export function directLoadsOf(statements: Statement[], tables: Tables): (DirectLoad | undefined)[] {
  if (statements.some(mayInterfere)) return [];
  return statements.map((statement) => {
    const load = directLoadOf(statement, tables);
    const mention = load && new RegExp(`\\b${load.name}\\b`, "i");
    return statements.some((other) => other !== statement && mention?.test(other.sql)) ? undefined : load;
  });
}

/** Undefined, with nothing done, if the statement has to run as it was written. */
export async function loadDirectly(
  session: Session,
  { table, target, columns }: DirectLoad,
  signal: AbortSignal,
): Promise<Result | undefined> {
  const params = [target, JSON.stringify(table.columns.map(({ type }) => type)), JSON.stringify(columns)];
  const [alike] = await session.run([{ sql: COPIES_ALIKE, params, explain: formatError }], [], signal);
  if (alike?.rows[0]?.[0] !== "t") return undefined;
  const sql = `copy ${target} ${columns.length > 0 ? `(${columns.map(quoteName)})` : ""} from stdin (format csv)`;
  const [copied] = await session.run([{ sql, copyFrom: streamOf(table.file), explain: formatError }], [], signal);
  return copied && { ...copied, tag: copied.tag.replace("COPY", "INSERT") };
}
