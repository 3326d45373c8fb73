// As in code.js. `sql` fills the job's database, and `check` can query it.
import { docx, pdf, times } from "../inputs.js";

const REGIONS = ["North", "South", "East", "West", "Central", "Coast"];
const NOTICE_DAYS = [30, 90, 45, 60, 120, 14, 30, 75, 60, 30, 45, 180];
const mentioned = (answer, names) => names.filter((name) => answer.includes(name)).join();

const SHOP = `
  create table customers (id int primary key, name text, region text);
  create table orders (id int primary key, customer_id int references customers, total numeric, placed date, status text);
  insert into customers select n, 'Customer ' || n, (array['${REGIONS.join("','")}'])[n % 6 + 1] from generate_series(1, 3000) n;
  insert into orders select n, n % 3000 + 1, n % 97 + 0.5, date '2025-01-01' + n % 700, (array['paid','open','void'])[n % 7 % 3 + 1]
    from generate_series(1, 300000) n;
  analyze;`;

export default {
  "sort-files": {
    task: "The files in inbox are named CLIENT_YEAR_NUMBER.txt. Sort them into folders inbox/YEAR/CLIENT/.",
    make(folder) {
      for (let at = 0; at < 36; at++)
        folder.put(`inbox/${REGIONS[at % 6].toLowerCase()}_${2023 + (at % 4)}_${at}.txt`, `Invoice ${at}\n`);
    },
    check: (folder) =>
      folder.files().filter((path) => /^inbox\/(\d+)\/(\w+)\/\2_\1_\d+\.txt$/.test(path)).length === 36,
  },

  "read-contracts": {
    task: "Which of the contracts in this folder (Word and PDF files) need more than 60 days of notice to end?",
    make(folder) {
      for (const [at, days] of NOTICE_DAYS.entries()) {
        const clauses = times(
          30,
          (n) =>
            `${n + 1}. The supplier shall keep the records of schedule ${n + at} and show them within ${10 + n} days of a request.`,
        );
        clauses[12 + at] = `${13 + at}. Either party may end this agreement with ${days} days of written notice.`;
        folder.put(`contract-${101 + at}.${at % 2 ? "pdf" : "docx"}`, (at % 2 ? pdf : docx)(clauses));
      }
    },
    check: (_, answer) =>
      mentioned(
        answer,
        times(12, (at) => String(101 + at)),
      ) === "102,105,108,112",
  },

  "join-database": {
    task: "credit.csv gives each customer's credit limit. How many customers have open orders in the PostgreSQL database that total more than their limit? Do not change the database.",
    sql: SHOP,
    make: (folder) =>
      folder.put(
        "credit.csv",
        `customer;limit\n${times(3000, (at) => `${at + 1};${1000 + ((at + 1) % 9) * 100},50`).join("\n")}\n`,
      ),
    check: (_, answer, query) =>
      answer
        .replaceAll(",", "")
        .includes(
          query(
            "select count(*) from (select from orders where status = 'open' group by customer_id having sum(total) > 1000.5 + customer_id % 9 * 100) over_limit",
          ),
        ),
  },

  "tune-query": {
    task: "This query is slow on the PostgreSQL database. Make it fast with an index, and check that the index is used: select * from orders where customer_id = 42 and status = 'open' order by placed desc limit 10",
    sql: SHOP,
    check: (_folder, _answer, query) =>
      /Index/.test(
        query("explain select * from orders where customer_id = 42 and status = 'open' order by placed desc limit 10"),
      ),
  },

  "sum-report": {
    task: "In sales.csv, which region sold the most in March 2026, and how much?",
    make(folder) {
      const rows = times(
        4000,
        (at) =>
          `${String((at % 28) + 1).padStart(2, "0")}.0${(at % 5) + 1}.2026;${REGIONS[at % 6]};${at % 6 === 3 ? "1.200,50" : "310,25"}`,
      );
      folder.put("sales.csv", `Sales report\n\nDate;Region;Amount\n${rows.join("\n")}\n`);
    },
    check: (_, answer) => /West/.test(answer) && /159[, ]?666\.5/.test(answer),
  },

  "look-up": {
    task: "According to the Python manual at SITE, what is the default maxsize of functools.lru_cache, and in which version was cache_parameters added?",
    check: (_, answer) => /128/.test(answer) && /3\.9/.test(answer),
  },

  "find-column": {
    task: "Somewhere in the PostgreSQL database a column holds parcels' tracking codes. How many distinct codes are there?",
    sql: `${times(400, (at) => `create table ledger_${at} (id int primary key, note text, amount numeric${at === 271 ? ", parcel_tracking_no text" : ""});`).join("\n")}
      insert into ledger_271 select n, '', 0, 'T' || n % 731 from generate_series(1, 5000) n;`,
    check: (_, answer) => /731/.test(answer),
  },

  "export-report": {
    task: "From the PostgreSQL database, write paid.csv with a header and a row for each customer: name, and the total of their paid orders.",
    sql: SHOP,
    check: (folder, _, query) =>
      folder.read("paid.csv").trim().split("\n").length === 3001 &&
      folder
        .read("paid.csv")
        .includes(
          `Customer 7,${Number(query("select sum(total) from orders where status = 'paid' and customer_id = 7"))}`,
        ),
  },

  "read-logs": {
    task: "The folder logs has a web server's JSON logs. Which route has the most responses with a status of 500 or above, and how many?",
    make(folder) {
      const entry = (at) =>
        JSON.stringify({
          request: { route: `/api/${REGIONS[at % 6].toLowerCase()}` },
          status: at % 60 === 4 ? 503 : at % 301 === 0 ? 500 : 200,
          ms: at % 90,
        });
      for (let day = 0; day < 7; day++) folder.put(`logs/day-${day}.jsonl`, `${times(6000, entry).join("\n")}\n`);
    },
    check: (_, answer) => /central/.test(answer) && /714/.test(answer),
  },

  "look-up-unknown": {
    task: "According to the Python manual at SITE, which module reads TOML files, and to which Python type does it convert a TOML local date?",
    check: (_, answer) => /tomllib/.test(answer) && /datetime\.date\b/.test(answer),
  },
};
