import { z } from "@toolroll/core";

export const csvOptions = z.strictObject({
  delimiter: z.string().min(1).optional(),
  quote: z.enum(['"', "'", ""]).optional(),
  encoding: z.string().optional(),
  skip: z.int().min(0).optional().describe("Top lines to drop"),
  header: z.boolean().optional(),
  footer: z.int().min(0).optional().describe("Last lines to drop"),
  totals: z.enum(["keep", "drop"]).optional().describe("Subtotal rows"),
  decimal: z.enum([".", ","]).optional(),
  dates: z.enum(["dmy", "mdy", "ymd"]).optional(),
  types: z.record(z.string(), z.enum(["text", "number", "date"])).optional(),
});

/** Any other key is a file's name, with options of its own. Spelling those out would double the tool's definition. */
export const csvArgument = z.looseObject(csvOptions.shape);

export type CsvArgument = z.output<typeof csvArgument>;
export type CsvOptions = z.output<typeof csvOptions>;
