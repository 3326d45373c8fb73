import type { Probe } from "./probe.ts";

/** What runs out or decays unless somebody tends it. */
export const upkeepProbes: Probe[] = [
  {
    check: "vacuum",
    what: "wraparound risks",
    sql: `
      with ages as (
        select 'Table ' || oid::regclass as subject, format('VACUUM (FREEZE) %s;', oid::regclass) fix,
          age(relfrozenxid) xids, mxid_age(relminmxid) multis from pg_class where relkind in ('r', 'm', 't')
        union all select 'Database ' || datname, format('run VACUUM (FREEZE) in %I.', datname), age(datfrozenxid),
          mxid_age(datminmxid) from pg_database where datname <> current_database())
      select case when greatest(xids, multis) > 1.5e9 then 1 else 2 end severity, greatest(xids, multis) weight,
        format('%s is %s%% of the way to %s wraparound, where the server stops taking writes.', subject,
          round(greatest(xids, multis) / 21474836.47), case when xids >= multis then 'transaction ID' else 'multixact' end) finding,
        'End old transactions and drop stale replication slots, then ' || fix remedy
      from ages where xids > least(1e9, 1.5 * current_setting('autovacuum_freeze_max_age')::int)
        or multis > least(1e9, 1.5 * current_setting('autovacuum_multixact_freeze_max_age')::int)`,
  },
  {
    check: "vacuum",
    what: "tables in need of vacuum",
    sql: `
      select 2 severity, 1e18 weight, 'Autovacuum is off.' finding,
        'ALTER SYSTEM SET autovacuum = on; SELECT pg_reload_conf();' remedy
      where not current_setting('autovacuum')::bool
      union all select case when n_dead_tup > greatest(n_live_tup, 10000) then 2 else 3 end, n_dead_tup,
        format('%s has %s dead rows to %s live. Last vacuum: %s.', relid::regclass, n_dead_tup, n_live_tup,
          coalesce(date_trunc('minute', greatest(last_vacuum, last_autovacuum))::text, 'none recorded')),
        format('VACUUM (ANALYZE) %s;', relid::regclass)
      from pg_stat_user_tables where n_dead_tup > greatest(1000, 0.2 * n_live_tup)
      union all select 3, n_mod_since_analyze,
        format('%s has had %s row changes since it was analyzed, so its plans may be poor.', relid::regclass, n_mod_since_analyze),
        format('ANALYZE %s;', relid::regclass)
      from pg_stat_user_tables where n_mod_since_analyze > greatest(1000, 0.5 * n_live_tup)
        and n_dead_tup <= greatest(1000, 0.2 * n_live_tup)`,
  },
  {
    check: "sequences",
    what: "sequences near their limit",
    sql: `
      with feeds as (
        select objid seq, refobjid rel, refobjsubid num from pg_depend
          where classid = 'pg_class'::regclass and refclassid = 'pg_class'::regclass and deptype = 'i'
        union select refobjid, adrelid, adnum from pg_depend join pg_attrdef d on d.oid = objid
          where classid = 'pg_attrdef'::regclass and refclassid = 'pg_class'::regclass),
      sequences as (
        select seqrelid::regclass seq, seqtypid, readable, col.*,
          case when readable then pg_sequence_last_value(seqrelid) end::numeric as last,
          case when seqincrement > 0 then greatest(seqmin, -col.most) else least(seqmax, col.most) end::numeric origin,
          case when seqincrement > 0 then least(seqmax, col.most) else greatest(seqmin, -col.most - 1) end::numeric as bound
        from pg_sequence join pg_class c on c.oid = seqrelid
          cross join lateral (select has_sequence_privilege(seqrelid, 'select, usage') readable) access
          -- A column can be narrower than the sequence that feeds it.
          left join lateral (
            select attrelid::regclass tab, attname, atttypid, (2::numeric ^ (8 * attlen - 1) - 1)::bigint most
            from feeds join pg_attribute on attrelid = rel and attnum = num
            where feeds.seq = seqrelid and atttypid in ('int2'::regtype, 'int4'::regtype) order by attlen, attinhcount limit 1) col on true
        where not seqcycle and relpersistence <> 't' and not (relpersistence = 'u' and pg_is_in_recovery()))
      select case when used > 0.9 then 1 when used > 0.75 then 2 else 3 end severity, used weight,
        format('Sequence %s is at %s of %s (%s%%)%s.', seq, last, bound, floor(100 * used), ', and feeds ' || tab || '.' || attname) finding,
        concat(case when abs(bound) >= most then format('ALTER TABLE %s ALTER %I TYPE bigint; (rewrites the table; widen what references it too) ', tab, attname) end,
          format('ALTER SEQUENCE %s AS bigint NO MINVALUE NO MAXVALUE;', seq)) remedy
      from sequences, lateral (select (last - origin) / nullif(bound - origin, 0) used) u where used > 0.5
      union all select 3, 0, format('This role may not read %s of the sequences, so they were not checked.', count(*)),
        'GRANT SELECT ON ALL SEQUENCES IN SCHEMA … TO ' || quote_ident(current_user) || ';'
      from sequences where not readable having count(*) > 0`,
  },
];
