import { defineTool, z } from "@toolroll/core";
import type { OnDatabase } from "./on-database.ts";

export const describePostgres = defineTool({
  name: "describe_postgres",
  description:
    "Show PostgreSQL tables and views: columns, types, keys, indexes, row estimates. Use before writing SQL.",
  effect: "read",
  input: {
    pattern: z.string().max(2000).optional().describe("Such as orders, sales.*, or a,b. Default all"),
    detail: z.enum(["names", "columns", "full"]).optional().describe("Default: the most that fits"),
  },
  async run(args, { database, ...call }: OnDatabase) {
    const { describe } = await import("../schema/describe.ts");
    return describe(database, args, call);
  },
});
