import { binOf, contract } from "@toolroll/core/testing";
import { afterAll } from "vitest";
import { startCluster } from "./cluster.js";

const cluster = await startCluster();
afterAll(() => cluster.close());

contract({
  bin: binOf(import.meta.url),
  args: ["--database", cluster.url],
  tokens: 650,
  quick: ["query_postgres", { sql: "select 1" }],
  large: ["query_postgres", { sql: "select * from pg_proc" }],
  slow: ["query_postgres", { sql: "select pg_sleep(60)" }],
});
