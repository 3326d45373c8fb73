import { countTokens } from "../harness/index.js";
import { complexity, dead, imports, patterns, serve } from "./accuracy.js";
import { goCorpus, pythonCorpus, typescriptCorpus } from "./corpora.js";
import { eslintComplexity, gocyclo, lizardComplexity } from "./oracles.js";
import { importGraph, largeTree, rarePattern, smallTree } from "./speed.js";

// No rule was written or tuned on these.
const GO = ["yuin-goldmark", "yuin-gopher-lua", "klauspost-compress", "tdewolff-parse", "dlclark-regexp2"].map(
  (name) => `golang-github-${name}-dev`,
);
const TYPESCRIPT = ["mobx", "immer", "zrender", "@tanstack/router-core"];
const PYTHON = ["python3-django", "python3-tornado"];
const ENTRIES = { mobx: ["src/mobx.ts"], immer: ["src/immer.ts"] };

const PATTERNS = {
  go: [
    "if err != nil { return $$$ }",
    "$S = append($S, $$$)",
    "make([]$T, $N)",
    "for $K, $V := range $X { $$$ }",
    "defer $F($$$)",
    "func $F($$$) error { $$$ }",
    "len($A) == 0",
    "$A &= $B",
  ],
  typescript: [
    "$A.push($$$)",
    "new Map($$$)",
    "if ($C) { return $V }",
    "$A === undefined",
    "$A ? $B : $C",
    "throw new Error($M)",
    "const $N = ($$$) => $B",
    "await $A",
    "$A && $A.$B",
    "typeof $A === 'function'",
  ],
  python: [
    "isinstance($A, $B)",
    "raise $E($$$)",
    "self.$A = $A",
    "[$X for $Y in $Z]",
    "$A is None",
    "getattr($$$, None)",
    "with $A as $B: $$$",
    "super().$M($$$)",
  ],
};

const percent = (part, rest) => (100 * part) / (part + rest.length);

export async function corpora() {
  const both = async (name, make, packages) => ({
    released: await make(name, { packages }),
    seeded: await make(`${name}-seeded`, { packages, seeded: true }),
  });
  return {
    go: await both("go", goCorpus, GO),
    typescript: await both("typescript", typescriptCorpus, TYPESCRIPT),
    python: await both("python", pythonCorpus, PYTHON),
  };
}

export async function accuracy(report, all) {
  const { go, typescript, python } = all;
  for (const [label, { released }, oracle, atLeast] of [
    ["Go, as gocyclo", go, gocyclo, 99],
    ["TypeScript, as ESLint", typescript, eslintComplexity, 99],
    ["Python, as lizard", python, lizardComplexity, 96],
  ]) {
    const { agreed, missed } = await complexity(released, oracle);
    const measure = `Complexity, ${label} (${agreed + missed.length} functions)`;
    report.value(measure, percent(agreed, missed), { unit: "%", atLeast });
  }

  for (const [label, judge, atLeast] of [
    ["Unused imports, Go, against the compiler", () => imports.go(go.seeded), 98],
    ["Unused imports, TypeScript, against tsc", () => imports.typescript(typescript.seeded), 98],
    ["Unused imports, Python, against ruff", () => imports.python(python.seeded), 98],
    ["Dead code, Go, against staticcheck", () => dead.go(go.seeded), 95],
    ["Dead code, TypeScript, against tsc", () => dead.typescript(typescript.seeded), 95],
    ["Unused exports and files, TypeScript, against knip", () => dead.exports(typescript.seeded, ENTRIES), 95],
  ]) {
    const { agreed, extra, missed } = await judge();
    report.value(`${label}: precision of ${agreed + extra.length}`, percent(agreed, extra), { unit: "%", atLeast });
    report.value(`… recall of ${agreed + missed.length}`, percent(agreed, missed), { unit: "%" });
  }

  for (const [language, list] of Object.entries(PATTERNS)) {
    // ast-grep misreads some patterns, and then finds nothing at all.
    const accepted = (await patterns(all[language].released, language, list)).filter(
      ({ agreed, missed }) => agreed + missed.length > 0,
    );
    const total = (count) => accepted.reduce((sum, result) => sum + count(result), 0);
    const [agreed, missed] = [total(({ agreed }) => agreed), total(({ missed }) => missed.length)];
    const measure = `ast-grep's matches found, ${language} (${agreed + missed} of ${accepted.length} patterns)`;
    report.value(measure, (100 * agreed) / (agreed + missed), { unit: "%", atLeast: 100 });
    report.value(
      "… matches that it does not find",
      total(({ extra }) => extra.length),
      { atMost: 0 },
    );
  }
}

export default async function (report) {
  const all = await corpora();
  await accuracy(report, all);
  for (const rows of [smallTree, largeTree, rarePattern]) await rows(report);
  await importGraph(report, all.typescript.released);

  const server = await serve(all.go.released);
  report.value("Tool definitions", countTokens(JSON.stringify(await server.tools())), { unit: "tokens", atMost: 900 });
  await server.close();
}
