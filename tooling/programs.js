import { existsSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const toolsFolder = fileURLToPath(new URL("../.tools", import.meta.url));

/** Debian keeps PostgreSQL's server programs off `PATH`. `TOOLROLL_TEST_POSTGRES` names another version's folder. */
export function postgresFolder() {
  const versions = existsSync("/usr/lib/postgresql") ? readdirSync("/usr/lib/postgresql").map(Number) : [];
  return process.env.TOOLROLL_TEST_POSTGRES ?? `/usr/lib/postgresql/${Math.max(0, ...versions)}/bin`;
}

// A shell expands these, because the version is known only once PostgreSQL is installed.
const postgresVersion = "$(ls /usr/lib/postgresql | sort -n | tail -1)";
const postgresPath = `PATH="\${TOOLROLL_TEST_POSTGRES:-/usr/lib/postgresql/${postgresVersion}/bin}:$PATH:/usr/sbin"`;

/** The standard library as the tests build it. `go test` and `go vet` each vet every import, with flags of their own. */
const GO_WARM_UP = [
  "go vet testing/internal/testdeps",
  "go test -run=None html",
  // Only a module of one's own can be fuzzed.
  `(cd "$(mktemp -d)" && trap 'rm -r "$PWD"' EXIT && go mod init m &&
    echo 'package m; import _ "testing"' > m_test.go && go test -fuzz=None)`,
  "export CGO_ENABLED=1 CC=gcc",
  "go test -run=None net/http/httptest",
  "go test -run=None -race html",
];

/** @param {string} name @param {string} npmName @param {string} version */
function npmProgram(name, npmName, version) {
  const manifest = join(toolsFolder, name, "node_modules", npmName, "package.json");
  return { name, check: `grep -q '"version": "${version}"' "${manifest}"`, npm: [`${npmName}@${version}`] };
}

/**
 * What the tests need beyond Node. `check` is a shell command that succeeds once the program is usable, and `warm`
 * one that fills a cache which the tests would otherwise each fill for themselves.
 * @type {{ name: string, check: string, warm?: string, conda?: string[], debian?: string[], npm?: string[], linuxOnly?: boolean }[]}
 */
export const programs = [
  {
    name: "go",
    check: "go doc testing.B.Loop && gopls version",
    conda: ["go-nocgo=1.26", "gopls"],
    warm: GO_WARM_UP.join(" && "),
  },
  { name: "bwrap", check: "bwrap --version", conda: ["bubblewrap"], debian: ["bubblewrap"], linuxOnly: true },
  // What the sandbox's tests run inside it.
  { name: "gcc", check: "gcc --version && make --version && git --version", debian: ["build-essential", "git"] },
  // The runners whose output has a digest, and the package managers that must work in the sandbox.
  {
    name: "pytest",
    check: "python3 -m pytest --version && python3 -m venv -h",
    debian: ["python3-pytest", "python3-venv"],
  },
  { name: "cargo", check: "cargo --version", debian: ["cargo"] },
  npmProgram("jest", "jest", "30.5.2"),
  npmProgram("mocha", "mocha", "12.0.3"),
  npmProgram("tape", "tape", "5.12.0"),
  npmProgram("ava", "ava", "6.4.1"),
  npmProgram("eslint", "eslint", "10.17.0"),
  // From Debian alone: conda-forge has neither PgBouncer nor hypopg.
  { name: "postgres", check: `${postgresPath}; initdb --version && psql --version`, debian: ["postgresql"] },
  { name: "pgbouncer", check: `${postgresPath}; pgbouncer --version`, debian: ["pgbouncer"] },
  {
    name: "hypopg",
    check: `${postgresPath}; test -f "$(pg_config --sharedir)/extension/hypopg.control"`,
    debian: [`postgresql-${postgresVersion}-hypopg`],
  },
  {
    name: "postgis",
    check: `${postgresPath}; test -n "$TOOLROLL_TEST_POSTGRES" -o -f "$(pg_config --sharedir)/extension/postgis_topology.control"`,
    debian: [`postgresql-${postgresVersion}-postgis-3`],
  },
  { name: "acl", check: "setfacl --version", debian: ["acl"], linuxOnly: true },
  { name: "openssl", check: "openssl version", debian: ["openssl"] },
  { name: "actionlint", check: "actionlint -version", conda: ["actionlint"] },
  // Kept off PATH, so that it does not replace the Node that runs the tests.
  {
    name: "node24",
    check: `"${join(toolsFolder, "node24/bin/node")}" --version`,
    conda: ["nodejs=24"],
    linuxOnly: true,
  },
  { name: "nginx", check: "nginx -v", conda: ["nginx"], debian: ["nginx-light"] },
  { name: "chromium", check: "chromium --version", debian: ["chromium"] },
  // Together 160 MB, which nobody who only runs a server should have to install.
  npmProgram("conformance", "@modelcontextprotocol/conformance", "0.2.0-alpha.12"),
  npmProgram("inspector", "@modelcontextprotocol/inspector", "2.19.0"),
  // The clients that start servers with no account.
  npmProgram("codex", "@openai/codex", "0.177.4"),
  npmProgram("gemini", "@google/gemini-cli", "0.72.0"),
  npmProgram("opencode", "opencode-ai", "1.19.5"),
  { name: "firefox", check: "firefox-esr --version", debian: ["firefox-esr"] },
  npmProgram("oidc-provider", "oidc-provider", "9.16.1"),
];

/** `PATH`, with the programs that were installed for the tests in front. */
export function pathWithPrograms() {
  const folders = programs
    .filter(({ conda, name }) => conda && name !== "node24")
    .map(({ name }) => join(toolsFolder, name, "bin"));
  return [...folders, process.env.PATH].join(delimiter);
}
