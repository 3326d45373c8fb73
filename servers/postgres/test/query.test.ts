import { readFileSync } from "node:fs";
import { Table } from "@toolroll/core";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { MessageReader } from "../src/connection/message-reader.ts";
import { clusterForFile, otherSession, serverOn } from "./database.ts";

const cluster = await clusterForFile({
  settings: { timezone: "Asia/Kolkata", extra_float_digits: 0, autovacuum: "off" },
});
cluster.sql(`create type mood as enum ('ok'); create table film (id int primary key, title text);
  insert into film select g, 'film ' || g from generate_series(1, 300000) g; analyze film`);
const server = await serverOn(cluster.url, [], { env: { TZ: "Asia/Shanghai" } });
const running = (mark) =>
  cluster.sql(
    `select count(*) from pg_stat_activity where state = 'active' and query ~ '${mark}' and pid <> pg_backend_pid()`,
  );

describe("values are PostgreSQL's own text", () => {
  test.each([
    ["date", "2025-03-01"],
    ["date", "0044-03-15 BC"],
    ["timestamp", "2025-03-01 00:00:00.123456"],
    ["timestamp", "infinity"],
    ["timestamptz", "2025-03-01 05:30:00.000001+05:30"],
    ["time", "24:00:00"],
    ["timetz", "01:02:03-08"],
    ["interval", "1 year 2 mons -3 days +04:05:06.789"],
    ["smallint", "-32768"],
    ["bigint", "9223372036854775807"],
    ["numeric", "12345678901234567890.12345678901234567890"],
    ["numeric", "NaN"],
    ["numeric(4,2)", "1.50"],
    ["numeric[]", "{0.10000000000000000001,NULL}"],
    ["float8", "0.30000000000000004"],
    ["float8", "-Infinity"],
    ["float4", "-0"],
    ["money", "$1,234.50"],
    ["bool", "t"],
    ["char(3)", "a  "],
    ["text", "é😀 '' \"x\""],
    ["json", '{"n": 12345678901234567890,  "n": 1.0}'],
    ["jsonb", '{"n": 12345678901234567890}'],
    ["xml", "<a>b</a>"],
    ["uuid", "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11"],
    ["date[]", "[0:1]={2025-03-01,NULL}"],
    ["daterange", "[2025-03-01,2025-03-05)"],
    ["inet", "10.0.0.1/8"],
    ["bit(4)", "0101"],
    ["point", "(1.5,2)"],
    ["tsvector", "'a':1"],
    ["mood", "ok"],
    ["film", '(1,"a b")'],
  ])("%s %s", async (type, text) => {
    expect(await server.value(`select $x$${text}$x$::${type}`)).toBe(text);
  });

  test("NULL, the empty string and escapes differ, and duplicate names stay", async () => {
    expect(await server.query(String.raw`select null a, '' a, '\N' b, E'x\ty\nz' c, '\x00ff'::bytea d`)).toBe(
      `a\ta\tb\tc\td\n${String.raw`\N||\\N|x\ty\nz|\\x00ff`.replaceAll("|", "\t")}`,
    );
    expect(await server.query("select 1 a where false")).toBe("a\n[no rows]");
  });

  test("a database in another encoding is read right", async () => {
    cluster.sql("create database latin encoding 'LATIN1' template template0");
    expect(await (await serverOn(cluster.urlOf("latin"))).value("select chr(233) || 'ü'")).toBe("éü");
  });

  test("rows are the same however the bytes are split", () => {
    const int = (bytes, value) =>
      Buffer.from(new Int32Array([value]).buffer)
        .reverse()
        .subarray(4 - bytes);
    const encode = (row) => {
      const cells = row.flatMap((cell) =>
        cell === null ? int(4, -1) : [int(4, Buffer.byteLength(cell)), Buffer.from(cell)],
      );
      const body = Buffer.concat([int(2, row.length), ...cells]);
      return Buffer.concat([Buffer.from("D"), int(4, body.length + 4), body]);
    };
    const rows = fc.array(fc.array(fc.option(fc.string({ unit: fc.constantFrom(..."abcdefghN é😀\t\n\r\\") }))));
    const property = fc.property(
      rows,
      fc.integer({ min: 1, max: 400 }),
      fc.integer({ min: 1, max: 12 }),
      fc.integer({ min: 200, max: 800 }),
      (sent, size, maxRows, budget) => {
        const limits = { budget, maxRows };
        const [expected, received] = [new Table([], limits), new Table([], limits)];
        for (const row of sent) expected.add(row);
        const reader = new MessageReader({
          rowLimit: () => 1e9,
          takesLines: () => true,
          lines: (lines, count) => received.addLines(lines, count),
          row: (cells) => received.add(cells),
          message() {},
        });
        const bytes = Buffer.concat(sent.map(encode));
        for (let at = 0; at < bytes.length; at += size) reader.push(bytes.subarray(at, at + size));
        expect(String(received)).toBe(String(expected));
      },
    );
    fc.assert(property, { seed: 5 });
  });
});

describe("settings", () => {
  cluster.sql("create role hasty login; alter role hasty set statement_timeout = '3s'");

  test("are shown as the database has them", async () => {
    expect(await server.value("\uFEFFshow statement_timeout")).toBe("0");
    expect(
      await server.value(
        "select current_setting('lock_timeout'), setting from pg_settings where name = 'extra_float_digits'",
      ),
    ).toBe("0\t0");
  });

  test("a role's own timeout is never loosened", async () => {
    const hasty = await serverOn(cluster.url.replace("postgres@", "hasty@"));
    expect(await hasty.refusal("select pg_sleep(4)")).toContain("57014");
  });
});

describe("params", () => {
  test("stay values, and a list becomes an array or JSON as the query needs", async () => {
    const params = ["'; drop table film; --", null, true, 1.5, ['a"b', null, "c,d"], [], { a: [1] }, [[1, 2]]];
    expect(
      await server.value(
        "select $1::text, $2::int, $3::bool, $4::numeric, ($5::text[])[1], $6::jsonb, $7::jsonb, $8::int[]",
        { params },
      ),
    ).toBe(`'; drop table film; --\t\\N\tt\t1.5\ta"b\t[]\t{"a": [1]}\t{{1,2}}`);
    expect(await server.value("select title from film where id = any($1)", { params: [[7]] })).toBe("film 7");
    expect(await server.refusal("select title from film where id in ($1)", { params: [[7]] })).toContain("= ANY($1)");
  });

  test("a list fits the database's own types", async () => {
    cluster.sql("create domain document as jsonb; create domain ids as int[]");
    expect(await server.value("select $1::document, $2::ids, $3::mood[]", { params: [[], [1], ["ok"]] })).toBe(
      "[]\t{1}\t{ok}",
    );
  });

  test("any list of strings arrives as it was sent", async () => {
    const items = fc.array(
      fc.option(fc.oneof(fc.constant("NULL"), fc.string({ unit: fc.constantFrom(...`a ,{}"'\\\né😀`) }))),
    );
    const property = fc.asyncProperty(items, async (list) => {
      const same = "select to_jsonb($1::text[]) = $2::jsonb";
      expect(await server.value(same, { params: [list, JSON.stringify(list)] })).toBe("t");
    });
    await fc.assert(property, { seed: 5, numRuns: 50 });
  });

  test("that are missing, or that JSON has rounded, are refused", async () => {
    expect(await server.refusal("select $2", { params: [1] })).toBe("The SQL takes 2 parameters, and params has 1.");
    expect(await server.refusal("select $1::int8", { params: [2 ** 53 + 2] })).toContain("as a string");
    expect(await server.refusal("select $65536", { params: Array(65_536).fill(1) })).toContain("65,535");
  });
});

describe("limits", () => {
  const MORE = "[first 200 rows; more exist: raise max_rows, or continue with OFFSET 200]";
  const lastLine = async (sql, more?) => (await server.query(sql, more)).split("\n").at(-1);

  test("only a result with more rows says so", async () => {
    expect(await lastLine("select generate_series(1, 200)")).toBe("200");
    expect(await lastLine("select generate_series(1, 201)")).toBe(MORE);
    expect(await lastLine("select generate_series(1, 201)", { max_rows: 201 })).toBe("201");
  });

  test.each([
    "select generate_series(1, 1e12)",
    "-- all\n/* of them */ select generate_series(1, 1e12); -- limit 5",
    "with n as (select generate_series(1, 1e12) i) select * from n where i > 0",
    "select generate_series(1, 1e12) limit 1e11",
    "select 0 union all (select generate_series(1, 1e12))",
  ])("the server stops early on %s", async (sql) => {
    expect(await lastLine(sql)).toBe(MORE);
  });

  test("following the notice shows every row once", async () => {
    const seen = [];
    for (let offset = "0"; offset; ) {
      const text = await server.value("select id from film where id <= 7 order by id offset $1", {
        params: [offset],
        max_rows: 3,
      });
      seen.push(...text.match(/^\d+$/gm));
      offset = /OFFSET (\d+)/.exec(text)?.[1];
    }
    expect(seen.join("")).toBe("1234567");
    expect(await lastLine("table film offset 200")).toMatch(/OFFSET 400\]$/);
    expect(await lastLine("show all")).toBe("[first 200 rows; more exist: raise max_rows]");
  });

  cluster.sql(`create table ticket (id int primary key, status int not null, code int unique, tags int[]);
    insert into ticket select g, g % 3, nullif(g, g - g % 2), '{1,2}' from generate_series(1, 30) g;
    create table bare as table ticket; create view tickets as table ticket`);

  test.each([
    "select id, status from ticket order by status, id",
    "select status, code from ticket t order by 1, t.id desc",
    "select id as n, status from bare order by 2, n",
    "select id % 12 as k, count(*) from bare group by k order by 2, id % 12",
    "select a.id, b.id from ticket a join ticket b on a.id = b.status order by a.id, b.id",
    "select id from ticket union select -id from ticket order by id",
    "table bare",
  ])("the continuation of %s neither repeats nor skips", async (sql) => {
    const seen = [];
    for (let offset = "0"; offset; ) {
      const text = await server.value(`${sql} offset ${offset}`, { max_rows: 7 });
      seen.push(...text.match(/^[-\d].*/gm));
      offset = /OFFSET (\d+)/.exec(text)?.[1];
    }
    expect(seen.join("\n")).toBe(cluster.sql(`\\pset fieldsep '\\t'\n\\pset null '\\\\N'\n${sql}`));
  });

  test.each([
    ["select * from ticket order by status", "start again with id added to ORDER BY"],
    ["select * from ticket order by code", "start again with id added to ORDER BY"],
    ["select status as id, code from ticket order by id", "start again with ticket.id added to ORDER BY"],
    ["select id::boolean, code from ticket order by id", "start again with ticket.id added to ORDER BY"],
    ["select * from ticket where status > 0", "start again with id as ORDER BY"],
    ["select * from ticket a join ticket b using (status) order by a.id", "start again with b.id added"],
    ["select id, unnest(tags) from ticket order by id", "an ORDER BY that is unique"],
    ["select * from bare order by id", "an ORDER BY that is unique"],
    ["select * from tickets", "an ORDER BY that is unique"],
    ["select id, count(*) from bare group by id order by 2", "an ORDER BY that is unique"],
    ["select id % 3 as id, max(code) from bare group by id order by 1", "an ORDER BY that is unique"],
    ["select * from (select * from bare order by status) s", "an ORDER BY that is unique"],
    ["select id from ticket order by random(), id", "save_as"],
  ])("no OFFSET is offered where rows can tie: %s", async (sql, advice) => {
    const notice = await lastLine(sql, { max_rows: 7 });
    expect(notice).toContain(advice);
    expect(notice).not.toMatch(/OFFSET \d/);
  });

  test("a large table's scan always starts at its first row", async () => {
    cluster.sql("create table large as select g id, repeat('x', 1000) from generate_series(1, 35000) g");
    expect(cluster.sql("select id from large offset 9000 limit 1; select id > 1 from large limit 1")).toBe("9001\nt");
    expect(await server.value("select id from large limit 1")).toBe("1");
  });

  test("order survives the limit", async () => {
    expect(await server.value("select id from film where id % 2 = 0 order by title desc", { max_rows: 2 })).toMatch(
      /^99998\n99996\n\[/,
    );
  });

  test("a query still runs in parallel", async () => {
    const workers = "select count(*) from pg_stat_activity where backend_type = 'parallel worker'";
    cluster.sql(
      "create function slow(int) returns bool parallel safe language plpgsql as 'begin perform pg_sleep(1); return true; end'",
    );
    const cancel = new AbortController();
    const call = server.call(
      "query_postgres",
      { sql: "select count(*) from film where slow(length(title))" },
      { signal: cancel.signal },
    );
    await expect.poll(() => cluster.sql(workers)).not.toBe("0");
    cancel.abort();
    await call.catch(() => {});
  });

  test("wide rows past the budget are not all received", async () => {
    const text = await server.query(
      "select repeat('x', 20000) wide, pg_sleep((g > 500)::int) from generate_series(1, 9999) g",
      { max_rows: 9999 },
    );
    expect(text).toMatch(/\[first 1 row; no room for more.*\]$/);
    await expect.poll(() => running("wide")).toBe("0");
  });

  test("a 200 MB cell or error is cut as it arrives", async () => {
    const own = await serverOn(cluster.url, ["--timeout", "170"]);
    for (let round = 0; round < 300; round++) await own.query(`select ${"1 + ".repeat(200)}1`);
    const [, kept, more] = /^1\t(é+)\[… ([\d,]+) more chars\]\tend$/.exec(
      await own.value("select 1, repeat('é', 100000000), 'end'"),
    );
    expect(kept.length + Number(more.replaceAll(",", ""))).toBe(100_000_000);
    expect(await own.refusal("select repeat('x', 100000000)::int")).toMatch(/^ERROR 22P02/);
    expect(
      await own.text("explain_postgres", { sql: "select from film where title = repeat('x', 100000000)" }),
    ).toContain("of the plan");
    if (process.platform === "linux") {
      expect(Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${own.pid}/status`, "utf8"))[1])).toBeLessThan(195_000);
    }
  });

  test("SQL that is too long or too deep is refused, and the next call works", async () => {
    expect(await server.refusal(`select '${"x".repeat(1_000_000)}'`)).toContain("1,000,000");
    expect(await server.refusal(`select ${"1+".repeat(200_000)}1`)).toMatch(/stack depth|cannot be parsed/);
    expect(await server.refusal("select '\0'")).toContain("NUL");
    expect(await server.refusal("-- nothing")).toContain("no statement");
    expect(await server.value("select 1")).toBe("1");
  });
});

describe("row security", async () => {
  cluster.sql(`create role clerk; create role keeper; create schema secured; set search_path = secured;
    create table mine as select generate_series(1, 1000) id; create table closed as table mine; create table open as table mine;
    alter table mine enable row level security; alter table closed enable row level security; alter table open enable row level security;
    create policy few on mine using (id < 0); create policy everyone on open using (true);
    create view owners as table mine; create view callers with (security_invoker) as table mine;
    create view keepers as table mine; alter view keepers owner to keeper;
    create function counted() returns bigint return (select count(*) from mine);
    create function definers() returns bigint security definer return (select count(*) from mine);
    grant usage on schema secured to public; grant all on all tables in schema secured to public`);
  const clerk = await serverOn(cluster.url, ["--role", "clerk", "--allow-write"]);

  test.each([
    ["count(*) from secured.mine", "secured.mine for role clerk"],
    ["count(*) from secured.closed", "secured.closed for role clerk"],
    ["count(*) from secured.callers", "secured.mine for role clerk"],
    ["count(*) from secured.keepers", "secured.mine for role keeper"],
    ["secured.counted() count", "secured.mine for role clerk"],
    ["count(*) from secured.open", undefined],
    ["count(*) from secured.owners", undefined],
    ["secured.definers() count", undefined],
  ])("is noted just where it filters: %s", async (sql, filtered) => {
    const note = `[row security filters ${filtered}: rows that the policies hide are left out]`;
    expect(await clerk.query(`select ${sql}`)).toBe(filtered ? `${note}\ncount\n0` : "count\n1000");
  });

  test("is noted for a saved table, a write and a table just secured, and not for a superuser", async () => {
    expect(await clerk.query("table secured.mine", { save_as: "few" })).toMatch(/^\[row security.*\nsaved:few/);
    expect(await clerk.text("execute_postgres", { sql: "delete from secured.mine" })).toMatch(
      /row security.*\nDELETE 0 rows/,
    );
    expect(await clerk.text("execute_postgres", { sql: "delete from secured.callers" })).toMatch(
      /row security filters secured.mine.*\nDELETE 0 rows/,
    );
    expect(await server.value("select count(*) from secured.mine")).toBe("1000");
    cluster.sql("create table secured.late as select 1; grant select on secured.late to clerk");
    expect(await clerk.value("table secured.late")).toBe("1");
    cluster.sql("alter table secured.late enable row level security");
    expect(await clerk.query("table secured.late")).toMatch(/^\[row security filters secured.late/);
  });
});

describe("errors", () => {
  test("carry the SQLSTATE, the position and the server's hint", async () => {
    expect(await server.refusal("/* é😀 */ select id,\n  titel from film where id = 1")).toMatchInlineSnapshot(`
      "ERROR 42703: column "titel" does not exist
      Position 23, line 2: ▶titel from film where id = 1
      Hint: Perhaps you meant to reference the column "film.title".
      film has id integer, title text"
    `);
    expect(await server.refusal("select '😀' from from")).toMatchInlineSnapshot(`
      "ERROR 42601: syntax error at or near "from"
      Position 17, line 1: select '😀' from ▶from"
    `);
  });

  test("name the tables and columns that exist", async () => {
    expect(await server.refusal("table flim")).toContain("Did you mean film?");
    expect(await server.refusal("select director from film")).toContain("film has id integer, title text");
    expect(await server.refusal("table zzzzzzzz")).toMatch(/The tables are .*film/);
    expect(await server.refusal("select nope from pg_authid")).not.toContain("(postgres)");
    expect(await server.refusal("\\dt")).toContain("describe_postgres");
  });
});

describe("time", () => {
  test("a deadline stops the query on the server", async () => {
    const hasty = await serverOn(cluster.url, ["--timeout", "2"]);
    expect(await hasty.refusal("select pg_sleep(600) as late")).toContain("--timeout");
    await expect.poll(() => running("late")).toBe("0");
  });

  test.each(["a cancel", "the client's exit"])("%s stops the query on the server", async (way) => {
    const patient = await serverOn(cluster.url, ["--timeout", "600"]);
    const cancel = new AbortController();
    const call = patient
      .call("query_postgres", { sql: "select pg_sleep(600) as unwanted" }, { signal: cancel.signal })
      .catch(() => {});
    await expect.poll(() => running("unwanted")).toBe("1");
    if (way === "a cancel") cancel.abort();
    else await patient.close();
    await call;
    await expect.poll(() => running("unwanted")).toBe("0");
  });

  test("long SQL is checked on another thread, with the same results, refusals and stops", async () => {
    const ids = Array.from({ length: 100_000 }, (_, index) => index + 1);
    const answered = [];
    const own = await serverOn(cluster.url, ["--timeout", "600"]);
    await own.query("select 1");
    // The guard refuses this one, so it would be answered first if it held the main thread.
    const long = own.refusal(`select pg_stat_reset() where 1 in (${ids})`).finally(() => answered.push("long"));
    await own.query("select 1").then(() => answered.push("short"));
    expect(await long).toMatch(/^Refused: pg_stat_reset.*--allow-function/s);
    expect(answered).toEqual(["short", "long"]);
    const filter = `from film where id in (${ids.slice(0, 9000)})`;
    expect(await own.value(`select count(*) + $1 ${filter}`, { params: [1] })).toBe("9001");

    const cancel = new AbortController();
    const sql = `select pg_sleep(600) as lengthy ${filter}`;
    const call = own.call("query_postgres", { sql }, { signal: cancel.signal }).catch(() => {});
    await expect.poll(() => running("lengthy")).toBe("1");
    cancel.abort();
    await call;
    await expect.poll(() => running("lengthy")).toBe("0");
  });

  test("a long script commits whole, or at its deadline not at all", async () => {
    cluster.sql("create table loaded (id int)");
    const sql = "insert into loaded values (1);".repeat(2000);
    const writer = await serverOn(cluster.url, ["--allow-write"]);
    expect(await writer.text("execute_postgres", { sql })).toBe("Committed.\nINSERT 1 row (2,000 times)");
    const hasty = await serverOn(cluster.url, ["--allow-write", "--timeout", "3"]);
    expect(await hasty.error("execute_postgres", { sql: `${sql} select pg_sleep(600)` })).toContain("--timeout");
    expect(cluster.sql("select count(*) from loaded")).toBe("2000");
  });

  test("a query that an administrator ends is not run again", async () => {
    const call = server.refusal("select pg_sleep(600) as killed");
    await expect.poll(() => running("killed")).toBe("1");
    cluster.sql(
      "select pg_terminate_backend(pid) from pg_stat_activity where query ~ 'killed' and pid <> pg_backend_pid()",
    );
    expect(await call).toContain("57P01");
  });

  test("a lock is not waited for", async () => {
    await otherSession(cluster, "begin; lock film");
    expect(await server.refusal("table film")).toMatch(/55P03.*check_postgres/s);
  });

  test("more calls than connections each get their own answer", async () => {
    const numbers = Array.from({ length: 40 }, (_, index) => String(index));
    const answers = numbers.map((n) => server.value("select $1::int from pg_sleep(0.02)", { params: [n] }));
    expect(await Promise.all(answers)).toEqual(numbers);
    expect(cluster.sql("select count(*) from pg_stat_activity where state like 'idle in%'")).toBe("0");
  });
});
