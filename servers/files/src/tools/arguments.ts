import { z } from "@toolroll/core";

export const noUndo = z.boolean().optional().describe("If too large");

/** The limit is checked here, and left out of the definition, where it would only cost tokens. */
export const listOf = <Item extends z.ZodType>(item: Item, most: number, noun: string) =>
  z
    .array(item)
    .refine(({ length }) => length > 0, "is empty")
    .refine(({ length }) => length <= most, `give at most ${most} ${noun}`);
