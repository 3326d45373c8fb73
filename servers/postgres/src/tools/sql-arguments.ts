import { z } from "@toolroll/core";

export const sqlArguments = {
  sql: z.string().min(1),
  params: z.array(z.unknown()).default([]).describe("Values of $1, $2…"),
};
