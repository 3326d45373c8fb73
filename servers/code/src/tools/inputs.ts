import { z } from "@toolroll/core";
import { LANGUAGE_NAMES } from "@toolroll/syntax/languages/names";

export const path = z.string().min(1).default(".");
export const name = z.string().min(1).max(500);
export const pattern = z.string().min(1).max(5000);
export const dryRun = z.boolean().default(false);
/** `analyze_code` lists the names, and so does the error for any other. */
export const language = z.string().pipe(z.enum(LANGUAGE_NAMES)).optional();
export const offset = z.int().min(1).optional().describe("Next page");
