export { flagName, helpText, readSettings, variableName } from "./flags.ts";
export { serve } from "./serve.ts";
