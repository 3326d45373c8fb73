// As in code.js and data.js.
import {
  britishDate,
  commitRenames,
  gives,
  goModule,
  goSource,
  holdsJust,
  isMendedBy,
  npmPackage,
  pagesRead,
  pdf,
  putDocument,
  pythonSource,
  tapePackage,
  testedPythonModule,
  times,
} from "../inputs.js";

const SEND_SMALLEST = `SendStream.prototype.sendSmallest = function sendSmallest (path, stat) {
  var self = this
  if (!this._precompressed) return this.send(path, stat)
  if (headersSent(this.res)) return this.headersAlreadySent()
  vary(this.res, 'Accept-Encoding')
  if (accepts(this.req).encoding('gzip', 'identity') !== 'gzip') return this.send(path, stat)
  fs.stat(path + '.gz', function onstat (err, packed) {
    if (err || !packed.isFile() || packed.mtime < stat.mtime) return self.send(path, stat)
    self.type(path)
    self.res.setHeader('Content-Encoding', 'gzip')
    self.send(path + '.gz', stat)
  })
}\n\n`;

// Two of the scans are not bills.
const SCANS = times(16, (at) => {
  const firm = ["Aquila Water", "Lyra Energy", "Orion Telecom"][(at + (at >> 2)) % 3];
  const [issued, due] = [0, 28].map((days) => new Date(Date.UTC(2025, 8, 14 + ((at * 7) % 16) * 19 + days)));
  const [from, by] = [issued, due].map((date) => britishDate(date, firm === "Lyra Energy" ? "short" : "long"));
  const [name, isBill] = [`Scan_${String(41 + at).padStart(4, "0")}.pdf`, at % 7 !== 5];
  const body = isBill
    ? [`Please pay EUR ${38 + at * 7}.60 by ${by}`, `Bill no. ${90417 + at * 53}`, `Date of issue: ${from}`]
    : [from, "Dear customer, we are moving to a new office. Your contract and prices stay the same."];
  const day = issued.toISOString().slice(0, 10);
  const text = pdf([firm, `Customer number ${5200 + firm.length}`, ...body, "Our help desk is open on weekdays."]);
  return { name, text, filed: isBill ? `Bills/${day.slice(0, 4)}/${day} ${firm}.pdf` : `Scans/${name}` };
});
const FILED = SCANS.map(({ filed, text }) => [filed, text]);

// For each applicant: years in a warehouse, the year that the licence runs out, and the salary asked.
const YEARS = [6, 2, 5, 8, 4, 9, 7, 1, 5, 3];
const LICENCES = [2025, 2028, 2027, 2029, 0, 2028, 2028, 2029, 2024, 2027];
const SALARIES = [31500, 29000, 32400, 33000, 30500, 36500, 35200, 27000, 32000, 31000];
const phoneOf = (at) => 900114 + at * 73;

// A later delivery shows that an address works again.
const eventsOf = (n) => [
  "delivered",
  ...(n % 19 ? (n % 13 ? [] : ["soft"]) : n % 4 ? ["hard"] : ["hard", "delivered"]),
];

const DEPARTMENTS = ["Deliveries", "Field service", "Sales", "Facilities"];
const FILLS = times(1300, (at) => ({
  day: new Date(Date.UTC(2026, 0, 1 + Math.floor(at / 7.2))),
  van: ((at * 11 + (at >> 4)) % 32) + 1,
  product: ["Diesel", "Unleaded 95", "Diesel", "Car wash", "Diesel Premium", "Shop", "Diesel"][at % 7],
  cents: (1800 + ((at * 977) % 8000)) * (at % 97 ? 1 : -1),
}));
const poundsOf = (fills) => (fills.reduce((sum, { cents }) => sum + cents, 0) / 100).toFixed(2);

const NEXT = "select * from next_to_send";

export default {
  "fifth-mend-go": {
    task: "After a merge, go test fails in our pattern parser, and I cannot make sense of the output. Please find the mistake in the code, fix it and commit. The tests are not at fault.",
    make(folder) {
      goModule(folder, "regexp/syntax");
      folder.swap("parse.go", "\t\t\tif hi > r[w-1] {\n\t\t\t\tr[w-1] = hi\n\t\t\t}\n", "\t\t\tr[w-1] = hi\n");
      folder.commit("Start");
    },
    check: isMendedBy("go test ./..."),
  },

  "fifth-mend-javascript": {
    task: "Someone tried to speed this library up, and now npm test fails, maybe for more than one reason. Get it green without editing the tests, and commit.",
    commands: ["npm test ..."],
    make(folder) {
      tapePackage(folder, "traverse", "walker");
      // It needs another package.
      folder.run("rm test/has.js");
      folder.swap("index.js", "path: [].concat(path),", "path: path,");
      folder.swap("index.js", "i === state.keys.length - 1", "i === state.keys.length");
      folder.commit("Start");
    },
    check: isMendedBy("npm test"),
  },

  "fifth-mend-python": {
    task: "Users say that some of their settings files no longer load properly, and python3 -m unittest fails as well. Fix the reader, leave the tests be, and commit.",
    commands: ["python3 -m unittest ..."],
    make(folder) {
      testedPythonModule(folder, "configparser", "inifile");
      folder.swap("inifile.py", "                indent_level = cur_indent_level\n", "");
      folder.commit("Start");
    },
    check: isMendedBy("python3 -m unittest"),
  },

  "fifth-refactor-go": {
    task: "This image package has two error types, one for a damaged file and one for a feature that it cannot handle. Give them and their methods a file of their own, errors.go, and call the first one CorruptError everywhere. The messages stay as they are, and the tests must pass.",
    make(folder) {
      goModule(folder, "image/png");
      // It needs the pictures of other packages.
      folder.run("rm fuzz_test.go");
    },
    check: (folder) =>
      folder.passes("go test -short ./...") &&
      !folder.passes("grep -w FormatError *.go") &&
      folder.read("errors.go").match(/(Corrupt|Unsupported)Error( +string|\) Error\(\))/g).length === 4 &&
      folder.read("errors.go").includes('"png: invalid format: "'),
  },

  "fifth-refactor-python": {
    task: "In the package checks, the module of odds and ends for writing failure messages has a name that says nothing. Call it formatting.py, with no stub left behind, and rename its helper that gives a class's dotted name to qualified_name. python3 example.py must work as before.",
    commands: ["python3 ..."],
    make(folder) {
      folder.copy(pythonSource("unittest"), "checks");
      folder.run("rm -rf checks/test && sed -i 's/\\bunittest\\b/checks/g' checks/*.py");
      folder.put(
        "example.py",
        "import checks\nimport checks.mock\n\n\nclass Sums(checks.TestCase):\n    def test_sum(self):\n        self.assertEqual(1 + 1, 2)\n\n\nprint(checks.defaultTestLoader.loadTestsFromTestCase(Sums).run(checks.TestResult()))\n",
      );
    },
    check: (folder) =>
      folder.run("python3 -B example.py") === "<checks.result.TestResult run=1 errors=0 failures=0>" &&
      !folder.files().includes("checks/util.py") &&
      folder.read("checks/formatting.py").includes("def qualified_name(") &&
      !folder.passes("grep -E '\\bstrclass\\b|\\butil\\.[a-z_]+' checks/*.py"),
  },

  "fifth-refactor-typescript": {
    task: "There are two nearly identical helpers here for putting a non-enumerable property on an object, one of which makes it read-only. Keep just the other, give it a last parameter writable that defaults to true, and switch the callers over so that nothing behaves differently.",
    make(folder) {
      folder.copy(npmPackage("mobx/src"), "src");
      const compilerOptions = { noEmit: true, target: "esnext", module: "preserve" };
      folder.put("tsconfig.json", JSON.stringify({ compilerOptions, include: ["src"] }));
    },
    check: (folder) =>
      folder.count(/addHiddenFinalProp/g) === 0 &&
      folder.count(/addHiddenProp\([^)]*writable(: boolean)? = true,?\s*\)[^}]*writable(: writable)?\s*[,}]/g) === 1 &&
      folder.count(/import \{[^}]*\baddHiddenProp\b[^}]*\baddHiddenProp\b/g) === 0 &&
      folder.count(/addHiddenProp\([^()]*\bfalse\s*\)/g) === 2 &&
      folder.count(/^import \{[^}]*\baddHiddenProp\b.*addHiddenProp\([^()]*adm,\s*false/gms) === 2,
  },

  "fifth-explain-javascript": {
    task: "This is our patched copy of an HTTP client, and we turn on its retrying with no options. If a server answers a GET with a bare 503 every time, how many requests does it get from us in all, and how many seconds do we spend waiting between them before we give up?",
    make(folder) {
      for (const path of ["lib", "index.js", "package.json", "LICENSE"])
        folder.copy(npmPackage(`undici/${path}`), path);
      const file = "lib/handler/retry-handler.js";
      folder.swap(file, "30 * 1000, // 30s,", "20 * 1000,");
      folder.swap(file, "500, // .5s", "300,");
      folder.swap(file, "timeoutFactor ?? 2", "timeoutFactor ?? 3");
      folder.swap(file, "maxRetries ?? 5", "maxRetries ?? 6");
    },
    check: (_, answer) =>
      (gives(answer, 7) || /\bseven\b/i.test(answer)) &&
      (gives(answer, 52) || gives(answer, 52000) || /fifty.two/i.test(answer)),
  },

  "fifth-explain-go": {
    task: "A customer's survey form, with about 800 short fields and no attachments, is rejected as too large by this in-house library, though it is only 90 kB. Which limit is it hitting, how high is that, and exactly what can our operators set to lift it without a new build?",
    make(folder) {
      folder.copy(goSource("mime"));
      folder.run("rm -r testdata multipart/testdata *_test.go */*_test.go");
      folder.run("sed -i '/^# Limits/,/^\\*\\//{/^\\*\\//!d}; s/multipartmaxparts/formitems/g' multipart/*.go");
      folder.swap("multipart/formdata.go", "maxParts := 1000", "maxParts := 3 << 8");
    },
    check: (_, answer) => gives(answer, 768) && /GODEBUG/i.test(answer) && /formitems/.test(answer),
  },

  "fifth-review": {
    task: "A contributor's branch, checked out here, teaches our file server to send a ready-made .gz copy of a file when there is one. Please review it against main. Will it work once we turn it on? If not, what exactly goes wrong?",
    make(folder) {
      folder.copy(npmPackage("send"));
      folder.run("rm -rf node_modules");
      folder.commit("Start");
      folder.run("git switch -qc precompressed");
      commitRenames(folder, "index.js", "Clearer names", { parseTokenList: "tokensOf", containsDotFile: "isHidden" });
      folder.run("sed -i 's/self\\.send(/self.sendSmallest(/' index.js");
      folder.swap("index.js", "/**\n * Transfer `path`.", `${SEND_SMALLEST}/**\n * Transfer \`path\`.`);
      folder.swap("index.js", "  this._maxage =", "  this._precompressed = !!opts.precompressed\n\n  this._maxage =");
      folder.swap("index.js", "var createError", "var accepts = require('accepts')\nvar createError");
      folder.swap("index.js", "var util = require('util')", "var util = require('util')\nvar vary = require('vary')");
      folder.swap("package.json", '"debug":', '"accepts": "~1.3.8",\n    "vary": "~1.1.2",\n    "debug":');
      folder.commit("Serve gzipped copies");
      const help =
        "Send `FILE.gz` in place of `FILE` to clients that accept gzip, unless it is\nolder. Off by default.";
      folder.swap("README.md", "##### root", `##### precompressed\n\n${help}\n\n##### root`);
      folder.commit("Describe the option");
    },
    check: (_, answer) =>
      /length|\bsize/i.test(answer) && /\bstats?\b|uncompressed|original|plain file|source file/i.test(answer),
  },

  "fifth-sort": {
    task: "My scanner left a heap of numbered PDFs in Scans. File each bill under Bills by the year it was issued, named for its date of issue and the company, like Bills/2024/2024-03-09 Lyra Energy.pdf. Anything that is not a bill stays put.",
    make(folder) {
      for (const { name, text } of SCANS) folder.put(`Scans/${name}`, text);
    },
    check: (folder) => holdsJust(folder, FILED),
  },

  "fifth-documents": {
    task: "This folder has our vacancy and everything that the applicants have sent. I have time for one phone call. Who is still in the running and meets every requirement, and what number do I ring? Give me that number only, not the others'.",
    make(folder) {
      putDocument(folder, "Vacancy.docx", [
        "Shift leader, from 1 September 2026. We can pay GBP 34,000 a year at most.",
        "You need three years in a warehouse, a forklift licence valid on your first day, and to be free for nights.",
      ]);
      for (const [at, years] of YEARS.entries()) {
        const licence = at % 2 ? "Forklift licence" : "Licensed for fork-lift trucks";
        putDocument(folder, `Applications/Application ${201 + at}.${at % 3 ? "pdf" : "docx"}`, [
          `Application ${201 + at}: shift leader. Telephone: 07700 ${phoneOf(at)}`,
          `${2026 - years} to 2026: ${["picker and packer", "goods-in clerk", "stock controller"][at % 3]} in a warehouse`,
          `${2020 - years} to ${2026 - years}: ${["shop assistant", "courier", "kitchen porter", "receptionist"][at % 4]}`,
          LICENCES[at] ? `${licence}, expiry March ${LICENCES[at]}` : "Full driving licence, expiry March 2031",
          at % 6 === 3 ? "I can only work days." : ["Any shift suits me.", "I am happy to work nights."][at % 2],
          `I am looking for GBP ${SALARIES[at].toLocaleString("en")} a year. References are available on request.`,
        ]);
      }
      putDocument(folder, "Letters/2 July.pdf", ["Application 203", "I have accepted another post, with regret."]);
      putDocument(folder, "Letters/6 July.docx", ["Application 207", "On reflection, I would accept GBP 33,500."]);
      putDocument(folder, "Letters/9 July.pdf", ["Application 201", "My test to renew the licence is in November."]);
    },
    check: (_, answer) => YEARS.every((_, at) => answer.replace(/[ -]/g, "").includes(phoneOf(at)) === (at === 6)),
  },

  "fifth-join-bounces": {
    task: "mail-events.json is an export from our mailing service. Some members have to get their renewal notice by post: those in the PostgreSQL database whose membership is active, and whose most recent email bounced permanently. Write them to letters.csv, with a header and the columns member_no and postcode, in order of number. Do not change the database.",
    sql: `
      create table people (id int primary key, email text, postcode text);
      create table memberships (member_no int primary key, person_id int references people, status text);
      insert into people select n, 'Reader' || n || '@example.org', lpad((n * 37 % 9000)::text, 5, '0') from generate_series(1, 2400) n;
      insert into memberships select 70000 + n, n, case when n % 5 = 0 then 'lapsed' else 'active' end from generate_series(1, 2400) n;
      analyze;`,
    make(folder) {
      const items = times(2600, (at) => at + 1).flatMap((n) =>
        eventsOf(n).map((kind, month) => ({
          recipient: `reader${n}@example.org`,
          time: new Date(Date.UTC(2026, 2 + month, 3, 8, n)).toISOString(),
          event: kind === "delivered" ? kind : "bounced",
          bounce: { hard: { type: "Permanent", code: 550 }, soft: { type: "Transient", code: 452 } }[kind],
        })),
      );
      items.sort((a, b) => b.time.localeCompare(a.time));
      folder.put("mail-events.json", JSON.stringify({ list: "Members", total: items.length, items }, null, 2));
    },
    check(folder) {
      const members = times(2400, (at) => at + 1).filter((n) => n % 5 && eventsOf(n).at(-1) === "hard");
      const rows = members.map((n) => `${70000 + n},${String((n * 37) % 9000).padStart(5, "0")}`);
      return folder.read("letters.csv").replace(/["\r]/g, "").trim() === ["member_no,postcode", ...rows].join("\n");
    },
  },

  "fifth-join-fuel": {
    task: "This is our fuel card statement for the half year. The PostgreSQL database knows which department had which van when. Counting only fuel, net of refunds, how much should Field service be charged? And how much was spent on fuel for vans that are not in the database at all? Do not change the database.",
    sql: `
      create table departments (id int primary key, name text);
      create table vehicles (id int primary key, plate text unique);
      create table assignments (vehicle_id int references vehicles, department_id int references departments, first_day date, last_day date);
      insert into departments select n, name from unnest(array['${DEPARTMENTS.join("','")}']) with ordinality d (name, n);
      insert into vehicles select n, 'KX' || 100 + n || 'TR' from generate_series(1, 30) n;
      insert into assignments select n, n % 4 + 1, date '2024-06-01', case when n % 3 = 0 then date '2026-04-09' end from generate_series(1, 30) n;
      insert into assignments select n, (n + 1) % 4 + 1, date '2026-04-10', null from generate_series(3, 30, 3) n;
      analyze;`,
    make(folder) {
      const head = "Fuel card statement,,,\r\nJanuary to June 2026,,,\r\n,,,\r\nDate,Registration,Product,Amount (£)";
      const rows = FILLS.map((it) => `${britishDate(it.day)},KX ${100 + it.van} TR,${it.product},${poundsOf([it])}`);
      const text = [head, ...rows, `Total,,,${poundsOf(FILLS)}`, ""].join("\r\n");
      folder.put("Fuel card H1 2026.csv", Buffer.from(text, "latin1"));
    },
    check(_, answer) {
      const fuel = FILLS.filter(({ product }) => /Diesel|Unleaded/.test(product));
      const departmentOf = ({ van, day }) => (van + Number(van % 3 === 0 && day >= new Date("2026-04-10"))) % 4;
      const charged = fuel.filter((fill) => fill.van <= 30 && departmentOf(fill) === 1);
      return gives(answer, poundsOf(charged), poundsOf(fuel.filter(({ van }) => van > 30)));
    },
  },

  "fifth-tune": {
    task: `Our mailer runs "${NEXT}" on the PostgreSQL database every second, and it keeps the server busy. Make that cheap, with the same results. The disk is nearly full, so whatever you add must stay under 1 MB, and nothing may be deleted.`,
    sql: `
      create table outbox (id int primary key, recipient text, priority int, send_after timestamp, attempts int, sent_at timestamp);
      insert into outbox select n, 'user' || n % 9000 || '@example.com', n % 7, timestamp '2025-01-01' + n * interval '1 min', n % 11,
        case when n % 97 > 0 then timestamp '2025-01-02' + n * interval '1 min' end from generate_series(1, 240000) n;
      create view next_to_send as select id, recipient from outbox
        where sent_at is null and attempts < 5 and send_after <= localtimestamp order by priority desc, send_after limit 25;
      analyze;`,
    check(_folder, _answer, query) {
      const due = times(2474, (at) => (at + 1) * 97).filter((n) => n % 7 === 6 && n % 11 < 5);
      const urgent = "insert into outbox values (0, '', 9, '2025-01-01', 0, null)";
      const added = `select sum(pg_relation_size(oid)) from pg_class
        where relnamespace = 'public'::regnamespace and relname not in ('outbox', 'outbox_pkey')`;
      return (
        query(`select count(*), (${added}) < 2 ^ 20 from outbox`) === "240000|t" &&
        pagesRead(query, NEXT) < 200 &&
        query(`begin; ${urgent}; select id from next_to_send; rollback`) === [0, ...due.slice(0, 24)].join("\n")
      );
    },
  },

  "fifth-look-up": {
    task: "On our Windows build machines the py command sometimes quits with exit code 111, and once with 108, before our script has started. What does the manual at SITE call those two codes? And under which issue number do its release notes say that py learned to list the installed Pythons?",
    check: (_, answer) => /RC_INSTALLING/i.test(answer) && /RC_NO_COMMANDLINE/i.test(answer) && gives(answer, 30362),
  },
};
