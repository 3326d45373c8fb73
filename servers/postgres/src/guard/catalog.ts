import type { Result, Step } from "../connection/session.ts";
import { groupBy } from "../group-by.ts";
import { formatError } from "../sql/errors.ts";
import { MISLABELLED, RUNNERS } from "./functions.ts";
import type { Reference } from "./references.ts";

/** A function that users or extensions defined, or a built-in one that needs a look. */
export interface Routine {
  oid: string;
  schema: string;
  name: string;
  /** What a C function is called in its library, whatever SQL calls it. */
  symbol: string;
  language: string;
  volatile: boolean;
  aggregate: boolean;
  fewest: number;
  most: number;
  takesRow: boolean;
  /** Its own search_path, as SQL. */
  path: string | null;
  /** Whom `$user` may mean in a search path while it runs. */
  user: string | null;
  /** For another name of a built-in function, that one's OID. */
  aliasOf: string | null;
}

/** Using `name` runs `target`: a function, or the SQL of a view, a policy or a domain. */
export interface Link {
  kind: Reference["kind"] | "implicit";
  schema: string | null;
  name: string;
  via: "view" | "policy" | "domain" | "operator" | "operator class" | "cast" | "aggregate" | "foreign table";
  target: string;
}

/** The first OID after those of the system's own objects. */
export const USERS = 16384;

const LINKS = `
  select 'relation' kind, relnamespace ns, relname::text as name, 'view' via, c.oid target, r.xmin::text::oid as row
    from pg_rewrite r join pg_class c on c.oid = ev_class where r.oid >= ${USERS} and relkind = 'v' and ev_type = '1'
  union all select 'relation', relnamespace, relname, 'policy', p.oid, p.xmin::text::oid
    from pg_policy p join pg_class c on c.oid = polrelid where polcmd in ('r', '*') and relrowsecurity
  union all select 'relation', relnamespace, relname, 'foreign table', fdwhandler, 0 from (
    with recursive up as (
      select ftrelid rel, fdwhandler from pg_foreign_table
        join pg_foreign_server s on s.oid = ftserver join pg_foreign_data_wrapper w on w.oid = srvfdw
      union select inhparent, fdwhandler from pg_inherits join up on inhrelid = rel)
    table up) f join pg_class c on c.oid = rel
  union all select 'type', typnamespace, typname, 'domain', t.oid, k.oid
    from pg_constraint k join pg_type t on t.oid = contypid where contypid >= ${USERS}
  union all select 'type', typnamespace, typname, 'domain', oid, 0 from pg_type where oid >= ${USERS} and typbasetype >= ${USERS}
  union all select 'operator', oprnamespace, oprname, 'operator', oprcode, oid from pg_operator where oid >= ${USERS}
  union all select case when castcontext = 'e' and typname !~ '^json' then 'type' else 'implicit' end,
      typnamespace, typname, 'cast', castfunc, k.oid
    from pg_cast k join pg_type t on t.oid = casttarget where k.oid >= ${USERS}
  union all select 'implicit', null, amproclefttype::regtype::text, 'operator class', amproc, amprocfamily
    from pg_amproc where oid >= ${USERS}
  union all select 'function', null, aggfnoid::oid::text, 'aggregate', unnest(array[aggtransfn, aggfinalfn, aggcombinefn,
      aggmtransfn, aggminvtransfn, aggmfinalfn]::oid[]), aggfnoid from pg_aggregate where aggfnoid::oid >= ${USERS}`;

/** Extensions often leave the compiled parts of their own types volatile, which would put every query in doubt. */
const EXTENSION_PART = `exists (select from pg_proc where oid = target and prolang = (select oid from pg_language where lanname = 'c'))
  and exists (select from pg_depend where objid = row and deptype = 'e' and classid = case via
    when 'operator' then 'pg_operator'::regclass when 'cast' then 'pg_cast' when 'aggregate' then 'pg_proc'
    when 'operator class' then 'pg_opfamily' end)`;

/** Changes whenever a name could come to run other code. */
const STAMP = `select concat(current_schemas(false),
  (select sum(hashtextextended(concat(l, ns::regnamespace), 0)) from (${LINKS}) l), '/',
  (select sum(hashtextextended(concat(oid, ' ', xmin, pronamespace::regnamespace), 0)) from pg_proc where oid >= ${USERS}))`;

/** While this stays the same nothing has committed, so nothing was redefined. A standby's snapshot tells too little. */
export const MOMENT = `case when pg_is_in_recovery() then random()::text
  else concat(txid_current_snapshot(), pg_postmaster_start_time(), current_schemas(false)) end`;

const LOAD = `/* toolroll */ select json_build_object(
  'stamp', (${STAMP}),
  'path', current_schemas(false) || 'pg_catalog'::name,
  'hasPlpgsql', exists (select from pg_language where lanname = 'plpgsql' and has_language_privilege(oid, 'usage')),
  'links', array(select json_build_object('kind', kind, 'schema', nspname, 'name', name, 'via', via, 'target', target)
    from (${LINKS}) l left join pg_namespace n on n.oid = ns where target <> 0 and not (${EXTENSION_PART})),
  'routines', array(select json_build_object('oid', p.oid, 'schema', nspname, 'name', proname,
      'symbol', case when lanname = 'c' then prosrc else proname end,
      'language', case when p.oid < ${USERS} then 'internal' else lanname end,
      'volatile', provolatile = 'v', 'aggregate', prokind = 'a', 'fewest', pronargs - pronargdefaults,
      'most', case when provariadic <> 0 or prokind = 'p' then 100 else pronargs end,
      'takesRow', exists (select from pg_type t where t.oid = proargtypes[0] and typtype in ('c', 'd', 'p')),
      'path', (select substr(setting, 13) from unnest(proconfig) setting where setting like 'search\\_path=%'),
      'user', case when prosecdef then pg_get_userbyid(proowner) when proconfig is not null then current_user end,
      'aliasOf', case when p.oid >= ${USERS} and lanname = 'internal' and prokind <> 'a' then
        (select min(b.oid) from pg_proc b where b.oid < ${USERS} and b.prosrc = p.prosrc) end)
    from pg_proc p join pg_namespace n on n.oid = pronamespace join pg_language l on l.oid = prolang
    where p.oid >= ${USERS} or provolatile = 'v' or proname ~ $1))`;

const SOURCES = `/* toolroll */ select case via
    when 'function' then pg_get_functiondef(id)
    when 'view' then pg_get_viewdef(id)
    when 'policy' then (select 'select ' || pg_get_expr(polqual, polrelid) from pg_policy where oid = id)
    when 'domain' then (select concat('select null::', format_type(typbasetype, null),
      (select string_agg(', ' || pg_get_expr(conbin, 0), '') from pg_constraint where contypid = id)) from pg_type where oid = id)
  end from json_array_elements_text($1) with ordinality k(key, n), split_part(key, ' ', 1) via,
    lateral (select split_part(key, ' ', 2)::oid id) i order by n`;

/** A DO block plans the stamp's query only if it comes to it, which saves most of a small query's time. */
const VERIFY_LAZILY = `/* toolroll */ do $do$ declare stamp text; begin
  if current_setting('toolroll.moment') = (${MOMENT}) then return; end if;
  execute $stamp$/* toolroll */ ${STAMP}$stamp$ into stamp;
  if stamp <> current_setting('toolroll.stamp') then raise division_by_zero using message = 'toolroll: definitions changed, checking again'; end if;
end $do$`;
const VERIFY = `/* toolroll */ select 1 / ((${STAMP}) = current_setting('toolroll.stamp'))::int`;

export class StaleCatalog extends Error {}

type Run = (step: Step) => Promise<Result | undefined>;

interface Loaded {
  stamp: string;
  path: string[];
  hasPlpgsql: boolean;
  links: Link[];
  routines: Routine[];
}

/** Which names in a database run code, as of one moment. A name that is not here is a plain table or a safe built-in. */
export class Catalog {
  readonly stamp: string;
  private readonly path: string[];
  /** Fails, ahead of the query in the same round trip, if this catalog is out of date. */
  readonly verify: Step;
  /** When it was last verified. */
  moment = "";
  private readonly links: Map<string, Link[]>;
  private readonly byName: Map<string, Routine[]>;
  private readonly byOid: Map<string, Routine>;
  private readonly sources = new Map<string, string>();

  private constructor({ stamp, path, hasPlpgsql, links, routines }: Loaded) {
    this.stamp = stamp;
    this.path = path;
    this.links = groupBy(links, ({ kind, name }) => (kind === "implicit" ? `${kind} ` : `${kind} ${name}`));
    this.byName = groupBy(routines, ({ name }) => name);
    this.byOid = new Map(routines.map((routine) => [routine.oid, routine]));
    this.verify = {
      sql: hasPlpgsql ? VERIFY_LAZILY : VERIFY,
      explain: (error) => (error.code === "22012" ? new StaleCatalog() : formatError(error)),
    };
  }

  static async load(run: Run): Promise<Catalog> {
    const special = [MISLABELLED, ...RUNNERS.map(({ names }) => names)].map(({ source }) => source).join("|");
    return new Catalog(JSON.parse((await run({ sql: LOAD, params: [special] }))?.rows[0]?.[0] ?? ""));
  }

  /** Behind a pooler, a session may hold another client's temporary objects. */
  searches(schema: string): boolean {
    return this.path.includes(schema) || schema.startsWith("pg_temp_");
  }

  linksFrom(kind: Link["kind"], name = ""): Link[] {
    return this.links.get(`${kind} ${name}`) ?? [];
  }

  routinesNamed(name: string): Routine[] {
    return this.byName.get(name) ?? [];
  }

  routine(oid: string): Routine | undefined {
    return this.byOid.get(oid);
  }

  /** The SQL of definitions, by keys such as `view 16502`. Read on first use, because printing a view locks its tables. */
  async sourcesOf(keys: string[], run: Run): Promise<string[]> {
    const missing = keys.filter((key) => !this.sources.has(key));
    const result = missing.length > 0 ? await run({ sql: SOURCES, params: [JSON.stringify(missing)] }) : undefined;
    for (const [index, key] of missing.entries()) this.sources.set(key, result?.rows[index]?.[0] ?? "");
    return keys.map((key) => this.sources.get(key) ?? "");
  }
}
