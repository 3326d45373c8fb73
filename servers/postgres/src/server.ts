import { defineServer } from "@toolroll/core";
import { postgresOptions } from "./options.ts";
import { onDatabase } from "./tools/on-database.ts";
import { queryPostgres } from "./tools/query-postgres.ts";

const tools = [queryPostgres];

export default defineServer({
  name: "postgres",
  options: postgresOptions,
  open: async (settings) => ({ databases: new (await import("./databases.ts")).Databases(settings) }),
  tools: ({ database }) => tools.map((tool) => onDatabase(tool, [...database.keys()])),
});
