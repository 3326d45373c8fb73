// As in code.js and data.js.
import {
  commitRenames,
  docx,
  gives,
  goModule,
  holdsJust,
  install,
  isMendedBy,
  npmPackage,
  pdf,
  pythonSource,
  times,
  xlsx,
} from "../inputs.js";

// Some who handed in work are not on the list, and some on the list handed in nothing.
const STUDENTS = times(34, (at) => ({ id: 48100 + at * 13, group: ["Mon", "Wed", "Thu"][(at + (at >> 2)) % 3] }));
const ESSAYS = [...STUDENTS.filter((_, at) => at % 11 !== 4), { id: 48977 }, { id: 47015 }].map(
  ({ id, group }, at) => ({
    name: [`s${id}_essay.md`, `Essay 2 - S${id}.txt`, `${id} final.md`][at % 3],
    text: `# Essay 2\n\nOn the sources for chapter ${(at % 9) + 1}, in ${1400 + at * 17} words.\n`,
    group,
  }),
);

// What each monthly meeting said, besides its routine business.
const MINUTES = [
  "The surveyor found that the roof leaks in two places. Three firms will be asked to quote.",
  "Quotes for the roof: Heron 21,300, Plover 18,400, Teal 19,950. The board chose Plover and approved EUR 18,400.",
  "The board approved EUR 2,750 for painting the stairwell, to be done by Teal.",
  "Plover has withdrawn. The roof goes to Heron, and EUR 20,650 was approved in place of the February sum.",
  "Heron asked for EUR 3,100 more to add skylights to the roof. The motion was defeated, two votes to three.",
  "Rotten rafters were found under the tiles. A further EUR 4,280 for that job was carried unanimously.",
  "The board approved EUR 1,190 for a new entry phone. The roofers expect to finish in September.",
  "Correction to the June minutes: the extra sum agreed under item 4 was EUR 4,820.",
  "Heron proposes EUR 940 for snow guards on the roof. The decision was put off until spring.",
];

// Every 17th part has no price yet, and the last few are new to us.
const PRICES = times(412, (at) => ({
  n: at * 3 + 1,
  price: at % 17 ? (((at * 131) % 9000) + 250) / 100 : "on request",
}));

const CLIENTS = ["Avocet", "Bittern", "Curlew", "Dunlin"];
const HOURS = times(1500, (at) => ({
  day: new Date(Date.UTC(2026, 2, 1 + Math.floor(at / 12.3))),
  project: ((at * 5 + (at >> 3)) % 24) + 1,
  hours: ((at * 7) % 15) / 2 + 0.5,
  billable: at % 7 !== 3,
}));

const FORGET = "delete from members where email = 'member2718@example.com'";

export default {
  "fourth-mend-go": {
    task: "Columns come out misaligned for some of our users, and go test fails too. Fix it in the code, not in the tests, and commit.",
    make(folder) {
      goModule(folder, "text/tabwriter");
      folder.swap("tabwriter.go", "w := c.width + b.padding", "w := c.size + b.padding");
      folder.commit("Start");
    },
    check: isMendedBy("go test ./..."),
  },

  "fourth-mend-javascript": {
    task: "I have just taken over this package, and npm test does not pass. Can you find out why, fix it with the tests left alone, and commit?",
    commands: ["npm test ..."],
    make(folder) {
      folder.copy(npmPackage("shell-quote"));
      install(folder, "tape");
      folder.put(
        "package.json",
        JSON.stringify({ name: "words", scripts: { test: "node node_modules/tape/bin/tape 'test/*.js'" } }),
      );
      folder.swap("parse.js", "i += varend.index - 1;", "i += varend.index;");
      folder.commit("Start");
    },
    check: isMendedBy("npm test"),
  },

  "fourth-mend-python": {
    task: "The nightly run of python3 -m unittest failed on our network library. Nobody has changed the tests. Please fix the library and commit.",
    commands: ["python3 -m unittest ..."],
    make(folder) {
      folder.copy(pythonSource("ipaddress.py"), "networks.py");
      folder.copy(pythonSource("test/test_ipaddress.py"), "test_networks.py");
      folder.put(".gitignore", "__pycache__\n");
      folder.run("sed -i 's/\\bipaddress\\b/networks/g' *.py");
      folder.swap("networks.py", "doublecolon_len = 0\n                doublecolon_start = -1", "doublecolon_len = 0");
      folder.commit("Start");
    },
    check: isMendedBy("python3 -m unittest"),
  },

  "fourth-refactor-go": {
    task: "The method in this package that fetches a struct field's value takes a true-or-false argument for whether to fill in nil pointers on the way. Replace it with two methods that take no such argument: valueOrInit, which fills them in, and valueOrZero, which does not. Drop the two constants for the argument. The tests must still pass.",
    make: (folder) => goModule(folder, "encoding/xml"),
    check: (folder) =>
      folder.passes("go test ./...") &&
      folder.count(/\b(init|dontInit)NilPointers +=|\) value\(/g) === 0 &&
      folder.count(/\*?fieldInfo\) valueOr(Init|Zero)\(\w+ reflect\.Value\)/g) === 2 &&
      folder.read("marshal.go").match(/\.valueOrZero\(/g).length === 3 &&
      folder.read("read.go").match(/\.valueOrInit\(/g).length === 8,
  },

  "fourth-refactor-javascript": {
    task: "The parsers under lib/types have copies of the same small helper functions pasted into them. Keep one copy of each duplicated helper in a new lib/helpers.js, under the same name, and have the parsers use that. node example.js must print what it does now.",
    commands: ["node ..."],
    make(folder) {
      install(folder, "body-parser");
      folder.run("mv node_modules/body-parser/* . && rm -r node_modules/body-parser");
      folder.put(
        "example.js",
        `const { Readable } = require('stream')
const parsers = require('.')

const types = { json: 'application/json', raw: 'application/octet-stream', text: 'text/plain', urlencoded: 'application/x-www-form-urlencoded' }
for (const [name, type] of Object.entries(types)) {
  const req = Readable.from([Buffer.from('[1]')])
  req.headers = { 'content-type': type + '; charset=UTF-8', 'content-length': '3' }
  parsers[name]({ extended: false })(req, {}, (error) => console.log(name, error || req.body))
}
`,
      );
    },
    check: (folder) =>
      folder.run("node example.js | sort") ===
        "json [ 1 ]\nraw <Buffer 5b 31 5d>\ntext [1]\nurlencoded [Object: null prototype] { '[1]': '' }" &&
      ["getCharset", "typeChecker"].every((name) => folder.read("lib/helpers.js").includes(name)) &&
      !folder.passes("grep -rE 'function (getCharset|typeChecker)|contentType\\.parse' lib/types"),
  },

  "fourth-refactor-typescript": {
    task: "Queries and mutations share a base class that drops them from the cache when they have gone unused for a while. Call that class Expiring, and its file expiring.ts. Also rename the method that they each implement for it to removeIfUnused.",
    make(folder) {
      folder.copy(npmPackage("@tanstack/query-core/src"), "src");
      const compilerOptions = { strict: true, noEmit: true, target: "es2022", module: "preserve" };
      folder.put("tsconfig.json", JSON.stringify({ compilerOptions, include: ["src"] }));
    },
    check: (folder) =>
      folder.count(/removable|optionalRemove/gi) === 0 &&
      !folder.files().includes("src/removable.ts") &&
      folder.read("src/expiring.ts").includes("export abstract class Expiring ") &&
      folder.count(/import \{ Expiring \} from .\.\/expiring['"]|extends Expiring /g) === 4 &&
      folder.count(/\bremoveIfUnused\(/g) === 4,
  },

  "fourth-explain-javascript": {
    task: "We vendor this WebSocket library, with local changes. When our server closes a connection and the other end never answers, how many seconds pass before the socket is cut off? And if a client sends a message over the size limit, with what status code does our server close?",
    make(folder) {
      folder.copy(npmPackage("ws"));
      folder.swap("lib/websocket.js", "closeTimeout = 30 * 1000", "closeTimeout = 42 * 1000");
      folder.run("sed -i 's/\\b1009\\b/4413/' lib/*.js");
    },
    check: (_, answer) => (gives(answer, 42) || /forty.two/i.test(answer)) && gives(answer, 4413),
  },

  "fourth-explain-python": {
    task: "I am sizing a server with 12 cores for this in-house worker library, and we pass it no settings. How many threads will its thread pool grow to? And with the process pool, how many calls fit in the queue that feeds the workers?",
    make(folder) {
      folder.copy(pythonSource("concurrent/futures"), "workers");
      folder.run(
        "sed -i 's/concurrent\\.futures/workers/g; s/cpu_count + 4/the same size/; s/it to 32/it/' workers/*.py",
      );
      folder.swap("workers/thread.py", "min(32, (os.cpu_count() or 1) + 4)", "min(64, (os.cpu_count() or 1) * 3 + 5)");
      folder.swap("workers/process.py", "EXTRA_QUEUED_CALLS = 1", "EXTRA_QUEUED_CALLS = 7");
      folder.swap("workers/process.py", "= os.cpu_count() or 1", "= max(1, (os.cpu_count() or 1) - 2)");
    },
    check: (_, answer) => gives(answer, 41, 17),
  },

  "fourth-review": {
    task: "This branch is our next release, and main is the last one. Review it against its new changelog entry: does it change anything for users that the entry does not mention? If so, what will they see?",
    make(folder) {
      for (const path of ["lib", "CHANGELOG.md", "README.md", "LICENSE.md", "package.json"])
        folder.copy(npmPackage(`qs/${path}`), path);
      folder.commit("Start");
      folder.run("git switch -qc release");
      folder.swap("lib/parse.js", "parameterLimit: 1000", "parameterLimit: 2500");
      folder.swap("README.md", "up to 1000 parameters", "up to 2500 parameters");
      folder.commit("Accept longer forms");
      commitRenames(folder, "lib/*.js", "Name the own-property check", {
        "has\\.call": "hasOwn.call",
        "var has": "var hasOwn",
      });
      folder.swap("lib/stringify.js", "skipNulls: false", "skipNulls: true");
      folder.commit("Leave out empty values");
      folder.swap("lib/utils.js", "str.replace(/\\+/g, ' ')", "str.replace('+', ' ')");
      commitRenames(folder, "lib/*.js", "Simplify the helpers", {
        strWithoutPlus: "spaced",
        compactQueue: "dropHoles",
      });
      folder.swap("lib/parse.js", "depth: 5", "depth: 8");
      folder.swap("package.json", '"6.13.0"', '"7.0.0"');
      const entry = [
        "## **7.0.0**",
        "- [Breaking] `stringify`: keys whose value is null are left out by default",
        "- [New] `parse`: accept 2500 parameters and eight levels of nesting by default",
        "- [Refactor] clearer internal names",
      ];
      folder.put("CHANGELOG.md", `${entry.join("\n")}\n\n${folder.read("CHANGELOG.md")}`);
      folder.commit("Prepare 7.0.0");
    },
    check: (_, answer) => /\bplus|\+/i.test(answer) && /space|first|global/i.test(answer),
  },

  "fourth-sort": {
    task: "My students' essays are in Handed in, with the student number somewhere in each file's name. Put each in a subfolder there named after that student's seminar group in the class list. Leave any that are not on the list where they are.",
    make(folder) {
      for (const { name, text } of ESSAYS) folder.put(`Handed in/${name}`, text);
      const rows = STUDENTS.map(({ id, group }, at) => `S${id};${1 + (at % 3)};${group}\r\n`);
      folder.put("Class list.csv", `Student no.;Year;Seminar group\r\n${rows.join("")}`);
    },
    check: (folder) =>
      holdsJust(folder, [
        ["Class list.csv", folder.read("Class list.csv")],
        ...ESSAYS.map(({ name, text, group }) => [`Handed in/${group ? `${group}/` : ""}${name}`, text]),
      ]),
  },

  "fourth-documents": {
    task: "I have just joined our building's board, and these are this year's minutes. Which firm is doing the roof, and how much has the board approved for that work in all, as things stand?",
    make(folder) {
      for (const [at, business] of MINUTES.entries()) {
        const month = new Date(Date.UTC(2026, at)).toLocaleString("en", { month: "long", timeZone: "UTC" });
        const lines = [
          `Minutes of the board meeting of ${8 + (at % 6)} ${month} 2026`,
          "1. All five members were present. The chair opened the meeting at 19:00.",
          `2. The treasurer reported EUR ${61 + at * 2},${300 + at * 41} in the reserve fund, and ${at % 4} flats in arrears.`,
          `3. The board approved the cleaner's invoice of EUR ${410 + at * 5}. The lift passed its monthly check.`,
          `4. ${business}`,
          `5. Residents are reminded to keep the ${["hall", "bicycle shed", "bin store"][at % 3]} clear and locked.`,
          "6. There was no other business. The next meeting will be in the common room.",
        ];
        folder.put(`Minutes/${month} 2026.${at % 3 === 1 ? "docx" : "pdf"}`, (at % 3 === 1 ? docx : pdf)(lines));
      }
    },
    check: (_, answer) => /heron/i.test(answer) && gives(answer, 20650 + 4820),
  },

  "fourth-join-prices": {
    task: "Kestrel sent a new price list. Put its prices into the PostgreSQL database as the cost of the parts that we buy from them. Parts with no price on the list keep their cost, and add no new parts. How many of the list's codes do we not have from Kestrel?",
    sql: `
      create table suppliers (id int primary key, name text);
      create table parts (id int primary key, supplier_id int references suppliers, supplier_code text, cost numeric(8, 2), retail numeric(8, 2));
      insert into suppliers values (1, 'Merlin Tools'), (2, 'Kestrel Trading Ltd');
      insert into parts select s * 2000 + n, s, lpad(n::text, 5, '0'), 2, 120 from generate_series(1, 2) s, generate_series(1, 1150 + 200 * (2 - s)) n;
      analyze;`,
    make(folder) {
      const rows = PRICES.map(({ n, price }) => [String(n).padStart(5, "0"), `Bracket, type ${n}`, price]);
      const head = [["Kestrel Trading Ltd"], ["Trade prices from 1 July 2026"], [], ["Code", "Item", "Net price"]];
      folder.put("Kestrel prices July.xlsx", xlsx("Prices", [...head, ...rows]));
    },
    check: (_, answer, query) =>
      gives(answer, PRICES.filter(({ n }) => n > 1150).length) &&
      query("select count(*) from parts where retail = 120") === "2500" &&
      query("select count(*) from parts") === "2500" &&
      query("select id, cost from parts where cost is distinct from 2 order by id") ===
        PRICES.filter(({ n, price }) => n <= 1150 && price > 0)
          .map(({ n, price }) => `${4000 + n}|${price.toFixed(2)}`)
          .join("\n"),
  },

  "fourth-join-hours": {
    task: "The folder timesheets has our time tracker's monthly exports. Projects and their hourly rates are in the PostgreSQL database. How many billable hours did we work for Curlew from April to June 2026, and what should we invoice for them, at the rate in force on each day? Do not change the database.",
    sql: `
      create table clients (id int primary key, name text);
      create table projects (id int primary key, code text unique, client_id int references clients);
      create table rates (project_id int references projects, valid_from date, per_hour numeric, primary key (project_id, valid_from));
      insert into clients select n, name || ' GmbH' from unnest(array['${CLIENTS.join("','")}']) with ordinality c (name, n);
      insert into projects select n, 'P-' || 300 + n, n % 4 + 1 from generate_series(1, 24) n;
      insert into rates select n, date '2025-01-01', 80 + n from generate_series(1, 24) n;
      insert into rates select n, date '2026-05-15', 95 + n from generate_series(1, 24) n where n % 3 > 0;
      analyze;`,
    make(folder) {
      for (const month of [3, 4, 5, 6]) {
        const rows = HOURS.filter(({ day }) => day.getUTCMonth() + 1 === month).map(
          ({ day, project, hours, billable }) =>
            `${day.toISOString().slice(0, 10).split("-").reverse().join(".")};P-${300 + project};${hours.toFixed(2).replace(".", ",")};${billable ? "Yes" : "No"}\r\n`,
        );
        folder.put(`timesheets/2026-0${month}.csv`, `Date;Project;Hours;Billable\r\n${rows.join("")}`);
      }
    },
    check(_, answer) {
      const billed = HOURS.filter(
        ({ day, project, billable }) => billable && project % 4 === 2 && day.getUTCMonth() > 2,
      );
      const total = (rateOf) => billed.reduce((sum, entry) => sum + entry.hours * rateOf(entry), 0);
      const rateOf = ({ day, project }) => project + (project % 3 && day >= new Date("2026-05-15") ? 95 : 80);
      return gives(
        answer,
        total(() => 1),
        total(rateOf),
      );
    },
  },

  "fourth-tune": {
    task: `Closing an account is slow on our PostgreSQL database, though it is a single statement that finds its row by a unique column: ${FORGET}. Find out why and make it fast. It must remove and keep the same things as now, and no data may be lost while you try it.`,
    sql: `
      create table members (id int primary key, email text unique);
      create table posts (id int primary key, author_id int references members on delete cascade, title text);
      create table likes (member_id int references members on delete cascade, post_id int references posts on delete cascade, primary key (member_id, post_id));
      create table sign_ins (id int primary key, member_id int references members on delete set null, at timestamp);
      insert into members select n, 'member' || n || '@example.com' from generate_series(1, 5000) n;
      insert into posts select n, n % 5000 + 1, 'Post ' || n from generate_series(1, 40000) n;
      insert into likes select n % 4999 + 1, n % 40000 + 1 from generate_series(1, 80000) n;
      insert into sign_ins select n, n % 5000 + 1, timestamp '2026-01-01' + n * interval '3 min' from generate_series(1, 50000) n;
      create index on posts (author_id);
      analyze;`,
    check(_folder, _answer, query) {
      const counts = `select (select count(*) from members), (select count(*) from posts), (select count(*) from likes),
        (select count(*) from sign_ins), (select count(member_id) from sign_ins)`;
      const [scanned, left] = query(
        `begin; ${FORGET}; select sum(seq_tup_read + idx_tup_fetch) from pg_stat_xact_user_tables; ${counts}; rollback`,
      ).split("\n");
      return (
        query(counts) === "5000|40000|80000|50000|50000" && left === "4999|39992|79969|50000|49990" && scanned < 1000
      );
    },
  },

  "fourth-look-up": {
    task: "I am making the case for moving an old service off Python 3.6, and it uses named tuples heavily. Somewhere the release notes in the manual at SITE compare timings across versions. How long does reading a named tuple's field take there in 3.6 and in 3.9, and on what processor was that measured?",
    check: (_, answer) => gives(answer, 45, 18.7) && /4960\s?HQ/i.test(answer),
  },
};
