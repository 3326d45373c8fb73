export { assignFlags, flagName, helpText, readSettings, type Slot, variableName } from "./flags.ts";
export { httpOptions } from "./http-options.ts";
export { serve } from "./serve.ts";
