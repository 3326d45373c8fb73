export { assignFlags, flagName, helpText, readSettings, type Slot, variableName } from "./flags.ts";
export { serve } from "./serve.ts";
