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
  pagesRead,
  pdf,
  pythonModule,
  pythonSource,
  times,
} from "../inputs.js";

const TEAMS = ["Design", "Finance", "Legal", "Sales", "Support"];

// Each export has a first download. Some were downloaded again, and some of those had changed by then.
const DOWNLOADS = times(28, (at) => {
  const [stem, kind] = [`${TEAMS[at % 5]} export ${at + 1}`, ["csv", "txt", "CSV", "md"][at % 4]];
  const text = (shift) =>
    `item,hours\n${times(30, (n) => `${n + 1},${(n * at + at + (n === 17 ? shift : 0)) % 9}\n`).join("")}${stem},0\n`;
  const first = { name: `${stem}.${kind}`, text: text(0) };
  return at % 2 && at % 3
    ? [first]
    : [first, { name: `${stem} (1).${kind}`, text: text(at % 5 ? 0 : 1), same: at % 5 > 0 }];
}).flat();

const POLICIES = {
  "Travel policy 2025.pdf": [
    "Travel policy, in force from 1 January 2025",
    "Hotels are repaid up to EUR 130 a night in band A cities, EUR 105 in band B and EUR 85 in band C.",
    "Meals are paid as a flat EUR 32 for each night away. The list of cities gives the bands.",
  ],
  "List of cities.docx": [
    "Bands of cities, January 2025",
    "Band A: London, Paris, Zurich, Oslo",
    "Band B: Berlin, Madrid, Milan, Vienna",
    "Band C: Porto, Krakow, Riga, and all others",
  ],
  "Memo 2025-09.docx": [
    "Memo from Finance",
    "From 1 October 2025 the daily allowance for food rises to EUR 37. Nothing else changes.",
  ],
  "Memo 2026-01.pdf": [
    "Memo from Finance",
    "From 1 February 2026 the caps on lodging are EUR 150 in band A, EUR 118 in band B and EUR 92 in band C.",
  ],
  "Memo 2026-03.docx": ["Memo from Finance", "From 15 March 2026 Porto and Riga move to band B, and Milan to band A."],
  "Memo 2026-05.pdf": ["Memo from Finance", "From 1 September 2026 the cap for band B will be EUR 126 a night."],
  "Proposal.docx": [
    "Draft for discussion, not approved",
    "Sales proposes EUR 45 for meals, and one cap of EUR 160 for all hotels from April 2026.",
  ],
  "Home working.pdf": [
    "Working from home",
    "Staff may claim EUR 25 a month for their connection, and EUR 300 once for a desk and chair.",
  ],
  "Company cars.docx": [
    "Company cars",
    "Private cars are repaid at EUR 0.35 a kilometre. Parking at a hotel is repaid in full.",
  ],
};

const USAGE = `select d.site, count(*) as readings, sum(r.kwh) as kwh
from readings r join devices d on d.id = r.device_id
where to_char(r.taken_at, 'YYYY-MM-DD') = '2026-03-14'
group by d.site order by d.site`;

const amountOf = (n) => 200 + ((n * 37) % 900) + 0.4;
const paymentsOf = (n) =>
  n % 23 === 0 ? [] : n % 31 === 0 ? [150] : n % 7 === 0 ? [100, amountOf(n) - 100] : [amountOf(n)];

export default {
  "third-mend-go": {
    task: "go test started failing in this module. The tests are fine, so please repair the code and commit the repair.",
    make(folder) {
      goModule(folder, "text/scanner");
      folder.swap("scanner.go", "ch = s.scanDigits(s.next(), 16, 4)", "ch = s.scanDigits(s.next(), 10, 4)");
      folder.commit("Start");
    },
    check: isMendedBy("go test ./..."),
  },

  "third-mend-javascript": {
    task: "I cannot release this package because npm test fails. Track down the bug, leave the tests as they are, and commit.",
    commands: ["npm test ..."],
    make(folder) {
      folder.copy(npmPackage("fast-uri"));
      install(folder, "tape");
      // These two compare it with other packages.
      folder.run("rm test/ajv.test.js test/compatibility.test.js");
      folder.put(
        "package.json",
        JSON.stringify({ name: "addresses", scripts: { test: "node node_modules/tape/bin/tape 'test/*.js'" } }),
      );
      folder.swap("lib/schemes.js", "(secure ? 443 : 80)", "(secure ? 80 : 443)");
      folder.commit("Start");
    },
    check: isMendedBy("npm test"),
  },

  "third-mend-python": {
    task: "python3 -m unittest reports failures. What the tests expect is right: correct the code, and commit when they pass.",
    commands: ["python3 -m unittest ..."],
    make(folder) {
      pythonModule(folder, "difflib", "changes");
      folder.swap("changes.py", "return 2.0 * matches / length", "return 2.0 * matches / (length + 1)");
      folder.commit("Start");
    },
    check: (folder) =>
      isMendedBy("python3 -m unittest")(folder) &&
      folder.passes(`python3 -c "import changes; assert changes.SequenceMatcher(None, 'ab', 'ac').ratio() == 0.5"`),
  },

  "third-refactor-go": {
    task: "In this Go package, the parser and the lexer each have a method for looking at what comes next without consuming it, under the same name, which confuses me. Rename the lexer's to peekRune, and the parser's to peekToken. It must still build.",
    make: (folder) => goModule(folder, "text/template/parse"),
    check: (folder) =>
      folder.passes("go test ./...") &&
      folder.count(/[. ]peek\(/g) === 0 &&
      folder.count(/\*lexer\) peekRune\(|\*Tree\) peekToken\(|\*Tree\) peekNonSpace\(/g) === 3,
  },

  "third-refactor-python": {
    task: "In the package settings, move the exception for bad input, and the helper that adds the line and column to its message, out of the parser into a new module settings/_errors.py. Code that uses the package must work as before.",
    commands: ["python3 ..."],
    make(folder) {
      folder.copy(pythonSource("tomllib"), "settings");
      folder.put(
        "example.py",
        'import settings\n\ntry:\n    settings.loads("a = 1\\nb = ?")\nexcept settings.TOMLDecodeError as error:\n    print(error)\n',
      );
    },
    check: (folder) =>
      folder.run("python3 -B example.py") === "Invalid value (at line 2, column 5)" &&
      [/^class TOMLDecodeError/m, /^def suffixed_err/m].every(
        (start) => start.test(folder.read("settings/_errors.py")) && !start.test(folder.read("settings/_parser.py")),
      ),
  },

  "third-explain": {
    task: "We run this patched web framework with thousands of middleware functions that all pass on at once. What keeps it from overflowing the stack, and after how many steps does that set in, for the application's middleware and for the handlers of a single route?",
    make(folder) {
      folder.copy(npmPackage("express"));
      folder.run("rm -rf node_modules");
      folder.swap("lib/router/index.js", "++sync > 100", "++sync > 240");
      folder.swap("lib/router/route.js", "++sync > 100", "++sync > 75");
    },
    check: (_, answer) => /setImmediate|event.loop/i.test(answer) && /\b24[01]/.test(answer) && /\b7[56]/.test(answer),
  },

  "third-review": {
    task: "A colleague says that the commits on this branch, compared with main, are pure tidying. Is that so? If not, which commit should I object to, and which function does it break?",
    make(folder) {
      goModule(folder, "archive/tar");
      folder.run("rm -r testdata *_test.go");
      // Only the standard library may import the real one.
      folder.swap("common.go", '"internal/godebug"', '"example.com/archive/tar/godebug"');
      folder.put(
        "godebug/godebug.go",
        'package godebug\n\nimport "os"\n\ntype Setting string\n\nfunc New(name string) Setting { return Setting(name) }\nfunc (s Setting) Value() string { return os.Getenv(string(s)) }\nfunc (Setting) IncNonDefault() {}\n',
      );
      folder.commit("Start");
      folder.run("git switch -qc tidy");
      commitRenames(folder, "*.go", "Name the padding helper", {
        blockPadding: "paddingAfter",
        zeroBlock: "emptyBlock",
      });
      commitRenames(folder, "*.go", "Say what the text helpers do", { hasNUL: "containsNUL", toASCII: "dropNonASCII" });
      folder.swap("writer.go", "nlen > nameSize", "nlen > prefixSize");
      commitRenames(folder, "*.go", "Clarify the field widths", { nameSize: "nameWidth", prefixSize: "prefixWidth" });
      commitRenames(folder, "*.go", "Reword the sparse helpers", {
        endOffset: "end",
        alignSparseEntries: "alignHoles",
      });
    },
    check: (folder, answer) =>
      /splitUSTARPath/i.test(answer) &&
      (/field widths/i.test(answer) || answer.includes(folder.run("git rev-parse --short=7 tidy~1"))),
  },

  "third-sort": {
    task: "I downloaded many of the files in Downloads twice. Move each second copy that is exactly the same as its original to Downloads/Duplicates. Copies that differ, and the originals, stay where they are.",
    make(folder) {
      for (const { name, text } of DOWNLOADS) folder.put(`Downloads/${name}`, text);
    },
    check: (folder) =>
      holdsJust(
        folder,
        DOWNLOADS.map(({ name, text, same }) => [`Downloads/${same ? "Duplicates/" : ""}${name}`, text]),
      ),
  },

  "third-documents": {
    task: "I spent three nights in Porto in June 2026, at a hotel that cost 140 euros a night. Going by our policies and memos in this folder, how much can I claim in all for the hotel and meals?",
    make(folder) {
      const closing = [
        "This applies to all staff and to contractors who travel or work on our behalf.",
        "Send claims within 30 days, with receipts where a cost is repaid. Your manager approves each claim.",
        "Approved claims are paid with the next salary. Other currencies are converted at the rate of the day.",
        `Questions go to the contact for your team: ${TEAMS.join(", ")}.`,
      ];
      for (const [name, lines] of Object.entries(POLICIES))
        folder.put(`policies/${name}`, (name.endsWith("pdf") ? pdf : docx)([...lines, ...closing]));
    },
    check: (_, answer) => gives(answer, 3 * (118 + 37)),
  },

  "third-join": {
    task: "Here is our bank's export. Of the invoices in the PostgreSQL database, leaving out cancelled ones, how many has it not shown to be paid in full, and how much is still owed on them? Do not change the database.",
    sql: `
      create table clients (id int primary key, name text);
      create table invoices (id int primary key, reference text unique, client_id int references clients, gross numeric, state text);
      insert into clients select n, 'Client ' || n from generate_series(1, 80) n;
      insert into invoices select n, 'INV-' || 20000 + n, n % 80 + 1, 200 + n * 37 % 900 + 0.4,
        case when n % 92 = 0 then 'cancelled' else 'sent' end from generate_series(1, 1100) n;
      analyze;`,
    make(folder) {
      const rows = times(1100, (at) => at + 1).flatMap((n) => {
        const date = new Date(Date.UTC(2026, 0, 2 + n / 7)).toLocaleDateString("en-GB", { timeZone: "UTC" });
        const text = n % 10 === 3 ? `inv-${20000 + n} thanks` : `CLIENT ${(n % 80) + 1}, REF INV-${20000 + n}`;
        const money = (amount) => amount.toLocaleString("en", { minimumFractionDigits: 2 });
        const paid = paymentsOf(n).map((amount) => `${date},"${text}","${money(amount)}",`);
        return n % 50 ? paid : [...paid, `${date},"ACCOUNT FEE",,"12.00"`];
      });
      folder.put("statement.csv", `\ufeffDate,Description,Paid in,Paid out\r\n${rows.join("\r\n")}\r\n`);
    },
    check(_, answer) {
      const owed = times(1100, (at) => at + 1)
        .filter((n) => n % 92)
        .map((n) => paymentsOf(n).reduce((left, paid) => left - paid, amountOf(n)))
        .filter((left) => left > 0.005);
      return gives(
        answer,
        owed.length,
        owed.reduce((sum, left) => sum + left),
      );
    },
  },

  "third-tune": {
    task: "The daily report in usage.sql gets slower as the PostgreSQL database grows. I may not add indexes or change tables there. Rewrite the query in that file so that it is fast and gives the same rows.",
    sql: `
      create table devices (id int primary key, site text);
      create table readings (id int primary key, device_id int, taken_at timestamp, kwh numeric);
      insert into devices select n, 'Building ' || n % 5 + 1 from generate_series(1, 200) n;
      insert into readings select n, n % 200 + 1, timestamp '2025-06-01' + n * interval '2 min', n % 53 * 0.25
        from generate_series(1, 300000) n;
      create index on readings (taken_at);
      analyze;`,
    make: (folder) => folder.put("usage.sql", `${USAGE};\n`),
    check: (folder, _, query) =>
      query(folder.read("usage.sql")) === query(USAGE) &&
      /\breadings\b.*\bdevices\b|\bdevices\b.*\breadings\b/s.test(folder.read("usage.sql")) &&
      query("select count(*) from pg_indexes where schemaname = 'public'") === "3" &&
      pagesRead(query, folder.read("usage.sql")) < 1000,
  },

  "third-look-up": {
    task: "I want to read part of a large binary value in SQLite from Python without loading all of it. According to the manual at SITE, which method does that? I would also like to read the discussion behind it: which issue number do the release notes give?",
    check: (_, answer) => /blobopen/.test(answer) && gives(answer, 24905),
  },
};
