import { z } from "@toolroll/core";

export const path = z.string().min(1).default(".");
export const name = z.string().min(1).max(500);
export const offset = z.int().min(1).optional();
