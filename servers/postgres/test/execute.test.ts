import { existsSync } from "node:fs";
import { beforeEach, describe, expect, test } from "vitest";
import { clusterForFile, otherSession, serverOn } from "./database.ts";

const cluster = await clusterForFile();
const server = await serverOn(cluster.url, ["--allow-write"]);
const execute = (sql, more = {}) => server.text("execute_postgres", { sql, ...more });
const failure = (sql, more = {}) => server.error("execute_postgres", { sql, ...more });
const withoutTimes = (text) => text.replace(/, <?[\d.]+ m?s$/gm, ", TIME");
const withoutReview = (text) => withoutTimes(text).replace(/, TIME|\n {2}.*/g, "");
const ids = () => cluster.sql("select string_agg(id::text, ',' order by id) from t");

beforeEach(() => {
  cluster.sql(
    "drop table if exists t, u; create table t (id int unique deferrable initially deferred); insert into t values (1), (2)",
  );
});

test("it exists only with --allow-write", async () => {
  const reader = await serverOn(cluster.url);
  await expect(reader.call("execute_postgres", { sql: "delete from t" })).rejects.toThrow("--allow-write");
  expect(await server.refusal("delete from t")).toMatch(/^Refused/);
  expect(ids()).toBe("1,2");
});

test("statements share one transaction and its params, and each reports its count", async () => {
  const sql = `insert into t values ($1), (4) returning id; delete from t where id = any($2);
    create table u (id int); insert into u select id from t; do $$ begin raise notice 'done'; end $$`;
  const counts = "INSERT 2 rows\nid\n3\n4\nDELETE 1 row\nCREATE TABLE\nINSERT 3 rows\nDO\nNOTICE: done";
  expect(withoutReview(await execute(sql, { params: [3, [1]], dry_run: true }))).toBe(
    `Dry run: rolled back.\n${counts}`,
  );
  expect(ids()).toBe("1,2");
  expect(await execute(sql, { params: [3, [1]] })).toBe(`Committed.\n${counts}`);
  expect(ids()).toBe("2,3,4");
});

test("a long script is summed up, and a list fits a table that the script itself creates", async () => {
  const inserts = Array.from({ length: 3000 }, (_, index) => `insert into t values (${index + 3});`).join("\n");
  expect(
    await execute(
      `${inserts} create domain doc as jsonb; create table u (doc doc); insert into u values ($1) returning *`,
      { params: [[]] },
    ),
  ).toBe("Committed.\nINSERT 1 row (3,000 times)\nCREATE DOMAIN\nCREATE TABLE\nINSERT 1 row\ndoc\n[]");
});

test("a script's own BEGIN and COMMIT stand for the call's", async () => {
  const sql = "begin; delete from t where id = 1; commit;";
  expect(withoutReview(await execute(sql, { dry_run: true }))).toBe("Dry run: rolled back.\nDELETE 1 row");
  expect(await failure(sql.replace("commit", "rollback"))).toMatch(/^Refused/);
  expect(ids()).toBe("1,2");
  await execute(sql);
  expect(ids()).toBe("2");
});

test("a function's own parameters are not the call's", async () => {
  await execute("create function f(int) returns int begin atomic select $1 + 1; end; insert into t values (f(2))");
  expect(ids()).toBe("1,2,3");
});

test("any error rolls everything back", async () => {
  expect(await failure("delete from t where 'é' <> '';\ninsert into t (nope) values (1)")).toMatchInlineSnapshot(`
    "ERROR 42703: column "nope" of relation "t" does not exist
    Position 47, line 2: insert into t (▶nope) values (1)
    Rolled back at statement 2 of 2: nothing was changed.
    t has id integer"
  `);
  for (const dry_run of [true, false])
    expect(await failure("insert into t values (1)", { dry_run })).toMatch(/23505.*Rolled back/s);
  expect(await failure("do $$ begin delete from t; commit; end $$", { dry_run: true })).toContain("2D000");
  expect(await failure("create database other")).toContain("another client");
  expect(ids()).toBe("1,2");
});

test("a write goes on past the rows that are shown, and does not invite a repeat", async () => {
  const text = await execute("insert into t select generate_series(3, 5000) returning id");
  expect(text).toMatch(/^Committed.\nINSERT 4,998 rows\n.*\[first 200 rows; the rest are not shown\]$/s);
  expect(cluster.sql("select count(*) from t")).toBe("5000");
});

test("what would escape the transaction is refused before anything runs", async () => {
  const file = `${cluster.folder}/out`;
  const { pid } = await otherSession(cluster, "select 1");
  for (const sql of [
    "commit",
    "end; begin",
    "prepare transaction 'x'",
    `copy t to '${file}'`,
    `select lo_export(lo_from_bytea(0, 'x'), '${file}')`,
    "select pg_read_file('PG_VERSION')",
    "select * from pg_authid",
    "set search_path = x",
    "set session characteristics as transaction read only",
    `select pg_terminate_backend(${pid}, 5000)`,
  ]) {
    expect(await failure(`delete from t; ${sql}`, { dry_run: true })).toMatch(/^Refused/);
  }
  expect([ids(), existsSync(file)]).toEqual(["1,2", false]);
  expect(await execute(`select pg_terminate_backend(${pid}, 5000)`)).toMatch(/\nt$/);
});

test("a deadline or a lock rolls back", async () => {
  const hasty = await serverOn(cluster.url, ["--allow-write", "--timeout", "3"]);
  expect(await hasty.error("execute_postgres", { sql: "delete from t; select pg_sleep(600)" })).toContain("--timeout");
  await expect.poll(() => cluster.sql("select count(*) from pg_locks where relation = 't'::regclass")).toBe("0");
  await otherSession(cluster, "begin; select from t where id = 2 for update");
  expect(await failure("delete from t")).toMatch(/55P03.*Rolled back/s);
  expect(ids()).toBe("1,2");
});

test("with the write tool on, a refused write is sent to it", async () => {
  expect(await server.refusal("delete from t")).toMatch(/\nexecute_postgres runs changes.$/);
  expect(await server.error("explain_postgres", { sql: "update t set id = -id", analyze: true })).toMatch(
    /EXPLAIN ANALYZE.*dry_run.$/,
  );
  expect(await execute("explain analyze update t set id = -id", { dry_run: true })).toContain("actual time");
  expect(ids()).toBe("1,2");
});

test("a dry run reviews each statement of a migration", async () => {
  cluster.sql(`create schema m; set search_path = m;
    create table users (id int primary key, name text, fax text);
    insert into users select g, 'u', case when g <= 40 then 'f' end from generate_series(1, 1000) g;
    create table posts (id int, author int references users on delete cascade); insert into posts select id, id from users;
    create table old as table posts; create table log as table posts; analyze users, posts, old, log`);
  const sql = `set local search_path = m; create index on posts (author); delete from users where id > 990;
    alter table users add plan text default 'free'; alter table users alter name set not null;
    alter table posts alter id type bigint; alter table users drop fax; drop table old; truncate log;
    create table fresh (id int); drop table fresh; select pg_sleep(0.05) is null as slept`;
  const review = await execute(sql, { dry_run: true });
  expect(withoutTimes(review)).toMatchInlineSnapshot(`
    "Dry run: rolled back.
    SET, TIME
    CREATE INDEX, TIME
      takes SHARE, which blocks writes, on m.posts
      scans m.posts (~1,000 rows, 41 KB)
    DELETE 10 rows, TIME
      takes ROW EXCLUSIVE, which blocks schema changes, and writes to the same rows, on m.users
      DELETES from m.users (10 rows), m.posts (10 rows)
    ALTER TABLE, TIME
      takes ACCESS EXCLUSIVE, which blocks reads and writes, on m.users
    ALTER TABLE, TIME
      still holds ACCESS EXCLUSIVE, which blocks reads and writes, on m.users
      scans m.users (~1,000 rows, 41 KB)
    ALTER TABLE, TIME
      takes ACCESS EXCLUSIVE, which blocks reads and writes, on m.posts
      rewrites m.posts (~1,000 rows, 41 KB)
      converts m.posts.id from integer to bigint
    ALTER TABLE, TIME
      still holds ACCESS EXCLUSIVE, which blocks reads and writes, on m.users
      DROPS m.users.fax (40 values)
    DROP TABLE, TIME
      takes ACCESS EXCLUSIVE, which blocks reads and writes, on m.old
      DROPS m.old (1,000 rows)
    TRUNCATE TABLE, TIME
      takes ACCESS EXCLUSIVE, which blocks reads and writes, on m.log
      EMPTIES m.log (1,000 rows)
    CREATE TABLE, TIME
    DROP TABLE, TIME
    SELECT 1 row, TIME
    slept
    f"
  `);
  expect(review).not.toMatch(/SELECT 1 row, (<1|[1-4]?\d) ms/);
  expect(cluster.sql("select count(fax), (select count(*) from m.log) from m.users")).toBe("40|1000");
});

describe("VACUUM and CONCURRENTLY", () => {
  const indexes = () =>
    cluster.sql(
      "select indexrelid::regclass, indisvalid from pg_index where indrelid = 't'::regclass and indexrelid::regclass::text <> 't_id_key'",
    );

  test("run alone, and never as a dry run", async () => {
    for (const sql of [
      "vacuum (analyze) t",
      "create index concurrently i on t (id)",
      "reindex (concurrently) table t",
      "drop index concurrently i",
    ]) {
      expect(await failure(sql, { dry_run: true })).toContain("no dry run");
      expect(await failure(`delete from t; ${sql}`)).toContain("a call of its own");
      expect(await execute(sql)).toMatch(/^Done: [A-Z ]+, in /);
    }
    expect([ids(), indexes()]).toEqual(["1,2", ""]);
  });

  test("a build that fails leaves no invalid index", async () => {
    expect(await failure("create unique index concurrently twice on t ((id * 0))")).toMatch(
      /23505.*twice that this left was dropped/s,
    );
    expect(indexes()).toBe("");
  });

  test("a build outlasts its call, and the same statement waits for it", async () => {
    const hasty = await serverOn(cluster.url, ["--allow-write", "--timeout", "2"]);
    const sql = "create index concurrently slow on t (id)";
    const writer = await otherSession(cluster, "begin; insert into t values (3)");
    const send = async () => (await hasty.call("execute_postgres", { sql })).text;
    await expect.poll(send).toMatch(new RegExp(`^Still running .*waiting for pid ${writer.pid}`));
    writer.end();
    await expect.poll(send).toMatch(/^Done: CREATE INDEX.*earlier call/s);
    expect(indexes()).toBe("slow|t");
  });

  test("a build reports progress, and outlasts its server", async () => {
    const own = await serverOn(cluster.url, ["--allow-write"]);
    const writer = await otherSession(cluster, "begin; insert into t values (3)");
    const messages = [];
    const onprogress = ({ message }) => messages.push(message);
    const sql = "create index concurrently orphan on t (id)";
    const call = own.call("execute_postgres", { sql }, { onprogress }).catch(() => {});
    await expect.poll(() => messages.join()).toContain("waiting for writers");
    await own.close();
    await call;
    writer.end();
    await expect.poll(indexes).toBe("orphan|t");
  });

  test("keep to --role, and a pooler keeps nothing of theirs", async () => {
    cluster.sql("create role stranger");
    const pooled = await cluster.startPgBouncer();
    const sql = "create index concurrently on t (id)";
    const on = async (url, ...flags) =>
      (await (await serverOn(url, ["--allow-write", ...flags])).call("execute_postgres", { sql })).text;
    expect(await on(cluster.url, "--role", "stranger")).toContain("42501");
    expect(await on(pooled, "--role", "stranger")).toContain("Behind a pooler");
    expect(await on(pooled)).toMatch(/^Done/);
  });
});

describe("saved tables", () => {
  const save = async (sql, more = {}, on = server) =>
    /saved:\S+/.exec(await on.query(sql, { save_as: "rows", ...more }))[0];

  test("every common type arrives exact, in another server and whatever the database's formats", async () => {
    cluster.sql(`create database odd; alter database odd set datestyle = 'SQL, DMY'; alter database odd set intervalstyle = sql_standard;
      alter database odd set extra_float_digits = -3; alter database odd set bytea_output = escape`);
    cluster.sql("create type mood as enum ('ok')", "odd");
    const values = String.raw`9223372036854775807 a, 1.50::numeric(4,2) b, 1e-30 c, 0.1::float8 + 0.2 d, 'NaN'::real e, true f,
      date '2025-04-03' g, timestamptz '2025-04-03 01:02:03.000001+05:30' h, interval '-1 day 2 hours' i, '\x00ff'::bytea j,
      E'a,"b"\n\\.\né😀' k, '' l, null::text m, '{"n": 1.0}'::jsonb n, array['a,b', null] o, 'x'::varchar(5) p, repeat('é', 200000) q`;
    const odd = await serverOn(cluster.urlOf("odd"));
    const handle = await save(`select ${values}, 'ok'::mood, 1 a`, {}, odd);
    await execute("create table u as table copied", { tables: { Copied: handle } });
    const shape = (table) =>
      cluster.sql(
        `select string_agg(attname || ' ' || format_type(atttypid, atttypmod), ', ' order by attnum) from pg_attribute where attrelid = '${table}'::regclass and attnum > 0`,
      );
    cluster.sql(`create table expected as select ${values}, 'ok' mood, 1 a_1`);
    expect(shape("u")).toBe(shape("expected"));
    expect(cluster.sql("table u")).toBe(cluster.sql("table expected"));
    await odd.close();
    expect(await failure("table copied", { tables: { copied: handle } })).toContain("There is no table");
  });

  test("with max_rows, the first rows come with the handle, as a query shows them", async () => {
    const sql = String.raw`select g, E'a,"b"\n\té' t, '' e, null n from generate_series(1, 50000) g`;
    const [summary, ...shown] = (await server.query(sql, { save_as: "first", max_rows: 2 })).split("\n");
    expect(summary).toMatch(/^saved:first-\w{4} has 50,000 rows: g integer/);
    expect(shown.join("\n")).toBe(await server.query(`${sql} limit 2`));
    const first = (sql) => server.query(sql, { save_as: "first", max_rows: 50000 });
    expect(await first(sql)).toMatch(/\n\[first [\d,]+ rows; the rest are not shown\]$/);
    expect(await first("values (null), ('')")).toMatch(/text\ncolumn1\n\\N\n$/);
    expect(await first("select 1 a where false")).toMatch(/has 0 rows: a integer$/);
    expect(await first("select repeat('\"', 400000)")).toMatch(/more chars\]$/);
    expect(await first("select repeat('\"', 2000000)")).toMatch(/too long to show\]$/);
  });

  test("all rows pass, and params stay values", async () => {
    const params = ["it's $2 \\", [7, 8], null];
    const sql = "select g, $1::text t, $3::int n, '$1' s from generate_series(1, 100000) g where g <> all($2) -- end";
    const text = await server.query(sql, { save_as: "many", params });
    expect(text).toMatch(/^saved:many-\w{4} has 99,998 rows: g integer, t text, n integer, s text$/);
    expect(
      await execute("select sum(g), min(t), count(n), min(s) from many", { tables: { many: text.split(" ")[0] } }),
    ).toContain("5000049985\tit's $2 \\\\\t0\t$1");
  });

  test.each([
    ["a plain table", "(a int, b numeric(5,1), c varchar(9))", "", "1|1.3|x"],
    ["named columns", "(c text, n serial, b float8, a bigint)", "(a, b, c)", "x|1|1.25|1"],
    ["a cast that rounds", "(a int, b int, c text)", "", "1|1|x"],
    ["fewer columns", "(a int, b numeric, c text, d int default 7)", "", "1|1.25|x|7"],
    [
      "a rule",
      "(a int, b numeric, c text); create rule r as on insert to target do also update target set a = 5",
      "",
      "5|1.25|x",
    ],
  ])("a whole table is inserted as INSERT would: %s", async (_, definition, columns, row) => {
    const tables = { s: await save("select 1::bigint a, 1.25 b, 'x' c") };
    const sql = `drop table if exists target; create table target ${definition}; insert into target ${columns} select * from s`;
    expect(await execute(sql, { tables })).toMatch(/\nINSERT 1 row$/);
    expect(cluster.sql("select translate(target::text, ',()', '|') from target")).toBe(row);
  });

  test("a whole table is refused where INSERT would refuse it", async () => {
    const tables = { s: await save("select 1 a, '2' b") };
    cluster.sql("create domain required as int not null");
    for (const [definition, columns, code] of [
      ["(a int generated always as identity, b text)", "", "428C9"],
      ["(a int, b int)", "", "42804"],
      ["(a int, b text)", "(a, b, c)", "42703"],
      ["(a int check (a > 1), b text)", "", "23514"],
      ["(a int, b text, c required)", "(a, b)", "23502"],
    ]) {
      const sql = `create table refusing ${definition}; insert into refusing ${columns} table s`;
      expect(await failure(sql, { tables })).toMatch(new RegExp(`^ERROR ${code}.*at statement 2 of 2`, "s"));
    }
  });

  const COUNTS =
    "create function counted() returns bigint language plpgsql as 'begin return (select count(*) from s); end'";
  test.each([
    [
      "a check that reads the table",
      `create function is_new(text) returns boolean language sql as 'select count(*) = 0 from target where b = $1';
        alter table target1 add check (is_new(b))`,
      "$",
      /^ERROR 23514/,
    ],
    [
      "a trigger that reads the saved table",
      `${COUNTS}; create function stamp() returns trigger language plpgsql as 'begin new.b = counted(); return new; end';
        create trigger stamp before insert on target1 for each row execute function stamp()`,
      "$; select b from target",
      /\nb\n2\n2$/,
    ],
    ["a later function that reads it", `${COUNTS}; create table s ()`, "$; select counted()", /\ncounted\n2$/],
    ["a setting", "", "set local array_nulls = off; $; select a from target where c[1] is null", /\na\n1\n2$/],
    ["another database's name", "", "insert into other.public.target table s", /^ERROR 0A000/],
  ])("a whole table meets what INSERT would: %s", async (name, setup, script, answer) => {
    const database = `"${name}"`;
    cluster.sql(`create database ${database}`);
    const target = `create table target (a int, b text, c text[]) partition by list (a);
      create table target1 partition of target default`;
    cluster.sql(`${target}; ${setup}`, name);
    const own = await serverOn(cluster.urlOf(encodeURIComponent(name)), ["--allow-write"]);
    const tables = { s: await save("select g, 'x' b, array[null] c from generate_series(1, 2) g") };
    const sql = script.replace("$", "insert into target table s");
    const ask = answer.source.startsWith("^ERROR") ? own.error : own.text;
    expect(await ask("execute_postgres", { sql, tables })).toMatch(answer);
    await own.close();
  });

  test("a wrong column's error lists the real ones", async () => {
    const tables = { s: await save("select 1 a") };
    expect(await failure("insert into t (id) select b from s", { tables })).toMatch(
      /changed\.\s+t has id integer.*\ns has a integer$/,
    );
  });

  test("the guard, the cap and a failure all hold, and leave the server working", async () => {
    const small = await serverOn(cluster.url, ["--max-cache", "1"]);
    for (const [sql, error] of [
      ["select pg_read_file('PG_VERSION')", "Refused"],
      ["select query from pg_stat_activity", "passwords"],
      ["with gone as (delete from t returning *) table gone", "Refused"],
      ["select 1 / (g - 50000) from generate_series(1, 60000) g", "22012"],
      ["select generate_series(1, 1e12)", "--max-cache"],
    ]) {
      expect(await small.refusal(sql, { save_as: "x" })).toContain(error);
    }
    expect(await small.value("select 1")).toBe("1");
    const tables = { s: await save("select 1 id") };
    expect(await failure("delete from t; insert into t table s union all table s", { tables })).toContain(
      "Rolled back",
    );
    expect(await failure("select 1", { tables: { "a b": tables.s } })).toContain("no name for a table");
    for (const sql of ["insert into s table s", "create table s (id int); update s set id = 2", "truncate t, s"])
      expect(await failure(sql, { tables })).toContain("s here is the temporary table");
    expect(await execute("update pg_temp.s set id = 9; table s", { tables })).toMatch(/\nid\n9$/);
    expect(ids()).toBe("1,2");
  });
});
