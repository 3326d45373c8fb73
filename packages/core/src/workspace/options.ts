import { type OptionValues, option } from "../runtime/options.ts";

export const workspaceOptions = {
  root: option.list("DIR", {
    description: "A folder that the tools may reach; by default, the working directory",
    positional: true,
  }),
  deny: option.list("GLOB", { description: "Paths to refuse inside the roots" }),
  allowSecret: option.list("GLOB", {
    description: "Likely secrets, such as .env, to allow all the same",
    permission: true,
  }),
};

export type WorkspaceSettings = OptionValues<typeof workspaceOptions>;
