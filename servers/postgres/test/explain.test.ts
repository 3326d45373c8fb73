import { describe, expect, test } from "vitest";
import { clusterForFile, serverOn } from "./database.ts";

const cluster = await clusterForFile({
  settings: { autovacuum: "off", shared_preload_libraries: "pg_stat_statements" },
});
cluster.sql(`create schema extras; create extension hypopg schema extras; create database bare;
  create table orders as select g id, g % 5000 user_id, 'x'::text note from generate_series(1, 20000) g; analyze orders`);
const server = await serverOn(cluster.url);
const explain = (args) => server.text("explain_postgres", args);
const sql = "select * from orders where user_id = $1";

test("a plan has the figures that matter, and one asked for with EXPLAIN is psql's", async () => {
  expect(await explain({ sql, params: [7] })).toMatch(
    /^Seq Scan on orders \(cost=[\d.]+ est_rows=4\)\n {2}Filter: \(user_id = 7\)$/,
  );
  const sorted = await explain({
    sql: "select note from orders where note <> 'a''::text b' order by 1",
    analyze: true,
  });
  expect(
    sorted
      .replace(/(?<=[= ])\d[\d.]*/g, "N")
      .replace(/ read=N/, "")
      .split("\n")
      .filter((line) => !line.includes("Removed")),
  ).toEqual([
    "Sort (est_rows=N rows=N ms=N)",
    "  Sort Key: note",
    "  Buffers: shared hit=N",
    "  -> Seq Scan on orders (est_rows=N rows=N ms=N)",
    "        Filter: (note <> 'a''::text b')",
    "Planning Time: N ms",
    "Execution Time: N ms",
  ]);
  expect(await explain({ sql, params: [7], analyze: true, suggest: true })).toMatch(
    /Execution Time.*\n\n.*CREATE INDEX/s,
  );
  expect(await explain({ sql: `explain ${sql.replace("$1", "7")}` })).toBe(
    cluster.sql(`explain ${sql.replace("$1", "7")}`),
  );
  expect(await explain({ sql, params: [7], analyze: true })).toMatch(/ rows=4 ms=.*Buffers.*Execution Time/s);
  expect(await explain({ sql: "explain (costs off) select 1" })).toBe("Result");
  expect(await server.query("explain (analyze, buffers) select 1")).toMatch(/^QUERY PLAN\nResult.*Execution Time/s);
});

test("a write is planned, and never run", async () => {
  expect(await explain({ sql: "delete from orders" })).toMatch(/^Delete on orders/);
  expect(await server.error("explain_postgres", { sql: "delete from orders", analyze: true })).toMatch(/^Refused/);
  expect(await server.error("explain_postgres", { sql: "explain analyze delete from orders" })).toMatch(/^Refused/);
  expect(cluster.sql("select count(*) from orders")).toBe("20000");
});

test("indexes are tried, compared, and forgotten", async () => {
  const text = await explain({ sql, params: [7], indexes: ["orders(user_id)", "create index on orders (note);"] });
  const [, before, after] = /^Estimated cost: ([\d.]+) now, ([\d.]+) with the indexes \([\d.]+x lower\)/.exec(text);
  expect(Number(after)).toBeLessThan(before / 5);
  expect(text).toMatch(/\nUsed, .*orders\(user_id\)\nNot used, .*\(note\)\n\nPlan with the indexes:\n.*Index/s);
  expect(await explain({ sql, params: [7] })).toContain(`Seq Scan on orders (cost=${before}`);
  expect(cluster.sql("select count(*) from pg_indexes where tablename = 'orders'")).toBe("0");
  expect(await explain({ sql, params: [7], indexes: ["orders(note)"], analyze: true })).toMatch(
    /no gain.*Plan now:.* ms=/s,
  );
});

test("a bad index, or a database without hypopg, gets a clear error", async () => {
  const failure = (index, on = server) => on.error("explain_postgres", { sql: "select 1", indexes: [index] });
  expect(await failure("orders(nope)")).toContain('"nope" does not exist');
  expect(await failure("create table x ()")).toContain("is not an index");
  expect(await failure("orders(id); drop table orders")).toContain("2 statements");
  expect(await failure("orders(id)", await serverOn(cluster.urlOf("bare")))).toContain("CREATE EXTENSION hypopg");
});

test("a long plan keeps its top and its times", async () => {
  const small = await serverOn(cluster.url, ["--max-output", "1000"]);
  const text = await small.text("explain_postgres", {
    sql: Array(50).fill("table orders").join(" union all "),
    analyze: true,
  });
  expect(text).toMatch(/^Append.*Execution Time.*\n\[first [\d,]+ characters of the plan.*\]$/s);
});

const SHOP = `create extension pg_stat_statements;
  create table users as select g id, 'User' || g || '@example.com' email, 'Land' || g % 4 country, 'Town' || g % 2000 town,
    jsonb_build_object('n', g) settings, timestamptz '2025-01-01' + g * interval '1 hour' seen from generate_series(1, 20000) g;
  create table "Sales" as select g id, g % 20000 "user", (g % 3)::text::varchar(9) state, date '2020-01-01' + g % 2000 sold from generate_series(1, 40000) g;
  create table events (at int, kind int) partition by range (at);
  create table events_a partition of events for values from (0) to (10000); create table events_b partition of events default;
  insert into events select g, g % 5000 from generate_series(1, 20000) g;
  create view recent as select * from "Sales" order by sold desc limit 5; analyze`;
cluster.sql("create database shop");
cluster.sql(SHOP, "shop");
cluster.sql("create database plain template shop");
cluster.sql("create extension hypopg", "shop");
const [shop, plain] = await Promise.all(["shop", "plain"].map((name) => serverOn(cluster.urlOf(name))));
const onShop = (args) => shop.text("explain_postgres", args);

test.each([
  "select * from users where id = $1 and email like $2",
  "select * from events where at = $1",
  "update users set seen = now() where id in ($1, $2)",
  // As pg_stat_statements prints them.
  "select extract($1 from seen), 'date $9' from users where seen > timestamp with time zone $2 - interval $3 day and id between $4 - $5 and $6",
  "select sum(case when id > $1 then $2 else $3 end), count($4) from users where $5 is null and seen > date $6",
])("with no params, %s gets its generic plan", async (sql) => {
  expect(await onShop({ sql })).toMatch(/^\[generic plan.*Seq Scan on (users|events_a).*\$\d/s);
});

test("a generic plan is never run, and a failed one leaves nothing behind", async () => {
  expect(await server.error("explain_postgres", { sql, analyze: true })).toContain("takes 1 parameter");
  expect(await server.error("explain_postgres", { sql: `${sql} and id > 1 / 0` })).toContain("22012");
  expect(await explain({ sql, indexes: ["orders(user_id)"] })).toMatch(/\nUsed.*Index Cond: \(user_id = \$1\)/s);
});

test.each([
  ["email", "user7@example.com"],
  ["town", "town7"],
  ["country", "land1"],
])("a trial index on lower(%s) costs about what the real one does", async (column, value) => {
  const sql = `select * from users where lower(${column}) = '${value}'`;
  const [, tried] = /([\d.]+) with the indexes/.exec(await onShop({ sql, indexes: [`users(lower(${column}))`] }));
  const real = cluster.sql(
    `begin; create index on users (lower(${column})); analyze users; explain ${sql}; rollback`,
    "shop",
  );
  expect(Math.abs(Math.log(tried / /\.\.([\d.]+)/.exec(real)[1]))).toBeLessThan(Math.log(2));
});

describe("suggest", () => {
  const indexesIn = (text) =>
    Array.from(text.matchAll(/^CREATE INDEX (?:CONCURRENTLY )?ON (.*);/gm), ([, index]) => index).sort();

  test.each([
    ["select * from users where lower(email) = 'a'", ["users (lower(email))"]],
    ['select * from users u join "Sales" s on s.user = u.id where u.email = $1', ['"Sales" ("user")', "users (email)"]],
    ["select * from \"Sales\" where state = '1' order by sold desc limit 5", ['"Sales" (state, sold)']],
    ["table recent", ['"Sales" (sold)']],
    ["select * from events where kind = 7", ["events (kind)"]],
    ["select * from users where settings @> '{\"n\": 1}'", ["users USING gin (settings)"]],
    ["select * from users where seen::date = '2025-01-02'", []],
    ["select count(*) from users where country <> 'x'", []],
  ])("for %s, with hypopg or without", async (sql, expected) => {
    expect(indexesIn(await onShop({ sql, suggest: true }))).toEqual(expected);
    const untried = await plain.text("explain_postgres", { sql, suggest: true });
    expect(untried).toMatch(/untried/i);
    expect(indexesIn(untried).length).toBe(expected.length);
  });

  test("an expression on a joined table is proposed, though hypopg may not try it", async () => {
    const sql = `select * from "Sales" s join users u on s.user = u.id where lower(u.email) = 'a'`;
    expect(indexesIn(await onShop({ sql, suggest: true }))).toContain("users (lower(email))");
    expect(await onShop({ sql, indexes: ["users(lower(email))"] })).toMatch(/\nUsed|hypopg may miss/);
  });

  test("with no SQL it serves the heaviest statements with the fewest indexes, which then leave nothing to gain", async () => {
    const workload = `select * from users where town = 'Town7'; select id from users where town = 'Town8' and country = 'Land0';
      delete from "Sales" where sold < date '2020-01-02' - interval '3' day; select pg_advisory_unlock(id) from users where false;`;
    cluster.sql(`select pg_stat_statements_reset(); ${workload.repeat(10)}`, "shop");
    const text = await onShop({ suggest: true });
    expect(text).toMatch(/^Estimated cost of 3 statements: [\d.]+x lower with:\n/);
    expect(text).toMatch(/users \(town, country\); -- [\d.]+x for 2 statements, [\d.]+ [KM]B/);
    expect(text).toMatch(/Not planned, 1 statement: select pg_advisory_unlock/);
    expect(indexesIn(text)).toEqual(['"Sales" (sold)', "users (town, country)"]);
    cluster.sql(text.match(/^CREATE.*/gm).join("\n"), "shop");
    expect(await onShop({ suggest: true })).toMatch(/^No new index pays for 3 statements/);
    expect(await server.error("explain_postgres", { suggest: true })).toContain("CREATE EXTENSION pg_stat_statements");
  });
});

test("what is suggested for a delete includes the foreign keys that have no index", async () => {
  cluster.sql(`create table owners (id int primary key); create table pets (owner int references owners on delete cascade);
    insert into owners select generate_series(1, 100); insert into pets select n % 100 + 1 from generate_series(1, 50000) n; analyze`);
  expect(await explain({ sql: "delete from owners where id = 1", suggest: true })).toContain(
    "CREATE INDEX CONCURRENTLY ON pets (owner)",
  );
});
