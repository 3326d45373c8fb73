// Compares the server's answers with the oracles'. Each function returns what agreed and what did not.
import { cpSync, readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { ourBin, start } from "../harness/index.js";
import { remembered } from "./corpora.js";
import * as oracles from "./oracles.js";

export const serve = (root) => start([ourBin("code"), root, "--max-output", "50000000", "--timeout", "600"]);

async function ask(root, tool, args) {
  const server = await serve(root);
  return server.call(tool, args).finally(server.close);
}

async function findings(root, check, path = ".") {
  const text = await ask(root, "analyze_code", { path, checks: [check], min_complexity: 1 });
  return [...text.matchAll(/^(\S+):(\d+) (?:high|medium|low) (\S+) (.*)/gm)].map(([, file, line, rule, message]) => ({
    file,
    line: Number(line),
    rule,
    message,
  }));
}

/** Two lists of keys, as multisets. */
export function compare(ours, theirs) {
  const left = new Map();
  for (const key of theirs) left.set(key, (left.get(key) ?? 0) + 1);
  const extra = ours.filter((key) => !(left.get(key) > 0 && left.set(key, left.get(key) - 1)));
  const missed = [...left].flatMap(([key, count]) => Array(count).fill(key));
  return { agreed: ours.length - extra.length, extra, missed };
}

const verdict = (root, name, judge) => remembered(`${basename(root)}.${name}`, () => judge(root));

/** Every function that the oracle measures must have one of ours on its line, with the same value. */
export async function complexity(root, oracle) {
  const theirs = await verdict(root, oracle.name, oracle);
  const found = await findings(root, "complexity");
  // A generated file is analysed only when asked for by name.
  const analysed = new Set(found.map(({ file }) => file));
  for (const file of new Set(theirs.map(([place]) => place.split(":")[0]))) {
    if (!analysed.has(file)) found.push(...(await findings(root, "complexity", file)));
  }
  const ours = found.map(({ file, line, message }) => `${file}:${line} ${message.split(" ").at(-1)}`);
  return compare(
    ours,
    theirs.map((pair) => pair.join(" ")),
  );
}

async function unusedImports(root) {
  return (await findings(root, "imports")).filter(({ rule }) => rule === "unused-import");
}

const byName = (found) =>
  found.flatMap(({ file, message }) =>
    /^(?:candidate: )?(.*?) (?:is|are) never/
      .exec(message)[1]
      .split(", ")
      .map((name) => `${file} ${name}`),
  );

/** A copy in which the compiler has had its way with the unused imports. */
const repairGo = (root) =>
  verdict(root, "compiler", () => {
    const copy = `${root}-repaired`;
    rmSync(copy, { recursive: true, force: true });
    cpSync(root, copy, { recursive: true });
    const isWritten = (file) => !/^\/\/ Code generated .*DO NOT EDIT/m.test(readFileSync(join(copy, file), "utf8"));
    const files = oracles.builtGoFiles(copy).filter(isWritten);
    const inFiles = (keys) => keys.filter((key) => files.includes(key.split(/[: ]/)[0]));
    return {
      files,
      imports: inFiles(oracles.goUnusedImports(copy)),
      definitions: inFiles(oracles.staticcheckUnused(copy)),
    };
  });

export const imports = {
  async go(root) {
    const { files, imports } = await repairGo(root);
    const ours = (await unusedImports(root)).filter(({ file }) => files.includes(file));
    return compare(
      ours.map(({ file, line }) => `${file}:${line}`),
      imports,
    );
  },
  typescript: async (root) =>
    compare(byName(await unusedImports(root)), (await verdict(root, "tsc", oracles.tscUnused)).imports),
  python: async (root) =>
    compare(byName(await unusedImports(root)), await verdict(root, "ruff", oracles.ruffUnusedImports)),
};

/** What is reported outright, not as a candidate. */
const provablyDead = async (root) =>
  (await findings(root, "dead_code"))
    .filter(({ rule, message }) => /^unused-(function|type)/.test(rule) && !message.startsWith("candidate"))
    .map(({ file, message }) => ({ file, message, key: `${file} ${/([\w$]+) \(/.exec(message)[1]}` }));

export const dead = {
  async go(root) {
    const { files, definitions } = await repairGo(root);
    return compare(
      (await provablyDead(root)).filter(({ file }) => files.includes(file)).map(({ key }) => key),
      definitions,
    );
  },
  async typescript(root) {
    // tsc looks one step only, so it cannot judge what only dead code uses.
    const ours = (await provablyDead(root)).filter(({ message }) => message.endsWith("never used"));
    return compare(
      ours.map(({ key }) => key),
      [...new Set((await verdict(root, "tsc", oracles.tscUnused)).definitions)],
    );
  },
  async exports(root, entries) {
    const theirs = await verdict(root, "knip", () => oracles.knipUnused(root, entries));
    const ours = (await findings(root, "dead_code")).flatMap(({ file, rule, message }) => {
      const name = /imports (\S+), so/.exec(message)?.[1];
      if (!(file.split("/")[0] in entries)) return [];
      if (rule === "unused-file") return file;
      // knip does not list the exports of a file that it calls unused.
      return name && !theirs.includes(file) ? `${file} ${name}` : [];
    });
    return compare(ours, [...new Set(theirs)]);
  },
};

/** The `file:line` of each match in a result of `find_pattern`. */
export function matchesIn(text) {
  let file;
  return text.split("\n").flatMap((line) => {
    if (line.startsWith(" ")) return `${file}:${Number.parseInt(line, 10)}`;
    file = line;
    return [];
  });
}

export async function patterns(root, language, list) {
  const server = await serve(root);
  const results = [];
  for (const pattern of list) {
    const ours = matchesIn(await server.call("find_pattern", { pattern, language }));
    const key = `ast-grep-${Buffer.from(pattern).toString("base64url")}`;
    results.push({
      pattern,
      ...compare(ours, await verdict(root, key, () => oracles.astGrepMatches(root, language, pattern))),
    });
  }
  await server.close();
  return results;
}
