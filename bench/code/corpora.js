// The code that is measured. Released code has few unused imports and little dead code,
// so some corpora are seeded: a fixed share of their functions is emptied, as by a half-done refactoring.
import { execFileSync, spawnSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import { dataFolder } from "../harness/index.js";
import { condaProgram } from "../harness/sources.js";

const data = realpathSync(dataFolder("code"));
const EMPTIED = 8;
const DROPPED = 5;

export const installed = (path) => fileURLToPath(new URL(`node_modules/${path}`, import.meta.url));
export const goSource = join(execFileSync("go", ["env", "GOROOT"], { encoding: "utf8" }).trim(), "src");

export const filesIn = (folder, pattern) =>
  readdirSync(folder, { recursive: true })
    .filter((file) => pattern.test(file) && !file.includes("node_modules"))
    .sort();

/** A program's output. Linters exit with an error whenever they find something. */
export function output(command, args, options) {
  const { stdout, stderr, error, status } = spawnSync(command, args, {
    encoding: "utf8",
    maxBuffer: 2 ** 30,
    ...options,
  });
  if (error || (status !== 0 && stdout === "" && !options?.mayFail))
    throw error ?? new Error(`${command} failed: ${stderr}`);
  return options?.mayFail ? stdout + stderr : stdout;
}

/** Oracles are slow and their inputs fixed, so each runs once. */
export async function remembered(name, work) {
  const file = join(data, `${name}.json`);
  if (!existsSync(file)) writeFileSync(file, JSON.stringify(await work()));
  return JSON.parse(readFileSync(file, "utf8"));
}

function made(name, fill) {
  return remembered(`${name}.folder`, () => {
    const folder = join(data, name);
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder);
    // The folder is in our repository, whose `.gitignore` the tools would otherwise obey.
    execFileSync("git", ["init", "-q"], { cwd: folder });
    fill(folder);
    return name;
  }).then((name) => join(data, name));
}

const CONDA = ["python=3.12", "lizard=1.20.0", "ruff=0.16.9", "staticcheck=2026.1", "golangci-lint=2.12.2"];

export const oracle = (program) => condaProgram(program, CONDA, join(data, "oracles"));

function rewrite(folder, pattern, change) {
  for (const file of filesIn(folder, pattern)) {
    writeFileSync(join(folder, file), change(readFileSync(join(folder, file), "utf8"), file));
  }
}

/** Fills `folder` with what Debian packages would install under `path`. */
function unpack(packages, path, folder) {
  const scratch = mkdtempSync(join(tmpdir(), "toolroll-bench-"));
  execFileSync("apt-get", ["download", ...packages], { cwd: scratch, stdio: "pipe" });
  for (const file of readdirSync(scratch)) execFileSync("dpkg", ["-x", file, "."], { cwd: scratch });
  cpSync(join(scratch, path), folder, { recursive: true });
  rmSync(scratch, { recursive: true });
}

/** Go libraries as one module, less their tests and the packages that do not build alone. */
export function goCorpus(name, { packages, seeded }) {
  return made(name, (folder) => {
    unpack(packages, "usr/share/gocode/src/github.com", folder);
    for (const file of filesIn(folder, /(_test\.go|\/go\.mod)$/)) rmSync(join(folder, file));
    writeFileSync(join(folder, "go.mod"), "module github.com\n\ngo 1.26\n");
    const template = "{{if or .Error .DepsErrors}}{{.Dir}}{{end}}";
    for (const broken of output("go", ["list", "-e", "-f", template, "./..."], { cwd: folder })
      .split("\n")
      .filter(Boolean)) {
      for (const file of readdirSync(broken).filter((file) => /\.(go|s)$/.test(file))) rmSync(join(broken, file));
    }
    if (!seeded) return;
    let count = 0;
    rewrite(folder, /\.go$/, (text) =>
      text.replace(/^(func .*\{\n)(?:[\t\n].*\n|\n)*?^\}$/gm, (whole, head) =>
        ++count % EMPTIED === 0 ? `${head}\tpanic(0)\n}` : whole,
      ),
    );
  });
}

function seedScript(text, file, next) {
  const cuts = [];
  const visit = (node) => {
    const body = ts.isFunctionLike(node) && node.body;
    if (body && ts.isBlock(body)) {
      if (next("function") % EMPTIED === 0) cuts.push([body.getStart(), body.end, "{ throw 0; }"]);
    } else if (ts.isExportDeclaration(node) && node.moduleSpecifier) {
      if (next("export") % DROPPED === 0) cuts.push([node.getStart(), node.end, ""]);
    } else ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true));
  return cuts.reduceRight((result, [start, end, filler]) => result.slice(0, start) + filler + result.slice(end), text);
}

/** The `src` and `package.json` of npm packages, each in a folder. Seeding also drops some re-exports. */
export function typescriptCorpus(name, { packages, seeded }) {
  return made(name, (folder) => {
    for (const name of packages) {
      const [from, to] = [installed(name), basename(name)];
      cpSync(join(from, "src"), join(folder, to, "src"), {
        recursive: true,
        filter: (path) => !/tsconfig[^/]*$/.test(path),
      });
      cpSync(join(from, "package.json"), join(folder, to, "package.json"));
    }
    const counts = { function: 0, export: 0 };
    if (seeded) rewrite(folder, /\.tsx?$/, (text, file) => seedScript(text, file, (kind) => ++counts[kind]));
  });
}

const SEED_PYTHON = `
import ast, sys
count = 0
for path in sys.argv[1:]:
    lines = open(path, "rb").read().split(b"\\n")
    tops = ast.parse(b"\\n".join(lines)).body
    for node in reversed([inner for top in tops for inner in (top.body if isinstance(top, ast.ClassDef) else [top])]):
        if isinstance(node, ast.FunctionDef) and not hasattr(first := node.body[0], "decorator_list"):
            count += 1
            if count % ${EMPTIED} == 0:
                lines[first.lineno - 1:node.end_lineno] = [lines[first.lineno - 1][:first.col_offset] + b"pass"]
    open(path, "wb").write(b"\\n".join(lines))
`;

export function pythonCorpus(name, { packages, seeded }) {
  return made(name, (folder) => {
    unpack(packages, "usr/lib/python3/dist-packages", folder);
    for (const file of filesIn(folder, /\.js$/)) rmSync(join(folder, file), { recursive: true, force: true });
    if (seeded) output(oracle("python"), ["-c", SEED_PYTHON, ...filesIn(folder, /\.py$/)], { cwd: folder });
  });
}
