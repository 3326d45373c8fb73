import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { connect, tempFolder } from "@toolroll/core/testing";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { arbitraryArguments } from "./arbitrary.js";
import { argumentsOf, toolOf, workloads } from "./workloads.js";

const seed = Number(process.env.SEED ?? 1);
const numRuns = Number(process.env.RUNS ?? 40);

/** How a failure that nobody foresaw reads: a stack, or the words of JavaScript, Node or the system. */
const UNCLEAR =
  /\n\s+at .*:\d+|\[object Object\]|Cannot read prop|is not (a function|iterable)|Invalid (string|array|typed array) length|Invalid regular exp|call stack|URI malformed|must be (a string|of type)|is out of range\. It|^(spawn )?E(?!RROR)[A-Z2]{4,}\b|ERR_[A-Z_]+/;

test.each(Object.keys(workloads))(
  "%s answers any arguments with a result or a clear error",
  async (name) => {
    const workload = await workloads[name](tempFolder(), 1);
    onTestFinished(async () => void (await workload.close?.()));
    const bin = fileURLToPath(new URL(`../../../servers/${name}/dist/bin.cjs`, import.meta.url));
    const server = await connect(bin, [...workload.flags, "--timeout", "170"], { env: workload.env });
    const tools = await server.tools();
    const forms = Object.keys(workload.calls);
    expect(new Set(forms.map(toolOf))).toEqual(new Set(tools.map((tool) => tool.name)));

    // Good calls go first, since arbitrary ones may delete what they need.
    const good = {};
    for (const form of forms) {
      good[form] = await argumentsOf(workload, form, server.text);
      expect(await server.text(toolOf(form), good[form])).not.toBe("");
    }
    for (const form of forms) {
      const { name, inputSchema } = tools.find((tool) => tool.name === toolOf(form));
      for (const args of fc.sample(arbitraryArguments(inputSchema, good[form], workload.stems), { seed, numRuns })) {
        const { text, isError, images } = await server.call(name, args);
        const call = `${name} ${JSON.stringify(args).slice(0, 400)}`;
        expect.soft(text.length + images.length, call).toBeGreaterThan(0);
        expect.soft(text.length, call).toBeLessThanOrEqual(isError ? 10_000 : 32_000);
        if (isError) expect.soft(text.slice(0, 600), call).not.toMatch(UNCLEAR);
      }
    }
    await server.client.ping();
    expect(server.stderr()).toBe("");
  },
  600_000,
);

test("every server has a workload", () => {
  expect(Object.keys(workloads)).toEqual(
    expect.arrayContaining(readdirSync(new URL("../../../servers", import.meta.url))),
  );
});
