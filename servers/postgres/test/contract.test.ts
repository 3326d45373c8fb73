import { contract } from "@toolroll/core/testing";
import { bin, clusterForFile } from "./database.ts";

const cluster = await clusterForFile();

contract({
  bin,
  args: ["--database", cluster.url, "--allow-write"],
  tokens: 650,
  quick: ["query_postgres", { sql: "select 1" }],
  large: ["query_postgres", { sql: "select * from pg_proc" }],
  slow: ["query_postgres", { sql: "select pg_sleep(60)" }],
});
