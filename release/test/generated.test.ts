import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { filled } from "../src/readme-sections.js";
import { registryEntry } from "../src/registry-entry.js";
import { manifestIn, packagesIn, repository, serversIn } from "../src/servers.js";

const run = (program, ...args) => {
  const { status, stdout, stderr } = spawnSync(program, args, { cwd: repository, encoding: "utf8" });
  return { status, printed: stdout + stderr };
};

test("READMEs, server.json files, manifests and the catalog match the definitions", () => {
  expect(run(process.execPath, "release/src/generate.js", "--check")).toEqual({ status: 0, printed: "" });
});

test("a README's marks are filled, and the rest is left as written", async () => {
  const postgres = (await serversIn("servers")).find(({ name }) => name === "postgres");
  const marks = ["install", "tools", "flags"].map((mark) => `Mine $&\n<!-- ${mark} -->\nstale\n<!-- /${mark} -->\n`);
  const readme = filled(marks.join(""), postgres);
  expect(readme.match(/Mine \$&/g)).toHaveLength(3);
  expect(readme).not.toContain("stale");
  for (const part of [
    "add postgres --database URL",
    "**`execute_postgres`** (needs `--allow-write`)",
    "| `--role ROLE` |",
  ])
    expect(readme).toContain(part);
  expect(() => filled(marks[0], postgres)).toThrow("needs <!-- tools -->");

  const [{ packageArguments, environmentVariables }] = registryEntry(postgres).packages;
  expect(environmentVariables).toContainEqual(
    expect.objectContaining({ name: "TOOLROLL_POSTGRES_DATABASE", isSecret: true }),
  );
  expect(packageArguments.map(({ name }) => name)).not.toContain("--database");
});

test("the root depends on just the servers' engines, for the git URL", () => {
  const enginesOf = (...folders) => {
    const all = folders
      .map(manifestIn)
      .flatMap((it) => Object.entries({ ...it.dependencies, ...it.optionalDependencies }));
    return new Set(all.map(([name, range]) => `${name}@${range.replace("^", "")}`));
  };
  expect(enginesOf(repository)).toEqual(enginesOf(...packagesIn("servers")));
});

test("the workflow passes actionlint", () => {
  expect(run("actionlint", ".github/workflows/test.yml")).toEqual({ status: 0, printed: "" });
});
