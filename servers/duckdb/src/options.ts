import { type OptionValues, option } from "@toolroll/core";
import { networkOptions } from "@toolroll/core/network";
import { workspaceOptions } from "@toolroll/core/workspace";

export const options = {
  ...workspaceOptions,
  ...networkOptions,
  maxMemory: option.number("MB", { description: "Memory for one query", default: 2000, min: 300, max: 1e7 }),
  maxCache: option.number("MB", {
    description: "Disk for converted files, downloads and saved results",
    default: 10_000,
    min: 1,
    max: 1e8,
  }),
  maxDownload: option.number("MB", {
    description: "Size limit of one URL or hf:// path",
    default: 2000,
    min: 0.001,
    max: 1e8,
  }),
};

export type DuckdbSettings = OptionValues<typeof options>;
