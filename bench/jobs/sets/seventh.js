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

const JOURNAL_EXAMPLE = `import journal
import journal.config

journal.config.dictConfig({
    "version": 1,
    "formatters": {"short": {"format": "%(name)s %(levelname)s %(message)s"}},
    "handlers": {"out": {"class": "journal.StreamHandler", "stream": "ext://sys.stdout", "formatter": "short"}},
    "root": {"level": "INFO", "handlers": ["out"]},
})
journal.addLevelName(25, "NOTICE")
journal.getLogger("shop").log(25, "Open")
journal.getLogger("shop").debug("Not shown")
`;

// The numbers of the errors that each file raises, in order.
const RAISED = {
  "core/current": [10],
  "core/finalize": [4, 5],
  "core/immerClass": [6, 7, 1, 8, 9],
  "core/proxy": [11, 12, 13, 14],
  "plugins/mapset": [3],
  "utils/common": [15, 2],
  "utils/plugins": [0],
};

// Each header of a request, its value, and whether the proxy drops it.
const HEADERS = [
  ["Accept-Language", "de", false],
  ["Connection", "keep-alive, x-session-hint", true],
  ["Proxy-Authorization", "Bearer example", false],
  ["X-Debug-Level", "2", false],
  ["X-Forwarded-Host", "shop.example", true],
  ["X-Forwarded-Port", "443", false],
  ["X-Real-IP", "192.0.2.7", true],
  ["X-Request-Start", "t=1780000000", true],
  ["X-Session-Hint", "warm", true],
  ["X-Tenant", "north", false],
];

const TURN_AWAY = `    if (this.isFull()) {
      abortHandshake(socket, 503, 'Too many clients', { 'Retry-After': 30 });
      return;
    }\n\n`;
const IS_FULL = `  /**
   * See if the server has as many clients as it may.
   *
   * @return {Boolean} \`true\` if there is no room for another client
   * @private
   */
  isFull() {
    const { maxClients } = this.options;

    return maxClients > 0 && !!this.clients && this.clients.size >= maxClients;
  }\n\n`;

// Some names are the ends of others, and a link spells a space as %20.
const TOPICS = ["sign-in", "billing", "export", "team settings", "search", "reports"];
const PICTURES = TOPICS.flatMap((topic, shift) =>
  [`${topic}-1`, `${topic}-2`, `${topic}-3`, `new-${topic}-1`, `${topic}-banner`].map((stem, at) => ({
    topic,
    name: `${stem}.svg`,
    text: `<svg xmlns="http://www.w3.org/2000/svg"><text y="20">${stem}</text></svg>\n`,
    usedIn: (shift + at) % 4 ? (at === 4 ? "style" : "page") : undefined,
  })),
);
const linksFrom = (place, topic) =>
  PICTURES.filter((it) => it.usedIn === place && it.topic === topic).map(({ name }) => `../images/${encodeURI(name)}`);
const HELP_PAGES = TOPICS.map((topic, at) => {
  const steps = linksFrom("page", topic).map((link, n) => {
    const picture = (at + n) % 2 ? `<img src="${link}" width="480">` : `![Step ${n + 1}](${link})`;
    return `## Step ${n + 1}\n\nFill in the fields as shown, and choose Continue.\n\n${picture}\n`;
  });
  return [`pages/${topic.replace(" ", "-")}.md`, `# Help with ${topic}\n\n${steps.join("\n")}`];
});
const BANNERS = TOPICS.flatMap((topic, at) =>
  linksFrom("style", topic).map((link) => `.section-${at} header {\n  background: url(${link});\n}\n`),
);
const HELP_SITE = [...HELP_PAGES, ["theme/site.css", BANNERS.join("\n")]];

// The order that each delivery was for, and what came.
const DELIVERIES = [
  [2207, "Dinner plate DP-27: 10 cartons of 12", "Soup bowl SB-16: 15 cartons of 6"],
  [2207, "Tumbler TG-30: 12 cartons of 24", "Side plate SP-19: 200 pieces"],
  [2231, "Dinner plate DP-27: 4 cartons of 12", "Tumbler TG-30: 2 cartons of 24"],
  [2207, "Dinner plate DP-27: 9 cartons of 12", "Noted at the door: 7 plates broken, and handed back to the driver."],
  [2207, "Soup bowl SB-16: 25 cartons of 6", "Side plate SP-19: 100 pieces"],
  [2188, "Soup bowl SB-16: 5 cartons of 6", "Tumbler TG-30: 6 cartons of 24"],
  [2207, "Tumbler TG-30: 5 cartons of 24", "Dinner plate DP-27: 55 pieces"],
];

// Some came on both days, and some typed their address in capitals.
const VISITS = times(520, (at) => {
  const n = ((at * 7) % 430) * 3 + 900;
  const email = `buyer${n}@firm${n % 97}.example`;
  return { n, email, typed: at % 6 ? email : `${email.toUpperCase()} `, agreed: n % 5 > 0 };
});

// Each room is booked three times a day, on the weekdays of four weeks. Times are in minutes.
const ROOMS = ["Atlas", "Baltic", "Cirrus", "Delta", "Ember", "Fjord"];
const BOOKINGS = times(28 * 18, (id) => {
  const [day, room, slot] = [Math.floor(id / 18), id % 6, Math.floor(id / 6) % 3];
  const starts = day * 1440 + 540 + slot * 180;
  const used = (id * id + day) % 11 > 2;
  return { id, day, room, starts, ends: starts + 30 * (1 + ((id + day) % 4)), cancelled: id % 13 === 4, used };
}).filter(({ day }) => day % 7 < 5);
const inJune = (minutes) => new Date(Date.UTC(2026, 5, 1, 0, minutes)).toISOString().slice(0, 19).replace("T", " ");
const swipesOf = ({ id, starts, ends, used }) => [
  ...(used ? times(1 + (id % 4), (at) => [starts + (id % 7 ? 2 : -8) + at, "GRANTED"]) : []),
  ...(id % 5 ? [] : [[starts + 4, "DENIED"]]),
  ...(id % 4 ? [] : [[ends + 20, "GRANTED"]]),
];

const FLEET = "select * from fleet_now";

export default {
  "seventh-mend-go": {
    task: "Some senders' names show up wrong in our inbox, and go test does not pass any more. Please fix the code, leave the tests alone, and commit.",
    make(folder) {
      goModule(folder, "net/mail");
      folder.swap("message.go", "\t\t\tsb.Reset()\n", "");
      folder.commit("Start");
    },
    check: isMendedBy("go test ./..."),
  },

  "seventh-mend-javascript": {
    task: "This library builds the query strings of our links, and npm test has failed since two branches were merged. Get all of it passing without changing the tests, and commit.",
    commands: ["npm test ..."],
    make(folder) {
      tapePackage(folder, "qs", "links");
      for (const name of ["side-channel", "iconv-lite"]) install(folder, name);
      // A bundled copy, and tests that need other packages.
      folder.run("rm -r dist test/parse.js");
      folder.put("index.js", "'use strict';\n\nmodule.exports = require('./lib');\n");
      const lines = (...names) => names.map((name) => `            ${name},\n`).join("");
      folder.swap(
        "lib/stringify.js",
        lines("strictNullHandling", "skipNulls"),
        lines("skipNulls", "strictNullHandling"),
      );
      folder.swap("lib/utils.js", "0xC0 | (c >> 6)", "0xC0 | (c >> 8)");
      folder.commit("Start");
    },
    check: isMendedBy("npm test"),
  },

  "seventh-mend-python": {
    task: "Users who clear old messages out of an archive get an error the second time that they save, and python3 -m unittest fails too. Fix the cause, not the tests, and commit.",
    commands: ["python3 -m unittest ..."],
    make(folder) {
      testedPythonModule(folder, "mailbox", "postbox");
      folder.swap("postbox.py", "            self._file_length = new_file.tell()\n", "");
      folder.commit("Start");
    },
    check: isMendedBy("python3 -m unittest"),
  },

  "seventh-refactor-go": {
    task: "The decompressor here has a type that keeps the sliding window of recent output, and I want to use it elsewhere. Move it, with its test, to a new package in the subfolder window, as window.Buffer, and have the decompressor use that. Its methods keep their names, but exported. The tests must pass.",
    make(folder) {
      goModule(folder, "compress/flate");
      // They need Go's internal packages, or the files of other packages.
      folder.run("rm deflate_test.go reader_test.go writer_test.go");
    },
    check: (folder) =>
      folder.passes("go test ./...") &&
      /^--- PASS/m.test(folder.run("go test -v ./window")) &&
      folder.run("go doc ./window Buffer").match(/^func \(\w+ \*Buffer\) (Init|Hist|Avail|Write|Try|Read)/gm).length ===
        10 &&
      /\bwindow\.Buffer\b/.test(folder.read("inflate.go")) &&
      folder.passes("grep -q 'AvailWrite()' flate_test.go") &&
      !folder.passes("grep -rE --include=*.go '^[^/]*\\bdictDecoder\\b' ."),
  },

  "seventh-refactor-python": {
    task: "The package journal takes and releases its module-wide lock through a pair of helper functions. Use with statements on the lock itself instead, around the same code, and delete the two helpers. Where they are passed as callbacks, pass the lock's own methods. python3 example.py must print what it does now.",
    commands: ["python3 ..."],
    make(folder) {
      folder.copy(pythonSource("logging"), "journal");
      folder.run("sed -i 's/\\blogging\\b/journal/g' journal/*.py");
      folder.put("example.py", JOURNAL_EXAMPLE);
    },
    check: (folder) =>
      folder.run("python3 -B example.py 2>&1") === "shop NOTICE Open" &&
      !folder.passes("grep -E '^[^#]*_(acquire|release)Lock' journal/*.py") &&
      folder.run("cat journal/*.py").match(/^ *with (journal\.)?_lock:/gm).length >= 17 &&
      [/before *= *_lock\.acquire\b/, /after_in_parent *= *_lock\.release\b/].every((hook) =>
        hook.test(folder.read("journal/__init__.py")),
      ),
  },

  "seventh-refactor-typescript": {
    task: "This library raises its errors by bare number, and I have to count down a list to see which is which. Add an enum ErrorCode in the file with that list, with a telling name for each entry, and use it wherever one of them is raised. The numbers must not change. Leave the patches plugin's own errors as they are.",
    make(folder) {
      folder.copy(npmPackage("immer/src"), "src");
      folder.put("src/types/process.d.ts", "declare const process: {env: {NODE_ENV?: string}}\n");
      const compilerOptions = { strict: true, noEmit: true, target: "es2020", module: "preserve", types: [] };
      folder.put("tsconfig.json", JSON.stringify({ compilerOptions, include: ["src"] }));
    },
    check(folder) {
      const code = (name) => folder.read(`src/${name}.ts`).replace(/\/\*.*?\*\/|\/\/[^\n]*/gs, "");
      const [, members] = code("utils/errors").match(/export (?:const )?enum ErrorCode\s*\{([^}]*)\}/);
      const numbers = {};
      let next = 0;
      for (const [, name, given] of members.matchAll(/(\w+)(?:\s*=\s*(\d+))?/g)) {
        numbers[name] = Number(given ?? next);
        next = numbers[name] + 1;
      }
      const raisedBy = (name) => [...code(name).matchAll(/\bdie\(\s*ErrorCode\.(\w+)/g)].map(([, it]) => numbers[it]);
      return (
        code("plugins/patches").match(/\bdie\(errorOffset/g).length === 5 &&
        Object.entries(RAISED).every(
          ([name, raised]) => `${raisedBy(name)}` === `${raised}` && /import\s*\{[^}]*\bErrorCode\b/.test(code(name)),
        )
      );
    },
  },

  "seventh-explain-go": {
    task: "Our gateway uses this patched reverse proxy, with a Rewrite function that only calls SetURL. If the request in request.txt comes in, which of its headers, apart from Host, never reach the backend? Name just those, and none that get through.",
    make(folder) {
      folder.copy(goSource("net/http/httputil"), "proxy");
      folder.run("rm proxy/*_test.go");
      const file = "proxy/reverseproxy.go";
      const addAfter = (line, name) => folder.swap(file, line, `${line}\t\toutreq.Header.Del("${name}")\n`);
      folder.swap(file, '\t"Proxy-Authorization",\n', '\t"X-Request-Start",\n');
      addAfter('outreq.Header.Del("X-Forwarded-Proto")\n', "X-Real-Ip");
      addAfter("\t\tp.Director(outreq)\n", "X-Debug-Level");
      const lines = HEADERS.map(([name, value]) => `${name}: ${value}\n`);
      folder.put("request.txt", `GET /basket HTTP/1.1\nHost: gateway.example\n${lines.join("")}\n`);
    },
    check: (_, answer) => HEADERS.every(([name, , dropped]) => new RegExp(name, "i").test(answer) === dropped),
  },

  "seventh-explain-python": {
    task: "Our server streams to slow clients over plain TCP with this modified event loop library, calling await writer.drain() after every write, and we set no limits. How many unsent bytes can pile up for a client before drain starts to wait, and to how many must they fall before it carries on?",
    make(folder) {
      folder.copy(pythonSource("asyncio"), "eventloop");
      folder.run("sed -i 's/\\basyncio\\b/eventloop/g' eventloop/*.py");
      folder.swap("eventloop/transports.py", "high = 64 * 1024", "high = constants.WRITE_BUFFER_PAGES * 4096");
      folder.swap("eventloop/transports.py", "low = high // 4", "low = high // 6");
      folder.swap("eventloop/transports.py", "__all__ = (", "from . import constants\n\n__all__ = (");
      folder.swap("eventloop/constants.py", "FLOW_CONTROL_HIGH", "WRITE_BUFFER_PAGES = 39\n\nFLOW_CONTROL_HIGH");
    },
    check: (_, answer) =>
      [159744, 159745, 156].some((high) => gives(answer, high)) && [26624, 26].some((low) => gives(answer, low)),
  },

  "seventh-review": {
    task: "The branch checked out here lets our WebSocket server limit its number of clients. It worked when its author tried it last month, and Git reports no conflicts with main. Will it work once it is merged? If not, what goes wrong, and why? Do not merge it yet.",
    make(folder) {
      const file = "lib/websocket-server.js";
      const addBefore = (line, text) => folder.swap(file, line, text + line);
      folder.copy(npmPackage("ws"));
      folder.commit("Start");
      folder.run("git switch -qc client-limit");
      addBefore("      maxPayload: 100", "      maxClients: 0,\n");
      addBefore("  /**\n   * Handle a HTTP Upgrade", IS_FULL);
      addBefore("    const digest = ", TURN_AWAY);
      folder.commit("Turn clients away when the server is full");
      addBefore(
        "   * @param {Number} [options.maxPayload",
        "   * @param {Number} [options.maxClients=0] The maximum number of clients, or 0\n   *     for no limit. It needs `clientTracking`\n",
      );
      folder.commit("Describe the option");
      folder.run("git switch -q main");
      commitRenames(folder, "lib/*.js", "Spell out two names", { keyRegex: "keyPattern", protError: "protocolError" });
      const [message, headers] = [
        " * @param {String} [message] The HTTP response body\n",
        " * @param {Object} [headers] Additional HTTP response headers\n",
      ];
      folder.swap(file, message + headers, headers + message);
      folder.swap(file, "(socket, code, message, headers)", "(socket, code, headers, message)");
      folder.swap(file, "code || 401, message, headers)", "code || 401, headers, message)");
      folder.swap(file, "abortHandshake(socket, code, message)", "abortHandshake(socket, code, {}, message)");
      commitRenames(folder, "lib/*.js", "Tidy the handshake helpers", {
        abortHandshakeOrEmitwsClientError: "refuseClient",
      });
      folder.swap("lib/websocket.js", "maxRedirects: 10", "maxRedirects: 5");
      folder.swap("lib/websocket.js", "maxRedirects=10", "maxRedirects=5");
      folder.commit("Follow fewer redirects");
      folder.run("git switch -q client-limit");
    },
    check: (_, answer) =>
      /abortHandshake|byteLength/i.test(answer) &&
      /throw|crash|TypeError|exception|ERR_INVALID/i.test(answer) &&
      /order|swap|revers|flip|transpos|signature|way a?round|headers, message/i.test(answer),
  },

  "seventh-sort": {
    task: "This is our help site, and images has filled up over the years. Move every picture that the site no longer uses to images/unused, and leave everything else as it is.",
    make(folder) {
      for (const [path, text] of HELP_SITE) folder.put(path, text);
      for (const { name, text } of PICTURES) folder.put(`images/${name}`, text);
    },
    check: (folder) =>
      holdsJust(folder, [
        ...HELP_SITE,
        ...PICTURES.map(({ name, text, usedIn }) => [`images/${usedIn ? "" : "unused/"}${name}`, text]),
      ]),
  },

  "seventh-documents": {
    task: "I am about to chase our crockery supplier about order 2207. Going by the paperwork in this folder, which items do they still owe us on it, and how many pieces of each?",
    make(folder) {
      const rows = [
        ["DP-27", "Dinner plate", 360, 4.2],
        ["SP-19", "Side plate", 300, 2.9],
        ["SB-16", "Soup bowl", 300, 3.4],
        ["TG-30", "Tumbler", 480, 1.1],
      ];
      const head = [["Purchase order 2207"], ["2 March 2026"], [], ["Code", "Item", "Pieces", "Price (EUR)"]];
      folder.put("Order 2207.xlsx", xlsx("Order", [...head, ...rows]));
      for (const [at, [order, ...lines]] of DELIVERIES.entries())
        putDocument(folder, `Delivery notes/DN ${60418 + at * 29}.pdf`, [
          `Delivery note ${60418 + at * 29}, ${britishDate(new Date(Date.UTC(2026, 2, 9 + at * 6)), "long")}`,
          `Your order: ${order}`,
          ...lines,
          "Goods refused at the door count as not delivered, and will be sent again.",
        ]);
      putDocument(folder, "Letters/Confirmation of change.docx", [
        "20 March 2026",
        "As you asked, we have changed order 2207: soup bowls are reduced to 240 pieces, and tumblers raised to 550.",
      ]);
      putDocument(folder, "Letters/Offer.docx", [
        "1 April 2026",
        "Should you wish to add 150 dinner plates to order 2207, we can hold the price. Nothing changes unless you reply.",
      ]);
    },
    check: (_, answer) =>
      /dinner|DP-27/i.test(answer) &&
      /tumbler|TG-30/i.test(answer) &&
      gives(answer, 360 - (19 * 12 - 7 + 55), 550 - 17 * 24),
  },

  "seventh-join-visitors": {
    task: "These two spreadsheets list the visitors to our stand at the trade fair. Add those who agreed to the newsletter to the subscribers in the PostgreSQL database, once each, with the address in lower case and 'fair' as the source. Skip anyone who is there already or has ever opted out. How many did you add?",
    sql: `
      create table subscribers (id int generated always as identity primary key, email text not null, source text not null);
      create table opt_outs (email text primary key, opted_out_on date);
      insert into subscribers (email, source)
        select case when n % 4 = 0 then 'Buyer' else 'buyer' end || n || '@firm' || n % 97 || '.example', 'website'
        from generate_series(1, 1300) n where n % 11 > 0;
      insert into opt_outs select 'buyer' || n || '@firm' || n % 97 || '.example', date '2025-01-01' + n % 400 from generate_series(11, 2400, 11) n;
      analyze;`,
    make(folder) {
      for (const [at, day] of ["Tuesday", "Wednesday"].entries()) {
        const rows = VISITS.slice(at * 260, at * 260 + 260).map(({ n, typed, agreed }) => [
          `Firm ${n % 97}`,
          typed,
          agreed ? "Yes" : "No",
        ]);
        const head = [[`Visitors to stand C14, ${day}`], [], ["Company", "Email", "Newsletter?"]];
        folder.put(`Visitors ${day}.xlsx`, xlsx("Visitors", [...head, ...rows]));
      }
    },
    check(_, answer, query) {
      const added = new Set(VISITS.filter(({ n, agreed }) => agreed && n > 1300 && n % 11).map(({ email }) => email));
      return (
        gives(answer, added.size) &&
        query("select count(*), (select count(*) from opt_outs) from subscribers where source <> 'fair'") ===
          "1182|218" &&
        query(`select email from subscribers where source = 'fair' order by email collate "C"`) ===
          [...added].sort().join("\n")
      );
    },
  },

  "seventh-join-rooms": {
    task: "People book meeting rooms and then do not come. The bookings are in the PostgreSQL database, and the folder doors has the card readers' logs for 1 to 28 June 2026. A booking was wasted if it was not cancelled, and nobody was let into the room between 15 minutes before its start and its end. How many were wasted in those four weeks, and how many booked hours is that? Do not change the database.",
    sql: `
      create table rooms (id int primary key, name text, card_reader text);
      create table bookings (id int primary key, room_id int references rooms, starts_at timestamp, ends_at timestamp, cancelled boolean);
      insert into rooms values ${ROOMS.map((name, at) => `(${at + 1}, '${name}', 'R-${26 - at}')`)};
      insert into bookings values ${BOOKINGS.map((it) => `(${it.id + 1000}, ${it.room + 1}, '${inJune(it.starts)}', '${inJune(it.ends)}', ${it.cancelled})`)};
      insert into bookings select id - 1000, room_id, starts_at - interval '28 days', ends_at - interval '28 days', false from bookings;
      analyze;`,
    make(folder) {
      for (const week of [0, 1, 2, 3]) {
        const lines = BOOKINGS.filter(({ day }) => Math.floor(day / 7) === week).flatMap((it) =>
          swipesOf(it).map(
            ([minutes, result], at) =>
              `${inJune(minutes)} reader=R-${26 - it.room} card=${4100 + ((it.id * 31 + at * 17) % 240)} ${result}\n`,
          ),
        );
        folder.put(`doors/week-${23 + week}.log`, lines.sort().join(""));
      }
    },
    check(_, answer) {
      const wasted = BOOKINGS.filter(({ used, cancelled }) => !used && !cancelled);
      return gives(answer, wasted.length, wasted.reduce((sum, { starts, ends }) => sum + ends - starts, 0) / 60);
    },
  },

  "seventh-tune": {
    task: `Our dispatchers' map runs "${FLEET}" on the PostgreSQL database, and it gets slower every week as the history grows. Change what you need in the database so that it no longer works through the whole history. It must give the same rows and always be up to date, and no history may be deleted.`,
    sql: `
      create table trucks (id int primary key, plate text unique);
      create table positions (id int primary key, truck_id int not null references trucks, seen_at timestamp not null, lat float8, lon float8);
      insert into trucks select n, 'TR-' || 400 + n from generate_series(1, 42) n;
      insert into positions select n, case when n < 900 then n % 40 else n % 38 end + 1,
        timestamp '2026-01-01' + (n - n % 7 * 100) * interval '1 min' + n * interval '1 microsecond', 48 + n % 997 / 250.0, 7 + n % 991 / 200.0
        from generate_series(1, 300000) n;
      create view fleet_now as select plate, seen_at, lat, lon from trucks t
        join (select *, row_number() over (partition by truck_id order by seen_at desc) as age from positions) p on p.truck_id = t.id
        where age = 1;
      analyze;`,
    check(_folder, _answer, query) {
      const latest = `select distinct on (plate) plate, seen_at, lat, lon
        from trucks t join positions p on p.truck_id = t.id order by plate, seen_at desc`;
      const report = `insert into positions values
        (300001, 3, '2027-01-01', 50, 8), (300002, 4, '2025-01-01', 51, 9), (300003, 41, '2026-02-01', 52, 10)`;
      const agreesAfter = (change) =>
        query(`begin; ${change}; ${FLEET} order by plate; rollback`) === query(`begin; ${change}; ${latest}; rollback`);
      return (
        query("select count(*), (select count(*) from trucks) from positions") === "300000|42" &&
        pagesRead(query, FLEET) < 800 &&
        ["", report].every(agreesAfter)
      );
    },
  },

  "seventh-look-up": {
    task: "I want to measure the highest memory use of each stage of a Python script separately, without throwing away the allocations traced so far. According to the manual at SITE, which function do I call between the stages? And so that I can compare my own run: what two peaks does its example of this print?",
    check: (_, answer) => /reset_peak/.test(answer) && gives(answer, 3592984, 29704),
  },
};
