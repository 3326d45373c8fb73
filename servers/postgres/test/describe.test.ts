import { expect, test } from "vitest";
import { clusterForFile, otherSession, serverOn } from "./database.ts";

const cluster = await clusterForFile({ settings: { autovacuum: "off" } });
cluster.sql(`
  create type rating as enum ('G', 'PG-13', 'it''s');
  create domain year as int check (value > 1900);
  create table language (id smallint generated always as identity primary key, name char(20) not null unique);
  create table film (
    id serial primary key, title varchar(255) not null, language_id smallint references language on delete cascade,
    rate numeric(4,2) default 4.99 check (rate >= 0), ratings rating[], "Release Year" year, dropped int,
    seen timestamptz(3), loud text generated always as (upper(title)) stored);
  alter table film drop dropped;
  create unique index on film (lower(title)) where rate > 0; create index on film using gin (ratings);
  comment on table film is 'One row a film'; comment on column film.rate is E'In euros,\\nper day';
  insert into film (title) select 'f' || g from generate_series(1, 1200) g;
  create view cheap as select id, rate from film where rate < 1;
  create materialized view totals as select sum(rate)::numeric(8,2) total from film; create index on totals (total);
  create schema audit;
  create table audit.events (day int, film_id int references film, primary key (day)) partition by range (day);
  select format('create table audit.events_%s partition of audit.events for values from (%1$s) to (%s)', g, g + 1)
    from generate_series(1, 300) g \\gexec
  insert into audit.events select generate_series(1, 300);
  create index on audit.events_1 (film_id); create index "odd name" on audit.events_2 (film_id);
  alter table audit.events_1 add unique (film_id, day);
  analyze;`);
const server = await serverOn(cluster.url);
const describe = (args = {}, on = server) => on.text("describe_postgres", args);

test("everything is shown exactly, with partitions folded", async () => {
  // PostgreSQL 16 stopped qualifying the columns of a view of one table.
  expect((await describe()).replaceAll("film.", "")).toMatchInlineSnapshot(`
    "audit.events (~300 rows, partitioned by RANGE (day), 300 partitions): day integer PRIMARY KEY, film_id integer REFERENCES film(id); on 1 of its partitions: UNIQUE (film_id, day); on 2 of its partitions: INDEX (film_id)
    cheap (view): id integer, rate numeric(4,2); AS SELECT id, rate FROM film WHERE rate < 1::numeric;
    film (~1,200 rows): id integer default nextval('film_id_seq'::regclass) PRIMARY KEY, title varchar(255) not null, language_id smallint REFERENCES language(id) ON DELETE CASCADE, rate numeric(4,2) default 4.99 /* In euros, per day */, ratings rating[], "Release Year" year, seen timestamptz(3), loud text generated always as (upper(title::text)); CHECK (rate >= 0::numeric); INDEX film_ratings_idx gin (ratings); UNIQUE INDEX film_lower_idx (lower(title::text)) WHERE rate > 0::numeric -- One row a film
    language (~0 rows): id smallint generated always as identity PRIMARY KEY, name character(20) not null UNIQUE
    totals (materialized view, ~1 row): total numeric(8,2); INDEX totals_total_idx (total); AS SELECT sum(rate)::numeric(8,2) AS total FROM film;
    domain year: integer CHECK (VALUE > 1900)
    enum rating: 'G', 'PG-13', 'it''s'"
  `);
});

test("less detail", async () => {
  expect(await describe({ detail: "columns", pattern: "film" })).toMatchInlineSnapshot(`
    "film (~1,200 rows): id integer, title varchar(255), language_id smallint, rate numeric(4,2), ratings rating[], "Release Year" year, seen timestamptz(3), loud text; PRIMARY KEY (id); FOREIGN KEY (language_id) REFERENCES language(id) ON DELETE CASCADE
    domain year: integer CHECK (VALUE > 1900)
    enum rating: 'G', 'PG-13', 'it''s'"
  `);
  expect(await describe({ detail: "names" })).toMatchInlineSnapshot(`
    "audit.events (~300 rows, 300 partitions)
    cheap (view)
    film (~1,200 rows)
    language (~0 rows)
    totals (materialized view, ~1 row)"
  `);
});

test.each([
  ["FILM", "film"],
  ['public."film"', "film"],
  ["audit", "audit.events"],
  ["audit.*", "audit.events"],
  ["events", "audit.events"],
  ["events_7", "audit.events_7"],
  ["lang", "language"],
  ["%a%e", "language"],
  ["film, ch*", "film cheap"],
  ["pg_class", "pg_class"],
])("the pattern %s finds %s", async (pattern, expected) => {
  expect((await describe({ pattern, detail: "names" })).match(/^\S+/gm).join(" ")).toBe(expected);
});

test("a pattern stays text, and a slip gets a suggestion", async () => {
  expect(await server.error("describe_postgres", { pattern: "'; drop table film; (" })).toContain("No table or view");
  expect(await describe({ pattern: "flim,cheap" })).toMatch(
    /^No table or view matches "flim". Did you mean film\?\ncheap.*WHERE/s,
  );
});

test("over budget it shows less, and says how to narrow", async () => {
  cluster.sql("create database wide");
  const small = await serverOn(cluster.urlOf("wide"), ["--max-output", "2000"]);
  expect(await describe({}, small)).toBe("This database has no tables or views.");
  const columns = Array.from({ length: 400 }, (_, index) => `column_${index} int`);
  cluster.sql(
    `select format('create table t%s (id serial primary key, name text not null)', g) from generate_series(100, 699) g \\gexec
     create table wide (${columns})`,
    "wide",
  );
  for (const [pattern, ending] of [
    ["t10*", /PRIMARY KEY \(id\)$/],
    ["t10*,t11*", /\[columns and keys only: narrow with pattern.*\]$/],
    ["t1*", /\nt199\n\[names only: .*narrow with pattern.*\]$/],
    ["", /\[first \d+ of 601 names; narrow with pattern.*public\.\* \(601\)\]$/],
    ["wide", /\[first \d+ of 401 lines; .*\]$/],
  ]) {
    expect(await describe({ pattern }, small)).toMatch(ending);
  }
});

test("full detail has sizes, policies, grants, triggers and functions", async () => {
  cluster.sql("create database deep; create role clerk");
  cluster.sql(
    `create table notes (id int primary key, owner name, body text); alter table notes enable row level security;
    create policy own on notes for update to clerk using (owner = current_user) with check (body <> '');
    grant select, update (body) on notes to clerk;
    create function touch() returns trigger language plpgsql security definer as $$\nbegin\n  return new;\nend $$;
    create function twice(n int default 1) returns int immutable return n * 2; comment on function twice is 'Doubles';
    create trigger touched before update on notes for each row execute function touch(); alter table notes disable trigger touched`,
    "deep",
  );
  const deep = await serverOn(cluster.urlOf("deep"));
  expect(await describe({ detail: "full" }, deep)).toMatchInlineSnapshot(`
    "notes (8192 bytes + 8192 bytes of indexes, row security)
      id integer not null
      owner name
      body text
      PRIMARY KEY (id)
      POLICY own FOR UPDATE TO clerk USING (owner = CURRENT_USER) WITH CHECK (body <> ''::text)
      TRIGGER touched BEFORE UPDATE ON notes FOR EACH ROW EXECUTE FUNCTION touch() -- disabled
      GRANT SELECT, UPDATE (body) TO clerk
    function touch() returns trigger (plpgsql, security definer)
      begin
        return new;
      end
    function twice(n integer DEFAULT 1) returns integer (sql, immutable) -- Doubles
      RETURN (n * 2)"
  `);
  expect(await describe({ pattern: "TOUCH()" }, deep)).toMatch(/^function touch.*return new;\n {2}end$/s);
});

test("children that add no column are folded, and their rows counted", async () => {
  cluster.sql("create database family");
  cluster.sql(
    `create table readings (at int); create table labelled (label text) inherits (readings); insert into labelled values (0, 'x');
    select format('create table chunk_%s () inherits (readings); insert into chunk_%1$s values (1), (2)', g) from generate_series(1, 30) g \\gexec
    create index on chunk_1 (at); analyze`,
    "family",
  );
  const family = await serverOn(cluster.urlOf("family"));
  expect(await describe({}, family)).toMatchInlineSnapshot(`
    "labelled (~1 row, inherits readings): at integer, label text
    readings (~61 rows, 30 child tables): at integer; on 1 of its child tables: INDEX (at)"
  `);
  expect(await describe({ pattern: "chunk_7" }, family)).toMatch(/^chunk_7 \(~2 rows.*inherits readings/);
});

test.each([
  ["language_id", "film.language_id smallint\nlanguage.id smallint"],
  ["releaseYear", 'film."Release Year" year'],
  ["EUROS", "film.rate numeric(4,2) -- In euros, per day"],
  ["language names", "language.name character(20)"],
  ["one row", "film (~1,200 rows) -- One row a film"],
  ["events day", "audit.events.day integer"],
  ["loud, seen", "film.loud text\nfilm.seen timestamptz(3)"],
  [
    "loud seen",
    '[nothing has all of "loud seen", so each word counts alone]\nfilm.loud text\nfilm.seen timestamptz(3)',
  ],
  [
    "loud, seen zebra",
    '[nothing has all of "seen zebra", so each word counts alone]\nfilm.loud text\nfilm.seen timestamptz(3)',
  ],
  ["loud, zebra", '[nothing has "zebra"]\nfilm.loud text'],
  ["titel", 'No name or comment matches "titel". Did you mean title or total?'],
])("find %s", async (find, expected) => {
  expect(await describe({ find })).toBe(expected);
});

test("find is short among 600 tables, keeps to a pattern, and finds functions", async () => {
  const [wide, deep] = await Promise.all(["wide", "deep"].map((name) => serverOn(cluster.urlOf(name))));
  expect(await describe({ find: "name" }, wide)).toBe("name text in 600 tables: t100, t101, t102, …");
  expect(await describe({ find: "column" }, wide)).toMatch(/^(wide.column_\d+ integer\n){12}\[best 12 of 400;/);
  expect(await describe({ find: "name", pattern: "t123" }, wide)).toBe("t123.name text");
  expect(await describe({ find: "doubles" }, deep)).toBe(
    "function twice(n integer DEFAULT 1) returns integer -- Doubles",
  );
});

test("an overview names the functions", async () =>
  expect(await describe({}, await serverOn(cluster.urlOf("deep")))).toMatch(/\nfunctions: .*\btwice\b[^\n(]*$/));

test("a table under a migration does not hide the schema", async () => {
  await otherSession(cluster, "begin; lock film");
  expect(await describe()).toMatch(/film \(~1,200 rows, locked by another session.*rate numeric\(4,2\).*language \(/s);
});
