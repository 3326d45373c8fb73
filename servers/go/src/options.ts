import { option } from "@toolroll/core";

export const goOptions = {
  go: option.text("PATH", { description: "The go program; by default, from PATH or the usual places" }),
  gopls: option.text("PATH", { description: "The gopls program; by default, from PATH or GOPATH/bin" }),
};
