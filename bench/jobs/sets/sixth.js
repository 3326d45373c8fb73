// As in code.js and data.js.
import {
  britishDate,
  commitRenames,
  gives,
  goModule,
  goSource,
  holdsJust,
  install,
  isMendedBy,
  npmPackage,
  pagesRead,
  putDocument,
  pythonSource,
  tapePackage,
  testedPythonModule,
  times,
  xlsx,
} from "../inputs.js";

const MAKE_ROOM = `// makeRoom brings a site's cookies within the limit.
func (j *Jar) makeRoom(site map[string]entry) {
	for j.perSite > 0 && len(site) > j.perSite {
		victim := slices.MaxFunc(slices.Collect(maps.Values(site)), func(a, b entry) int {
			return cmp.Or(a.LastAccess.Compare(b.LastAccess), cmp.Compare(a.seqNum, b.seqNum))
		})
		delete(site, victim.id())
	}
}\n\n`;

// The wiki's script writes the day first, and a backup that failed is empty.
const BACKUPS = ["shop", "wiki"].flatMap((system, shift) => {
  const all = times(24, (at) => {
    const day = new Date(Date.UTC(2026, 0, 3 + shift * 2 + at * 5)).toISOString().slice(0, 10);
    const name = `${system}_${shift ? day.split("-").reverse().join("-") : day}.sql`;
    return { name, month: day.slice(0, 7), text: at % 9 === 5 + shift * 2 ? "" : `-- Dump ${at} of ${system}\n` };
  });
  const isKept = (it) => it === all.findLast(({ month, text }) => text && month === it.month);
  return all.map((it) => ({ ...it, path: `Backups/${isKept(it) ? "" : "To delete/"}${it.name}` }));
});

const INSTRUMENTS = times(9, (at) => ({ serial: `SN-${7310 + at * 47}`, tag: `LAB-${412 + at * 3}` }));
// The instrument, the day of its test, and whether it passed.
const CERTIFICATES = [
  [0, "2025-06-12", true],
  [1, "2026-01-20", true],
  [2, "2025-07-03", true],
  [3, "2025-11-18", true],
  [4, "2026-02-09", true],
  [5, "2024-10-22", true],
  [6, "2025-12-01", false],
  [7, "2026-03-16", true],
  [8, "2026-05-05", true],
  [6, "2026-01-14", true],
  [0, "2026-06-10", true],
  [3, "2026-07-21", false],
];

// Some have not left yet, and some changed their minds.
const LEAVERS = times(140, (at) => ({
  n: at * 13 + 5,
  day: new Date(Date.UTC(2026, 3, 1 + ((at * 17) % 130))),
  status: at % 12 === 7 ? "Withdrawn" : "Confirmed",
}));

const BANDS = [500, 2000, 5000, 20000];
const PARCELS = times(1100, (at) => {
  const n = at * 2 + 1;
  const agreed = 390 + (n % 3) * 210 + BANDS.findIndex((grams) => grams >= ((n * 7) % 90) * 100 + 100) * 145;
  return { n, agreed, billed: agreed + (at % 23 ? (at % 41 ? 0 : -60) : 145 + (at % 4) * 35) };
});

export default {
  "sixth-mend-go": {
    task: "Files that we encode in pieces sometimes come out corrupt, and go test is failing. Please put the code right and commit. Do not change the tests.",
    make(folder) {
      goModule(folder, "encoding/base32");
      folder.swap("base32.go", "if e.nbuf < 5 {", "if e.nbuf < 4 {");
      folder.commit("Start");
    },
    check: isMendedBy("go test ./..."),
  },

  "sixth-mend-javascript": {
    task: "Our work queue fails npm test since last week's clean-up. The tests describe what we want. Fix whatever is wrong in the queue, and commit.",
    commands: ["npm test ..."],
    make(folder) {
      tapePackage(folder, "fastq", "work-queue");
      install(folder, "reusify");
      folder.run("mv queue.js index.js");
      folder.swap("index.js", "if (next && _running <= _concurrency) {", "if (next) {");
      folder.swap("index.js", "    self.drain()\n    self.drain = noop", "    self.drain = noop\n    self.drain()");
      folder.commit("Start");
    },
    check: isMendedBy("npm test"),
  },

  "sixth-mend-python": {
    task: "A customer's saved preferences came back damaged, and python3 -m unittest is not passing either. Could you find the bug, fix it without changing the tests, and commit?",
    commands: ["python3 -m unittest ..."],
    make(folder) {
      testedPythonModule(folder, "plistlib", "preferences");
      folder.swap("preferences.py", "len(t) // 2", "len(value)");
      folder.commit("Start");
    },
    check: isMendedBy("python3 -m unittest"),
  },

  "sixth-refactor-go": {
    task: "This matcher reads strings, byte slices and readers through one small interface. Call that interface source, and its method that gives the character at a position runeAt. Unrelated things with the old names keep them, and the tests must pass.",
    make(folder) {
      goModule(folder, "regexp");
      // They need Go's internal packages.
      folder.run("rm -r syntax testdata exec*_test.go");
    },
    check: (folder) =>
      folder.passes("go test ./...") &&
      folder.count(/type source interface|\(\w+ \*input(String|Bytes|Reader)\) runeAt\(|\*machine\) step\(/g) === 5 &&
      folder.count(/type input\b|\) step\(pos/g) === 0,
  },

  "sixth-refactor-python": {
    task: "The package notation tries to import faster versions of some functions, written in C, which our platform never has. Take out those attempts, the names they define and the branches that choose them, so that only the plain Python is left. python3 example.py must print the same as now.",
    commands: ["python3 ..."],
    make(folder) {
      folder.copy(pythonSource("json"), "notation");
      folder.run("sed -i -E 's/\\b(from|import) json\\b/\\1 notation/' notation/*.py && rm notation/tool.py");
      folder.put(
        "example.py",
        `import notation\n\nvalue = notation.loads('{"a": [1, 2.5, "\\\\u00e9"]}')\nprint(notation.dumps(value), notation.dumps(value, ensure_ascii=False))\n`,
      );
    },
    check: (folder) =>
      folder.run("python3 -B example.py") === '{"a": [1, 2.5, "\\u00e9"]} {"a": [1, 2.5, "é"]}' &&
      !folder.passes("grep -E '^ *(from|import) _?json\\b|\\bc_(make|scan|encode)' notation/*.py"),
  },

  "sixth-refactor-typescript": {
    task: "For our next major version, remove the deprecated operator that picks a named property out of each value, and the deprecated one that turns every value into the same constant. Their files, their exports and the links to them in comments all go. Whatever else uses them must behave as before.",
    make(folder) {
      folder.copy(npmPackage("rxjs/src"), "src");
      folder.run("rm src/*.json src/*.js");
      const compilerOptions = { strict: true, noEmit: true, target: "es2022", module: "preserve", types: [] };
      folder.put("tsconfig.json", JSON.stringify({ compilerOptions, include: ["src"] }));
    },
    check: (folder) =>
      !folder.files().some((path) => /\/(pluck|mapTo)\.ts$/.test(path)) &&
      folder.count(/(@link |\/)(pluck|mapTo)\b|^(?!\s*(\*|\/\/)).*\b(pluck|mapTo)\(/gm) === 0 &&
      folder.count(/^export \{ (map|(concat|merge|switch)MapTo) \}/gm) === 8 &&
      /import \{ map \}.*\bmap\(\(\w*\) => value\)/s.test(folder.read("src/internal/operators/delayWhen.ts")),
  },

  "sixth-explain-python": {
    task: "Our crawler uses this modified download library. One broken site sends us from page A to page B and back again for ever, and another redirects to a new address every time. How many requests does each site get from one download, counting the first, before we give up?",
    make(folder) {
      folder.copy(pythonSource("urllib"), "download");
      folder.run("sed -i 's/\\burllib\\b/download/g' download/*.py");
      folder.swap("download/request.py", "max_repeats = 4", "max_repeats = 11");
      folder.swap("download/request.py", "max_redirections = 10", "max_redirections = 26");
    },
    check: (_, answer) => gives(answer, 23, 27),
  },

  "sixth-explain-javascript": {
    task: "Our command-line tool is built on this fork. When people mistype a command, it sometimes offers the right one and sometimes does not, and I have to explain that in our help pages. How close must the typing be? Give me the actual thresholds.",
    make(folder) {
      folder.copy(npmPackage("commander"));
      folder.swap("lib/suggestSimilar.js", "maxDistance = 3", "maxDistance = 5");
      folder.swap("lib/suggestSimilar.js", "minSimilarity = 0.4", "minSimilarity = 0.65");
    },
    check: (_, answer) =>
      (gives(answer, 5) || /\bfive\b/i.test(answer)) && [0.65, 65, 0.35, 35].some((share) => gives(answer, share)),
  },

  "sixth-review": {
    task: "I am asked to approve this branch for main today. Does the code do what its commit messages promise? If not, what would users notice?",
    make(folder) {
      folder.copy(goSource("net/http/cookiejar"));
      folder.copy(goSource("net/http/internal/ascii/print.go"), "ascii/print.go");
      folder.put("go.mod", "module example.com/jar\n\ngo 1.26\n");
      folder.run("rm example_test.go dummy*_test.go && sed -i 's#net/http/internal/#example.com/jar/#' *.go");
      folder.commit("Start");
      folder.run("git switch -qc bounded");
      commitRenames(folder, "*.go", "Say what the helpers do", { jarKey: "siteOf", hasDotSuffix: "isSubdomain" });
      const option = "\t// MaxPerSite limits the cookies kept for a site. Zero means no limit.\n\tMaxPerSite int\n\n";
      folder.swap("jar.go", "type Options struct {\n", `type Options struct {\n${option}`);
      folder.swap("jar.go", "type Jar struct {\n", "type Jar struct {\n\tperSite int\n\n");
      folder.swap("jar.go", "= o.PublicSuffixList\n", "= o.PublicSuffixList\n\t\tjar.perSite = o.MaxPerSite\n");
      folder.commit("Add an option for the number of cookies per site, off by default");
      folder.swap("jar.go", '\t"net"\n', '\t"maps"\n\t"net"\n');
      folder.swap("jar.go", "= e\n\t\tmodified = true", "= e\n\t\tj.makeRoom(submap)\n\t\tmodified = true");
      folder.swap("jar.go", "// canonicalHost strips", `${MAKE_ROOM}// canonicalHost strips`);
      folder.commit("When a site is over its limit, drop the cookie that has gone unused longest");
      commitRenames(folder, "*.go", "Spell out two names", { psList: "suffixes", nextSeqNum: "nextSequence" });
    },
    check: (_, answer) =>
      /newest|latest|freshest|most.recent|MinFunc|just (been |was )?(set|added|stored)|new(ly \w+)? (cookie|one)/i.test(
        answer.replace(/[*_`]/g, ""),
      ),
  },

  "sixth-sort": {
    task: "Backups is getting full. For each system, keep just the last good backup of each month there, and move all the others to Backups/To delete. An empty file means that the backup failed.",
    make(folder) {
      for (const { name, text } of BACKUPS) folder.put(`Backups/${name}`, text);
    },
    check: (folder) =>
      holdsJust(
        folder,
        BACKUPS.map(({ path, text }) => [path, text]),
      ),
  },

  "sixth-documents": {
    task: "The auditor comes on 15 September 2026. Going by our procedure, register and certificates, which of the instruments that we use will not be in calibration on that day? Give me just their asset tags, and no others.",
    make(folder) {
      putDocument(folder, "Procedure.docx", [
        "Every instrument in use must have passed its most recent calibration.",
        "A pass holds for twelve months from the day of the test. For pipettes it holds for six, and for weights 24.",
        "Retired instruments stay on the register, and need no calibration.",
      ]);
      const kinds = "Balance Pipette Thermometer Balance Thermometer Weights Balance Pipette Pipette".split(" ");
      const rows = INSTRUMENTS.map(({ tag, serial }, at) => [tag, kinds[at], serial, at === 2 ? "Retired" : "In use"]);
      rows.push(["LAB-460", "Thermometer", "SN-7902", "In use"]);
      const head = [["Instrument register"], [], ["Asset tag", "Kind", "Serial number", "State"]];
      folder.put("Register.xlsx", xlsx("Instruments", [...head, ...rows]));
      for (const [at, [n, day, passed]] of CERTIFICATES.entries())
        putDocument(folder, `Certificates/C${5520 + ((at * 5) % 12)}.pdf`, [
          "Certificate of calibration",
          `Item: ${kinds[n]}, serial number ${INSTRUMENTS[n].serial}`,
          `Tested on ${britishDate(new Date(day), "long")}, at ${19 + (at % 3)} degrees and ${41 + at}% humidity.`,
          passed ? "All readings were within tolerance." : "Two readings were out of tolerance. Returned unadjusted.",
          "The results relate only to the item tested, and are traceable to national standards.",
        ]);
    },
    check: (_, answer) => [...new Set(answer.match(/\b4\d\d\b/g))].sort().join() === "415,421,460",
  },

  "sixth-join-leavers": {
    task: "Personnel sent this list of leavers. In the PostgreSQL database, switch off every account of those whose last day was on or before 30 June 2026, unless they took back their notice. Touch nothing else. How many accounts were still on?",
    sql: `
      create table staff (id int primary key, staff_no text unique);
      create table accounts (id int primary key, staff_id int references staff, system text, enabled boolean);
      insert into staff select 5000 + n, lpad(n::text, 6, '0') from generate_series(1, 1700) n;
      insert into accounts select s * 2000 + n, 5000 + n, (array['mail', 'vpn', 'payroll'])[s], (n + s) % 4 > 0
        from generate_series(1, 3) s, generate_series(1, 1700) n where n % s = 0;
      analyze;`,
    make(folder) {
      const rows = LEAVERS.map(({ n, day, status }) => `${n}\t${britishDate(day)}\t${status}\r\n`);
      folder.put("Leavers.txt", Buffer.from(`\ufeffStaff no.\tLast day\tNotice\r\n${rows.join("")}`, "utf16le"));
    },
    check(_, answer, query) {
      const gone = LEAVERS.filter(({ day, status }) => status === "Confirmed" && day < new Date("2026-07-01"));
      const [wasOn, hasLeft] = ["(id % 2000 + id / 2000) % 4 > 0", `id % 2000 in (${gone.map(({ n }) => n)})`];
      return (
        query(`select count(*) from accounts where enabled = (${wasOn} and not ${hasLeft})`) === "3116" &&
        gives(answer, query(`select count(*) from accounts where ${wasOn} and ${hasLeft}`))
      );
    },
  },

  "sixth-join-parcels": {
    task: "I think that our carrier overbills us. The spreadsheet is their invoice, and the PostgreSQL database has our shipments and the prices that we agreed. On how many parcels did they charge more than agreed, and by how much in all? Ignore those where they charged less, and do not change the database.",
    sql: `
      create table countries (code text primary key, zone int);
      create table agreed_prices (zone int, up_to_grams int, price_cents int, primary key (zone, up_to_grams));
      create table shipments (id int primary key, tracking_no text unique, country text references countries, weight_kg numeric);
      insert into countries values ('DE', 0), ('FR', 1), ('SE', 2);
      insert into agreed_prices select z, grams, 390 + z * 210 + (b - 1) * 145
        from generate_series(0, 2) z, unnest(array[${BANDS}]) with ordinality bands (grams, b);
      insert into shipments select n, 'PX' || 880000 + n, (array['DE', 'FR', 'SE'])[n % 3 + 1], round((n * 7 % 90 + 1) / 10.0, 1) from generate_series(1, 2600) n;
      analyze;`,
    make(folder) {
      const rows = PARCELS.map(({ n, billed }) => [`PX${880000 + n}`, "Standard", billed / 100]);
      const total = ["Total", "", PARCELS.reduce((sum, { billed }) => sum + billed, 0) / 100];
      const head = [["Invoice 2026-0815"], [], ["Parcel", "Service", "Charge (EUR)"]];
      folder.put("Carrier invoice August.xlsx", xlsx("Invoice", [...head, ...rows, [], total]));
    },
    check(_, answer) {
      const extras = PARCELS.map(({ agreed, billed }) => billed - agreed).filter((cents) => cents > 0);
      return gives(answer, extras.length, extras.reduce((sum, cents) => sum + cents) / 100);
    },
  },

  "sixth-tune": {
    task: "Our tills ask the PostgreSQL database for a loyalty card's points with a query like select points_of(6300001234), and it has become slow, though I am told that the index is there. Make it fast with the same results. The tills cannot be changed, and I want no more indexes.",
    sql: `
      create table movements (id int primary key, card_no bigint, points int, voided boolean);
      insert into movements select n, 6300000000 + n % 20000, n % 83 - 20, n % 7 = 0 from generate_series(1, 300000) n;
      create index on movements (card_no);
      create function points_of(card numeric) returns bigint language plpgsql stable as $$
        begin return (select coalesce(sum(points), 0) from movements where card_no = card and not voided); end $$;
      analyze;`,
    check(_folder, _answer, query) {
      const rows = times(15, (at) => 777 + at * 20000).filter((n) => n % 7);
      const points = rows.reduce((sum, n) => sum + (n % 83) - 20, 0);
      const earn = "insert into movements values (0, 6300000777, 5, false)";
      return (
        query("select count(*), (select count(*) from pg_indexes where schemaname = 'public') from movements") ===
          "300000|2" &&
        pagesRead(query, "select points_of(6300000777)") < 600 &&
        query(`begin; ${earn}; select points_of(6300000777), points_of(1); rollback`) === `${points + 5}|0`
      );
    },
  },

  "sixth-look-up": {
    task: "The names of the files in ZIP archives from our Japanese partner come out garbled in Python. According to the manual at SITE, what do I pass to read them properly, and is there a switch for that on the command line? I would also like to thank whoever added it: whom do the release notes credit?",
    check: (_, answer) =>
      [/metadata_encoding/, /--metadata-encoding/, /Turnbull/i, /Storchaka/i].every((part) => part.test(answer)),
  },
};
