export { expose } from "./expose.ts";
export { Isolate, type IsolateOptions } from "./isolate.ts";
