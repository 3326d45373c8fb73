// For each server, real inputs of a given size and a call to each of its tools. Plain JavaScript that needs only Node,
// because the soak and interface benchmarks use it too.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { at, docx, heading, paragraph, pdf } from "../../../libs/documents/test/fixtures.js";
import { writeRegister } from "../../../servers/duckdb/test/register.js";
import { startCluster } from "../../../servers/postgres/test/cluster.js";

const goRoot = () => execFileSync("go", ["env", "GOROOT"], { encoding: "utf8" }).trim();
const BUILDS = fileURLToPath(new URL("../../../servers/go/node_modules/.cache/builds", import.meta.url));
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Parts of Go's own source, of about 10, 500 and 11,500 files. */
const TREES = { 1: "container", 10: "net", 100: "." };

function copySource(folder, scale) {
  cpSync(join(goRoot(), "src", TREES[scale]), folder, { recursive: true });
  cpSync(join(goRoot(), "src/container/list/list.go"), join(folder, "list/list.go"));
  writeFileSync(join(folder, "go.mod"), "module std\n\ngo 1.24\n");
}

function writeShop(folder, scale) {
  writeFileSync(join(folder, "go.mod"), "module example.com/shop\n\ngo 1.24\n");
  writeFileSync(join(folder, "shop.go"), "package shop\n\nfunc Price(n int) int { return n * 3 }\n");
  const aisle = (n) =>
    `package aisle${n}\n\nimport "example.com/shop"\n\nfunc Total() int { return shop.Price(${n}) }\n`;
  const check = (n) =>
    `package aisle${n}\n\nimport "testing"\n\nfunc TestTotal(t *testing.T) {\n\tif Total() != ${3 * n} {\n\t\tt.Fail()\n\t}\n}\n`;
  for (let n = 0; n < scale; n++) {
    mkdirSync(join(folder, `aisle${n}`));
    writeFileSync(join(folder, `aisle${n}/aisle.go`), aisle(n));
    writeFileSync(join(folder, `aisle${n}/aisle_test.go`), check(n));
  }
}

/** A PDF and a Word file, each of `2 * scale` pages. */
function writeDocuments(folder, scale) {
  const pages = (make) =>
    times(2 * scale, (page) =>
      make(
        page,
        times(40, (n) => `Clause ${page}.${n} gives the tenant ${n} days of notice.`),
      ),
    );
  const drawn = (_, lines) => lines.map((line, row) => at(50, 750 - 16 * row, line)).join("");
  const typed = (page, lines) => heading(`Part ${page}`) + lines.map((line) => paragraph(line)).join("");
  writeFileSync(join(folder, "lease.pdf"), pdf(pages(drawn)));
  writeFileSync(join(folder, "lease.docx"), docx(pages(typed).join("")));
}

/** A manual of `10 * scale` pages, with a sitemap. */
function manualPage(url, origin, scale) {
  const urls = times(10 * scale, (n) => `<url><loc>${origin}/manual/topic-${n}.html</loc></url>`);
  if (url === "/sitemap.xml") return `<urlset>${urls.join("")}</urlset>`;
  const [, topic] = /^\/manual\/topic-(\d+)\.html$/.exec(url) ?? [];
  const prose = `<p>This page tells how to set up topic ${topic}, and what its limits are.</p>`;
  return topic && `<title>Topic ${topic}</title><h1>Topic ${topic}</h1>${prose.repeat(50)}`;
}

/** Arguments that page through the log of a job with too much output for one result. */
const jobOf = (tool, args) => async (call) => ({ job: /job=(\w+)/.exec(await call(tool, args))?.[1], offset: 1 });

/**
 * Each fills `folder` at a `scale` of 1, 10 or 100, and returns the server's `flags` and `env`, its `calls`, and perhaps
 * `close`. A call is its arguments, or a function that prepares them. `stems` are what an argument must start with.
 * A call is named for its tool, and another form of it as in "read_file (PDF)".
 */
export const workloads = {
  files(folder, scale) {
    copySource(folder, scale);
    const source = readFileSync(join(folder, "list/list.go"), "utf8");
    const content = source.repeat(scale ** 1.5);
    writeFileSync(join(folder, "big.txt"), content);
    writeDocuments(folder, scale);
    let serial = 0;
    function spare(text) {
      const path = `spare${serial++ % 64}.txt`;
      writeFileSync(join(folder, path), text);
      return path;
    }
    return {
      flags: [folder, "--allow-write"],
      calls: {
        read_file: { path: "big.txt", offset: -100 },
        "read_file (PDF)": { path: "lease.pdf" },
        "read_file (Word)": { path: "lease.docx#Part 1" },
        list_files: { glob: "*_test.go" },
        edit_file: () => ({ path: spare(`${content}draft\n`), edits: [{ old_text: "draft", new_text: "final" }] }),
        replace_text() {
          const pattern = `outdated${serial}`;
          spare(`${content}${pattern}\n`);
          return { pattern, replacement: "current", word: true };
        },
        write_file: { path: "out/new.txt", content: source.repeat(scale), overwrite: true },
        move_file: { source: "big.txt", destination: "out/copy.txt", copy: true, overwrite: true },
        delete_file: () => ({ path: spare(content) }),
        async undo_change(call) {
          const made = await call("move_file", { source: "big.txt", destination: `copy${serial++}.txt`, copy: true });
          return { change: Number(/\[change (\d+)/.exec(made)?.[1]) };
        },
      },
    };
  },

  search(folder, scale) {
    copySource(folder, scale);
    writeDocuments(folder, scale);
    return {
      flags: [folder],
      calls: {
        search_code: { pattern: "func \\(\\w+ \\*\\w+\\) Len", glob: "*.go" },
        "search_code (documents)": { pattern: "tenant 7 days" },
      },
    };
  },

  code(folder, scale) {
    copySource(folder, scale);
    writeFileSync(join(folder, "cart.ts"), "const price = (n: number) => n * 3;\nexport const total = price(2);\n");
    return {
      flags: [folder, "--allow-write"],
      calls: {
        analyze_code: { path: "." },
        outline_code: { path: "." },
        read_symbol: { name: "List.PushBack" },
        find_references: { name: "PushBack" },
        find_pattern: { pattern: "$A.PushBack($B)", language: "go" },
        trace_imports: { path: "list" },
        check_code: { path: "cart.ts" },
        rename_symbol: { name: "price", new_name: "cost", path: "cart.ts", dry_run: true },
        rewrite_pattern: { pattern: "$A.PushBack($B)", replacement: "$A.PushFront($B)", language: "go", dry_run: true },
      },
    };
  },

  go(folder, scale) {
    writeShop(folder, scale);
    return {
      flags: [folder, "--allow-write"],
      env: { GOPROXY: "off", TOOLROLL_GO_CACHE_DIR: BUILDS },
      calls: {
        run_go: { args: ["test", "./..."] },
        wait_go: jobOf("run_go", { args: ["doc", "-all", "net/http"] }),
        find_go_symbol: { symbol: "shop.Price", find: "references" },
        rename_go_symbol: { symbol: "shop.Price", new_name: "Cost", dry_run: true },
      },
    };
  },

  command(folder, scale) {
    const [count, many] = [`${100 * scale ** 2}`, `${10_000 * scale}`];
    return {
      flags: [folder, "--allow-command", `seq ${count}`, "--allow-command", `seq ${many}`],
      env: { TOOLROLL_COMMAND_CACHE_DIR: BUILDS },
      calls: { run_command: { argv: ["seq", count] }, wait_command: jobOf("run_command", { argv: ["seq", many] }) },
    };
  },

  git(folder, scale) {
    copySource(folder, scale);
    const git = (...args) => execFileSync("git", args, { cwd: folder });
    git("init", "-q");
    git("config", "user.name", "Tester");
    git("config", "user.email", "tester@example.com");
    git("add", ".");
    git("commit", "-qm", "Start");
    writeFileSync(join(folder, "list/list.go"), "package list\n");
    let serial = 0;
    function commit() {
      const path = `note${serial % 64}.txt`;
      writeFileSync(join(folder, path), `${serial++}\n`);
      return { action: "commit", paths: [path], message: "Take a note" };
    }
    return { flags: [folder, "--allow-write"], calls: { diff_git: {}, log_git: { path: "list" }, update_git: commit } };
  },

  async postgres(_folder, scale) {
    const cluster = await startCluster();
    const table = (n) => `create table aisle_${n} (id int primary key, sale int references sales, label text);`;
    cluster.sql(`
      create table sales (id int primary key, town text, price numeric, sold date);
      insert into sales select n, 'town ' || n % 97, n % 1000 / 7.0, date '2024-01-01' + n % 365
        from generate_series(1, ${100 * scale ** 2}) n;
      ${times(5 * scale, table).join("\n")} analyze;`);
    return {
      flags: ["--database", cluster.url, "--allow-write"],
      calls: {
        query_postgres: { sql: "select town, sum(price) from sales where id > $1 group by 1", params: [0] },
        "query_postgres (save_as)": { sql: "select * from sales", save_as: "sales" },
        describe_postgres: {},
        explain_postgres: { sql: "select * from sales where town = 'town 5'", analyze: true },
        check_postgres: {},
        execute_postgres: { sql: "update sales set price = 1 where id = 7", dry_run: true },
      },
      close: () => cluster.close(),
    };
  },

  duckdb(folder, scale) {
    writeRegister(join(folder, "sales.tsv"), 100 * scale ** 2);
    const query = `SELECT "Type local", avg("Valeur fonciere") AS price FROM 'sales.tsv' GROUP BY 1`;
    return {
      flags: [folder, "--allow-write"],
      calls: {
        query_file: { query },
        describe_file: { path: "sales.tsv" },
        chart_query: { query, kind: "bar" },
        export_query: { query, path: "prices.csv", overwrite: true },
      },
    };
  },

  async fetch(_folder, scale) {
    const page = (name) => readFileSync(join(goRoot(), "doc", name), "utf8");
    const html = scale === 1 ? page("go_mem.html") : page("go_spec.html").repeat(scale / 10);
    const site = createServer(({ url, headers }, response) => {
      const body =
        manualPage(url, `http://${headers.host}`, scale) ??
        (/^\/manual\/|\.(txt|js|json|md|xml)$/.test(url) ? undefined : html);
      response
        .writeHead(body ? 200 : 404, { "content-type": url.endsWith(".xml") ? "text/xml" : "text/html" })
        .end(body);
    });
    await once(site.listen(0, "127.0.0.1"), "listening");
    const host = `127.0.0.1:${site.address().port}`;
    let serial = 0;
    return {
      flags: ["--allow-host", host],
      // A new address each time, so that no read is answered from the cache.
      calls: {
        fetch_url: () => ({ url: `http://${host}/${serial++}` }),
        "fetch_url (search)": { url: `http://${host}/manual/topic-0.html`, search: "topic 7" },
      },
      stems: { url: `http://${host}/` },
      close: () => site.close().closeAllConnections(),
    };
  },
};

/** What only a process of all the servers can do. */
export const composedCalls = {
  run_steps: {
    steps: [
      { query_postgres: { sql: "select * from sales", save_as: "sold" } },
      { query_file: { query: "SELECT town, sum(price) FROM 'saved:sold' GROUP BY 1" } },
    ],
  },
};

export const toolOf = (form) => form.split(" ")[0];

/** A form's arguments, ready for one call. `call` is how a preparation reaches the same server. */
export const argumentsOf = ({ calls }, form, call) =>
  typeof calls[form] === "function" ? calls[form](call) : calls[form];
