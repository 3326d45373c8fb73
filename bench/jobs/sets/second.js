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
  xlsx,
} from "../inputs.js";

const FIRMS = ["alder", "birch", "cedar", "hazel", "larch", "maple", "rowan"];

const MAIL = times(42, (at) => {
  const [from, copy] = [FIRMS[(at * 3 + (at >> 2)) % 7], FIRMS[at % 7]];
  const sender = at % 3 ? `"Accounts" <accounts@${from}.example>` : `Sales@${from.toUpperCase()}.example`;
  const date = new Date(Date.UTC(2026, 0, 5 + at * 4)).toUTCString();
  const text = `To: office@example.com\r\nCc: orders@${copy}.example\r\nFrom: ${sender}\r\nDate: ${date}\r\nSubject: Re: Order ${700 + at}\r\n\r\nThank you, that is confirmed.\r\n\r\n> From: office@example.com\r\n> Can you confirm order ${700 + at}?\r\n`;
  return { name: `Re Order ${700 + at}.eml`, domain: `${from}.example`, text };
});

// The firm, the day in May, the price of a chair, and delivery.
const QUOTES = [
  [0, 4, 172, 350],
  [1, 5, 164, 900],
  [2, 5, 159, 240],
  [3, 6, 181, 0],
  [4, 7, 177, 120],
  [5, 11, 169, 610],
  [6, 12, 186, 0],
  [2, 18, 178, 240],
  [4, 20, 171, 185],
];

const TICKETS = `select t.id, t.subject, t.opened_at from tickets t join users u on u.id = t.user_id
  where lower(u.email) = 'user4711@example.com' order by t.opened_at desc limit 20`;

export default {
  "second-mend-go": {
    task: "CI has gone red on this Go module. Find the bug and fix it without touching the tests, then commit.",
    make(folder) {
      goModule(folder, "encoding/csv");
      folder.swap("reader.go", "n >= 2 && line[n-2] == '\\r'", "n > 2 && line[n-2] == '\\r'");
      folder.commit("Start");
    },
    check: isMendedBy("go test ./..."),
  },

  "second-mend-javascript": {
    task: "npm test fails here, and the tests are right. Please get it passing and commit the fix.",
    commands: ["npm test ..."],
    make(folder) {
      folder.copy(npmPackage("minimist"));
      install(folder, "tape");
      folder.put(
        "package.json",
        JSON.stringify({ name: "flags", scripts: { test: "node node_modules/tape/bin/tape 'test/*.js'" } }),
      );
      folder.swap("index.js", "keys.slice(0, -1).forEach", "keys.slice(1, -1).forEach");
      folder.commit("Start");
    },
    check: isMendedBy("npm test"),
  },

  "second-mend-python": {
    task: "Several tests broke at once (python3 -m unittest). Their expected values are correct. Fix the cause and commit.",
    commands: ["python3 -m unittest ..."],
    make(folder) {
      pythonModule(folder, "statistics", "averages");
      folder.swap("averages.py", "sxx_partials[d] += n * n", "sxx_partials[d] = n * n");
      folder.commit("Start");
    },
    check: (folder) =>
      isMendedBy("python3 -m unittest")(folder) &&
      folder.passes(`python3 -c "import averages; assert averages.pvariance([2, 4, 4, 4, 5, 5, 7, 9]) == 4"`),
  },

  "second-refactor-typescript": {
    task: "This library has a small helper that returns a draft's copy if there is one, and otherwise its original. Its name says nothing. Rename it to copyOrBase wherever it is used.",
    make(folder) {
      folder.copy(npmPackage("immer/src"), "src");
      folder.copy(npmPackage("immer/readme.md"), "readme.md");
      const compilerOptions = { strict: true, noEmit: true, target: "es2020", module: "preserve" };
      folder.put("tsconfig.json", JSON.stringify({ compilerOptions, include: ["src"] }));
      folder.put("CONTRIBUTING.md", "Rebase on the latest main, and test with the latest release of Node.\n");
    },
    check: (folder) =>
      folder.count(/\blatest[(,]/g) === 0 &&
      folder.count(/\bcopyOrBase[(,]/g) === 21 &&
      folder.read("src/utils/common.ts").includes("export function copyOrBase(") &&
      !folder.read("CONTRIBUTING.md").includes("copyOrBase"),
  },

  "second-refactor-javascript": {
    task: "The function that writes an argument's name as <name> or [name] for the help text belongs in a file of its own. Move it to lib/format.js and have its users take it from there. Leave no re-export behind.",
    commands: ["node ..."],
    make(folder) {
      folder.copy(npmPackage("commander"));
      folder.put(
        "example.js",
        'const { program } = require(".");\n\nprogram.name("box").command("pack <file> [more...]");\nconsole.log(program.helpInformation(), program.commands[0].usage());\n',
      );
    },
    check: (folder) =>
      folder.run("node example.js").match(/<file> \[more\.\.\.\]/g).length === 2 &&
      !folder.read("lib/argument.js").includes("humanReadableArgName") &&
      folder.read("lib/format.js").includes("variadic") &&
      ["help", "command"].every((name) => /require\(.\.\/format/.test(folder.read(`lib/${name}.js`))),
  },

  "second-explain": {
    task: "This is our fork of a Go database package. If the driver keeps saying that the connection is broken, how many times in all is a query tried before the caller gets the error, and what is different about the last try?",
    make(folder) {
      goModule(folder, "database/sql");
      folder.swap("sql.go", "maxBadConnRetries = 2", "maxBadConnRetries = 6");
    },
    check: (_, answer) => /\b(7|7th|seven|seventh)\b/i.test(answer) && /new|fresh/i.test(answer),
  },

  "second-review": {
    task: "Please review this branch before I merge it into main. It is meant to rename things and nothing more. If it changes behaviour anywhere, tell me in which function, and how.",
    make(folder) {
      folder.copy(pythonSource("http"), "web");
      folder.commit("Start");
      folder.run("git switch -qc clearer-names");
      commitRenames(folder, "web/*.py", "Spell out the cookie helpers", {
        _is_legal_key: "_is_valid_name",
        _unquote: "_strip_quotes",
        _getdate: "_expiry_text",
      });
      folder.swap("web/client.py", "len(headers) > _MAXHEADERS", "len(headers) > _MAXLINE");
      commitRenames(folder, "web/*.py", "Spell out the limits", { _MAXLINE: "_MAX_LINE", _MAXHEADERS: "_MAX_HEADERS" });
      commitRenames(folder, "web/*.py", "Spell out the states", {
        _CS_IDLE: "_STATE_IDLE",
        _CS_REQ_SENT: "_STATE_SENT",
        _CS_REQ_STARTED: "_STATE_STARTED",
      });
      folder.run("git switch -q main");
      folder.swap("web/server.py", "allow_reuse_address = ", "request_queue_size = 64\n    allow_reuse_address = ");
      folder.commit("Queue more connections");
      folder.run("git switch -q clearer-names");
    },
    check: (_, answer) => /read_headers/.test(answer) && /MAX_?LINE|65,?536|line.length/i.test(answer),
  },

  "second-sort": {
    task: "I saved a pile of emails in mail. File each in a subfolder named after its sender's domain in lower case, such as mail/alder.example, keeping the files' names.",
    make(folder) {
      for (const { name, text } of MAIL) folder.put(`mail/${name}`, text);
    },
    check: (folder) =>
      holdsJust(
        folder,
        MAIL.map(({ name, domain, text }) => [`mail/${domain}/${name}`, text]),
      ),
  },

  "second-documents": {
    task: "These are the quotes that we got for office chairs. Some firms sent a newer one, which replaces their first. Who is cheapest for 40 chairs, delivered, and what is the total before tax?",
    make(folder) {
      for (const [at, [firm, day, price, delivery]] of QUOTES.entries()) {
        const lines = [
          `${FIRMS[firm].toUpperCase()} OFFICE SUPPLIES`,
          `Quotation ${3100 + at * 37}, issued ${day} May 2026`,
          "Thank you for your enquiry. We are pleased to offer the following, with all prices before tax.",
          at % 2 ? `Task chair with mesh back: EUR ${price}.00 each` : `The price per chair is ${price} euros.`,
          `Optional headrest: EUR ${19 + at}.00 each`,
          `Payment is due within ${14 + firm * 4} days of the invoice. Goods remain ours until they are paid for.`,
          `Frames are guaranteed for ${3 + (firm % 4)} years, and fabric for two, under normal office use.`,
          delivery
            ? `${at % 3 ? "Delivery" : "Carriage"} is EUR ${delivery}.00 for the whole order.`
            : "We ship free of charge.",
          `Please allow ${2 + (at % 5)} weeks from your order. Assembly and removal of old furniture are not included.`,
          "Report any damage within five working days. Goods made to order cannot be returned.",
        ];
        folder.put(`quotes/Quote ${3100 + at * 37}.${at % 3 ? "pdf" : "docx"}`, (at % 3 ? pdf : docx)(lines));
      }
    },
    check: (_, answer) => /larch/i.test(answer) && gives(answer, 7025),
  },

  "second-join": {
    task: "The spreadsheet is our count of the Leeds warehouse. Against the stock that the PostgreSQL database has for Leeds, how many products came up short, and what are the missing units worth at cost? Do not change the database.",
    sql: `
      create table warehouses (id int primary key, city text);
      create table products (id int primary key, sku text unique, title text, unit_cost numeric, list_price numeric);
      create table stock_levels (warehouse_id int references warehouses, product_id int references products, on_hand int);
      insert into warehouses values (1, 'Bristol'), (2, 'Leeds'), (3, 'Glasgow');
      insert into products select n, 'HW-' || 1000 + n, 'Fitting ' || n, n % 37 + 1.25, n % 37 * 2 + 3.99 from generate_series(1, 900) n;
      insert into stock_levels select w, n, 20 + n * w % 83 from generate_series(1, 3) w, generate_series(1, 900) n;
      analyze;`,
    make(folder) {
      const rows = times(900, (at) => at + 1).flatMap((n) => {
        const counted = 20 + ((n * 2) % 83) + (n % 13 === 0 ? -1 - (n % 5) : n % 29 === 0 ? 2 : 0);
        const [sku, aisle] = [`${n % 10 === 7 ? "hw" : "HW"}-${1000 + n}`, `A${n % 12}`];
        return n % 8
          ? [[sku, aisle, counted]]
          : [
              [sku, aisle, counted - 6],
              [sku, "Overflow", 6],
            ];
      });
      folder.put(
        "Stocktake June.xlsx",
        xlsx("Count", [["Stocktake, Leeds"], [], ["Item code", "Aisle", "Counted"], ...rows]),
      );
    },
    check(_, answer) {
      const short = times(69, (at) => (at + 1) * 13);
      return gives(
        answer,
        short.length,
        short.reduce((sum, n) => sum + (1 + (n % 5)) * ((n % 37) + 1.25), 0),
      );
    },
  },

  "second-tune": {
    task: "Our support page is slow, and the query behind it is in tickets.sql. I cannot change the application, so speed it up in the PostgreSQL database, and tell me what you did.",
    sql: `
      create table users (id int primary key, email text unique, plan text);
      create table tickets (id int primary key, user_id int, subject text, opened_at timestamp, state text);
      insert into users select n, 'User' || n || '@example.com', 'basic' from generate_series(1, 60000) n;
      insert into tickets select n, n * 7 % 60000 + 1, 'Question ' || n, timestamp '2025-01-01' + n * interval '2 min', 'closed'
        from generate_series(1, 240000) n;
      create index on tickets (state);
      analyze;`,
    make: (folder) => folder.put("tickets.sql", `${TICKETS};\n`),
    check: (_folder, _answer, query) => query(TICKETS).split("\n").length === 4 && pagesRead(query, TICKETS) < 100,
  },

  "second-look-up": {
    task: "We send Python log records to a central server over TCP. According to the manual at SITE, which setting caps the wait between attempts to reconnect? And its recipe for running such a listener in production comes with several files: which one makes sure that the process manager is running?",
    check: (_, answer) => /retryMax/i.test(answer) && /ensure_app/.test(answer),
  },
};
