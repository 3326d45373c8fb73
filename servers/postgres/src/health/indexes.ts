import type { Probe } from "./probe.ts";

/** Sizes come from the planner's page counts, because measuring a relation waits for its lock. */
const INDEXES = `
  with recursive tree as (
    select indexrelid root, indexrelid part from pg_index where indexrelid >= 16384
    union all select root, inhrelid from tree join pg_inherits on inhparent = part),
  totals as (
    select root, sum(relpages) * current_setting('block_size')::int bytes, sum(pg_stat_get_numscans(part)) scans
    from tree join pg_class on oid = part group by root),
  indexes as materialized (
    select i.*, bytes, scans, relam, relkind, relispartition, indexrelid::regclass as name, indrelid::regclass tab,
      (indkey::int2[])[0:indnkeyatts - 1] keys,
      array(select concat_ws(' ', indkey[k], indclass[k], indcollation[k], indoption[k])
        from generate_series(0, indnkeyatts - 1) k) shape,
      regexp_replace(concat(indexprs, '/', indpred), ':location -?\\d+', '', 'g') expressions,
      indisreplident or indisclustered or exists (select from pg_constraint where conindid = indexrelid) needed,
      format('DROP INDEX %s%s;', case when relkind = 'i' then 'CONCURRENTLY ' end, indexrelid::regclass) dropping
    from pg_index i join totals on root = indexrelid join pg_class c on c.oid = indexrelid
    where relpersistence <> 't' and relnamespace <> 'pg_toast'::regnamespace),
  covered as (
    select a.indexrelid spare, b.indexrelid kept, a.shape = b.shape same
    from indexes a join indexes b on a.indrelid = b.indrelid and a.indexrelid <> b.indexrelid and a.relam = b.relam
      and a.expressions = b.expressions and a.indkey::int2[] <@ b.indkey::int2[]
    where a.indisvalid and b.indisvalid and not a.needed and not a.relispartition and case
      when a.shape <> b.shape then not a.indisunique and a.shape = b.shape[1:a.indnkeyatts]
        and a.relam = (select oid from pg_am where amname = 'btree')
      -- Only this way does either index enforce all that the other does.
      when a.indisunique and (not b.indisunique or not b.indimmediate
        or to_jsonb(a) -> 'indnullsnotdistinct' <> to_jsonb(b) -> 'indnullsnotdistinct') then false
      else (b.indisunique, b.needed or b.relispartition, b.indnatts, a.indexrelid)
        > (a.indisunique, false, a.indnatts, b.indexrelid) end)`;

/** Whether an index finds the rows of the foreign key `k`. A partial one does if it only leaves out NULLs. */
const serves = (k: string) => `indrelid = ${k}.conrelid and indisvalid
  and (indpred is null or indpred::text ~ format('^.NULLTEST :arg .VAR :varno 1 :varattno %s [^{]*:nulltesttype 1 ', indkey[0]))
  and ((indkey::int2[])[0:least(cardinality(${k}.conkey), indnkeyatts) - 1] @> ${k}.conkey
    or indisunique and (indkey::int2[])[0:indnkeyatts - 1] <@ ${k}.conkey)`;

export const indexProbes: Probe[] = [
  {
    check: "indexes",
    what: "invalid indexes",
    sql: `${INDEXES}
      select 2 severity, bytes weight, format('Index %s on %s is invalid, so no query can use it.', name, tab) finding,
        case when relkind = 'I' then 'Create its index on each partition, then ALTER INDEX … ATTACH PARTITION.'
          else format('Mend what failed its build and REINDEX INDEX CONCURRENTLY %s; or %s', name, dropping) end remedy
      from indexes where not indisvalid and not exists (select from pg_stat_progress_create_index where index_relid = indexrelid)`,
  },
  {
    check: "indexes",
    what: "duplicate indexes",
    sql: `${INDEXES}
      select distinct on (spare) case when same then 2 else 3 end severity, bytes weight,
        format('Index %s on %s (%s) %s %s.', name, tab, pg_size_pretty(bytes),
          case when same then 'duplicates' else 'is covered by' end, kept::regclass) finding, dropping remedy
      from covered join indexes on indexrelid = spare order by spare, kept in (select spare from covered), same desc`,
  },
  {
    check: "indexes",
    what: "unused indexes",
    sql: `${INDEXES}
      select case when bytes > 1e8 then 2 else 3 end severity, bytes weight,
        format('Index %s on %s (%s) has not been used since %s.', name, tab, pg_size_pretty(bytes),
          coalesce(pg_stat_get_db_stat_reset_time((select oid from pg_database where datname = current_database()))::date::text,
            'statistics began')) finding,
        'Unless a replica or a rare job needs it: ' || dropping remedy
      from indexes where scans = 0 and indisvalid and not (indisunique or needed or relispartition)
        and indexrelid not in (select spare from covered union select kept from covered)
        and not exists (select from pg_constraint k where contype = 'f' and ${serves("k")})`,
  },
  {
    check: "foreign_keys",
    what: "unindexed foreign keys",
    sql: `
      with bare as (
        select * from pg_constraint k where contype = 'f' and not exists (select from pg_index where ${serves("k")}))
      select case when rows > 10000 then 2 else 3 end severity, rows weight,
        format('Foreign key %s(%s) has no index, so each delete from %s scans %s.', conrelid::regclass, columns,
          confrelid::regclass, case when rows > 0 then format('~%s rows', rows::bigint) else 'the table' end) finding,
        format('CREATE INDEX %sON %s (%s);', case when relkind = 'r' then 'CONCURRENTLY ' end, conrelid::regclass, columns) remedy
      from bare k join pg_class c on c.oid = conrelid,
        lateral (select string_agg(quote_ident(attname), ', ' order by array_position(conkey, attnum)) as columns
          from pg_attribute where attrelid = conrelid and attnum = any(conkey)) names,
        lateral (select greatest(c.reltuples, sum(greatest(p.reltuples, 0))) as rows
          from pg_inherits join pg_class p on p.oid = inhrelid where inhparent = c.oid and c.relkind = 'p') size
      where conparentid = 0
        and (relkind = 'r' or exists (select from bare part where part.conparentid = k.oid and part.conrelid <> k.conrelid))`,
  },
];
