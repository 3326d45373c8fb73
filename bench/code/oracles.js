// Each oracle gives keys, `file:line` or `file name`, in the form that accuracy.js makes of our findings.
import { readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import parser from "@typescript-eslint/parser";
import { Linter } from "eslint";
import { builtinRules } from "eslint/use-at-your-own-risk";
import ts from "typescript";
import { filesIn, installed, oracle, output } from "./corpora.js";

const rows = (text, pattern) => [...text.matchAll(pattern)].map(([, ...groups]) => groups);

export function gocyclo(cwd) {
  const config = {
    version: "2",
    linters: { default: "none", enable: ["gocyclo"], settings: { gocyclo: { "min-complexity": 0 } } },
    issues: { "max-issues-per-linter": 0, "max-same-issues": 0 },
  };
  writeFileSync(join(cwd, ".golangci.json"), JSON.stringify(config));
  const text = output(oracle("golangci-lint"), ["run", "./..."], { cwd });
  return rows(text, /^(\S+:\d+):\d+: cyclomatic complexity (\d+)/gm).map(([place, value]) => [place, Number(value)]);
}

/** ESLint's own rule, made to report at a function's start rather than at its name or arrow. */
const complexityAtStart = {
  meta: builtinRules.get("complexity").meta,
  create(context) {
    const startOf = (node) => (node.parent.method || node.parent.type === "MethodDefinition" ? node.parent.key : node);
    const report = (problem) => context.report({ ...problem, loc: startOf(problem.node).loc });
    return builtinRules.get("complexity").create(Object.create(context, { report: { value: report } }));
  },
};

export function eslintComplexity(cwd) {
  const linter = new Linter({ cwd });
  const config = {
    files: ["**/*.ts", "**/*.tsx"],
    languageOptions: { parser },
    linterOptions: { noInlineConfig: true },
    plugins: { bench: { rules: { complexity: complexityAtStart } } },
    rules: { "bench/complexity": ["error", 0] },
  };
  return filesIn(cwd, /\.tsx?$/).flatMap((file) =>
    linter
      .verify(readFileSync(join(cwd, file), "utf8"), config, join(cwd, file))
      .filter(({ ruleId, message }) => ruleId === "bench/complexity" && !message.startsWith("Class field"))
      .map(({ line, message }) => [`${file}:${line}`, Number(/complexity of (\d+)/.exec(message)[1])]),
  );
}

export function lizardComplexity(cwd) {
  const text = output(oracle("lizard"), ["--csv", "-l", "python", "."], { cwd });
  return rows(text, /^\d+,(\d+),\d+,\d+,\d+,"[^"]*@(\d+)-\d+@\.\/([^"]+)"/gm).map(([value, line, file]) => [
    `${file}:${line}`,
    Number(value),
  ]);
}

export function ruffUnusedImports(cwd) {
  const found = JSON.parse(
    output(oracle("ruff"), ["check", "--isolated", "--no-cache", "--select=F401", "--output-format=json", "."], {
      cwd,
    }),
  );
  return found
    .filter(({ code }) => code === "F401")
    .map(({ filename, location, end_location }) => {
      const line = readFileSync(filename, "utf8").split("\n")[location.row - 1];
      const written = line.slice(location.column - 1, end_location.column - 1);
      return `${relative(cwd, filename)} ${written.split(" ").at(-1).split(".")[0]}`;
    });
}

/** The files that a build for this machine compiles: no Go tool judges the others. */
export function builtGoFiles(cwd) {
  const template = '{{range .GoFiles}}{{$.Dir}}/{{.}}{{"\\n"}}{{end}}';
  return output("go", ["list", "-e", "-f", template, "./..."], { cwd })
    .split("\n")
    .filter(Boolean)
    .map((path) => relative(cwd, path));
}

/** The compiler's unused imports. Each is then blanked, so that the packages above it compile too. */
export function goUnusedImports(cwd) {
  const text = output("go", ["build", "-gcflags=-e", "./..."], { cwd, mayFail: true });
  const found = rows(text, /^(\S+\.go):(\d+):\d+: "\S+" imported (?:as \S+ )?and not used/gm);
  if (found.length === 0 && text !== "") throw new Error(text);
  for (const [file, line] of found) {
    const lines = readFileSync(join(cwd, file), "utf8").split("\n");
    lines[line - 1] = lines[line - 1].replace(/(?!import )(\b\w+ |\. )?"/, '_ "');
    writeFileSync(join(cwd, file), lines.join("\n"));
  }
  return found.length === 0 ? [] : [...found.map(([file, line]) => `${file}:${line}`), ...goUnusedImports(cwd)];
}

export function staticcheckUnused(cwd) {
  const text = output(oracle("staticcheck"), ["-checks", "U1000", "./..."], { cwd });
  return rows(text, /^(\S+\.go):\d+:\d+: (?:func|type) \S*?(\w+) is unused/gm).map(([file, name]) => `${file} ${name}`);
}

function namesIn(node) {
  if (ts.isImportDeclaration(node)) return namesIn(node.importClause);
  if (ts.isImportClause(node)) return [node.name, node.namedBindings].filter(Boolean).flatMap(namesIn);
  return ts.isNamedImports(node) ? node.elements.flatMap(namesIn) : [(node.name ?? node).text];
}

function isFunctionOrType(node) {
  const value = node.initializer ?? node;
  const isType =
    ts.isClassLike(value) ||
    ts.isInterfaceDeclaration(value) ||
    ts.isTypeAliasDeclaration(value) ||
    ts.isEnumDeclaration(value);
  return isType || ts.isFunctionLike(value);
}

/** `noUnusedLocals`: the imports, and the functions and types outside any function. */
export function tscUnused(cwd) {
  const files = filesIn(cwd, /\.tsx?$/).map((file) => join(cwd, file));
  const options = {
    noUnusedLocals: true,
    target: "esnext",
    module: "preserve",
    jsx: "preserve",
    types: [],
    skipLibCheck: true,
  };
  const program = ts.createProgram(files, ts.convertCompilerOptionsFromJson(options, cwd).options);
  const found = { imports: [], definitions: [] };
  for (const file of files) {
    const source = program.getSourceFile(file);
    for (const { start } of program
      .getSemanticDiagnostics(source)
      .filter(({ reportsUnnecessary }) => reportsUnnecessary)) {
      const token = ts.getTokenAtPosition(source, start);
      const key = (name) => `${relative(cwd, file)} ${name}`;
      if (ts.findAncestor(token, ts.isImportDeclaration)) {
        found.imports.push(...namesIn(ts.isIdentifier(token) ? token : token.parent).map(key));
      } else if (
        token.parent.name === token &&
        isFunctionOrType(token.parent) &&
        !ts.findAncestor(token.parent.parent, ts.isFunctionLike)
      ) {
        found.definitions.push(key(token.text.replace("#", "")));
      }
    }
  }
  return found;
}

/** Unused files and exports, given each package's entry points. */
export function knipUnused(folder, entries) {
  return Object.entries(entries).flatMap(([name, entry]) => {
    const cwd = join(folder, name);
    writeFileSync(
      join(folder, "..", "knip.json"),
      JSON.stringify({ entry: [...entry, "**/*.test.*"], project: ["src/**/*.{ts,tsx}"] }),
    );
    const args = [
      "--config",
      join(folder, "..", "knip.json"),
      "--include",
      "files,exports,types",
      "--reporter",
      "json",
    ];
    const { issues } = JSON.parse(output(installed(".bin/knip"), args, { cwd }));
    return issues.flatMap(({ file, files, exports, types }) => [
      ...(files.length > 0 ? [`${name}/${file}`] : []),
      ...[...exports, ...types].map((symbol) => `${name}/${file} ${symbol.name}`),
    ]);
  });
}

export function astGrepMatches(cwd, language, pattern) {
  const text = output(installed(".bin/ast-grep"), ["run", "-l", language, "-p", pattern, "--json=stream", "."], {
    cwd,
    mayFail: true,
  });
  return text
    .split("\n")
    .filter((line) => line.startsWith("{"))
    .map((line) => JSON.parse(line))
    .map(({ file, range }) => `${file}:${range.start.line + 1}`);
}
