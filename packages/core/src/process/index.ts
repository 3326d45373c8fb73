export { childEnvironment } from "./environment.ts";
export { type Command, type Exit, runProcess, type Supervised, startProcess } from "./supervise.ts";
