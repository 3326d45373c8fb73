import { binOf, serveHttp, tempFolder } from "@toolroll/core/testing";
import { expect, test } from "vitest";

test("over HTTP, a saved result belongs to the token that saved it, on any connection", async () => {
  const server = await serveHttp(binOf(import.meta.url), [tempFolder(), "--token", "one", "--token", "two"]);
  const as = (token) => server.connect({ token });
  await (await as("one")).text("query_file", { query: "SELECT 42 AS answer", save_as: "kept" });
  expect(await (await as("two")).error("query_file", { query: "FROM kept" })).toMatch(/^No result is saved as kept/);
  expect(await (await as("one")).text("query_file", { query: "FROM kept" })).toBe("answer\n42");
});
