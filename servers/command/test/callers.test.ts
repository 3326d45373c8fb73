import { binOf, serveHttp, tempFolder } from "@toolroll/core/testing";
import { expect, test } from "vitest";

test("over HTTP, a job belongs to the token that started it, on any connection", async () => {
  const flags = ["--token", "one", "--token", "two", "--allow-command", "sleep 600", "--timeout", "5"];
  const server = await serveHttp(binOf(import.meta.url), [tempFolder(), ...flags]);
  const as = (token) => server.connect({ token });
  const started = await (await as("one")).text("run_command", { argv: ["sleep", "600"] });
  const [, job] = /still running; continue with .*job="?([\w-]+)/.exec(started);
  for (const args of [{}, { stop: true }, { offset: 1 }])
    expect(await (await as("two")).error("wait_command", { job, ...args })).toMatch(/^There is no job.*\nRun the/);
  expect((await (await as("one")).call("wait_command", { job, stop: true })).text).toContain("stopped");
});
