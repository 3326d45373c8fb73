import { parentPort } from "node:worker_threads";
import { messageOf } from "../runtime/tool-error.ts";
import type { Functions, Reply, Request } from "./messages.ts";

/** The whole of a `*.worker.ts` file's job: offers `functions` to the `Isolate` that started it. */
export function expose<Offered extends Functions>(functions: Offered): Offered {
  async function answer({ name, args }: Request): Promise<Reply> {
    try {
      const offered = functions[name];
      return offered
        ? { value: await Reflect.apply(offered, functions, args) }
        : { error: `The isolate offers no ${name}.` };
    } catch (error) {
      return { error: messageOf(error) };
    }
  }

  const port = parentPort;
  if (port) {
    port.on("message", async (request: Request) => port.postMessage(await answer(request)));
  } else {
    process.on("message", async (request: Request) => process.send?.(await answer(request)));
    // An ordinary exit would wait for native work that is still running.
    process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
  }
  return functions;
}
