import { didYouMean } from "../text/nearest.ts";
import { argumentParser } from "./arguments.ts";
import { withDeadline } from "./deadline.ts";
import { listingOf, type ToolListing } from "./listing.ts";
import { masked, refuseMasks } from "./masks.ts";
import { withOwnFlags } from "./own-flags.ts";
import { reportProgress } from "./progress.ts";
import { closeResources, membersOf } from "./resources.ts";
import { type CallResult, failureOf, resultOf } from "./result.ts";
import { type Server, settingsOf } from "./server.ts";
import type { Call, Effect, Tool } from "./tool.ts";
import { isToolError, messageOf, ToolError } from "./tool-error.ts";

export interface CallOptions {
  signal?: AbortSignal;
  caller?: string;
  onProgress?(message: string): void;
  /** For one step of several: the time and the room that are left. The server's own limits still hold. */
  limits?: { seconds: number; budget: number };
  hold?: Call["hold"];
}

/** What `--verbose` logs. It leaves out arguments and results, which may hold secrets. */
export interface CallRecord {
  tool: string;
  caller: string;
  ms: number;
  outcome: "ok" | "error" | "timeout" | "cancelled";
}

/** A tool that is ready to call. A call never rejects: every failure is a result. */
export interface ReadyTool extends Pick<Tool, "effect"> {
  listing: ToolListing;
  /** For a tool that calls others: their effects, for which a caller needs permission. */
  effectsOf?(args: unknown): Effect[];
  call(args: Record<string, unknown>, options?: CallOptions): Promise<CallResult>;
}

/** One or more configured servers: what stdio, HTTP, the shell and a web page all adapt. */
export interface Toolbox {
  name: string;
  instructions?: string;
  tools: Map<string, ReadyTool>;
  /** The tools that `--allow-write` would add, each with that flag as its server takes it. */
  withheld: Map<string, string>;
  /** Stops the calls in flight, and closes what the servers opened. */
  close(): Promise<void>;
}

const SHUTDOWN = new ToolError("The server is shutting down.");

export function createToolbox(
  server: Server,
  given: Record<string, unknown> = {},
  log?: (record: CallRecord) => void,
): Toolbox {
  const settings = settingsOf(server, given);
  const running = new Map<AbortController, Promise<unknown>>();
  const [mask] = Object.values(server.options ?? {}).flatMap(({ masking }) => masking?.(settings) ?? []);
  let opening: Promise<unknown> | undefined;

  function open(): Promise<unknown> {
    opening ??= Promise.resolve()
      .then(() => server.open?.(settings))
      .catch((error) => {
        opening = undefined;
        throw error;
      });
    return opening;
  }

  const withOwnHint = (error: unknown) =>
    isToolError(error) && error.hint ? new ToolError(error.message, withOwnFlags(settings, error.hint)) : error;

  function explained(error: unknown): string | Promise<string> {
    const message = messageOf(withOwnHint(error));
    // If masking itself fails, only that is told.
    return mask ? mask(message).catch(messageOf) : message;
  }

  function prepare(tool: Tool): ReadyTool {
    let parse: ReturnType<typeof argumentParser> | undefined;

    async function run(args: Record<string, unknown>, call: Call): Promise<CallResult> {
      call.signal.throwIfAborted();
      parse ??= argumentParser(tool);
      const parsed = parse(args);
      const maskResult = tool.handlesSecrets ? undefined : mask;
      if (maskResult && tool.effect !== "read") refuseMasks(parsed);
      const context = Object.assign(membersOf(await open()), call);
      call.signal.throwIfAborted();
      // defineTool and defineServer have checked the types of both arguments.
      const output = await tool.run(parsed as never, context as never);
      return resultOf(maskResult ? await masked(output, maskResult, call.budget) : output, call.budget);
    }

    return {
      effect: tool.effect,
      listing: listingOf(tool, server.isOpenWorld?.(settings) ?? false),
      async call(args, { signal, caller = "local", onProgress, limits, hold } = {}) {
        const seconds = Math.min(settings.timeout, limits?.seconds ?? settings.timeout);
        const started = performance.now();
        const controller = new AbortController();
        const progress = onProgress && reportProgress(onProgress);
        const cancel = () => {
          progress?.stop();
          controller.abort(new ToolError("Cancelled."));
        };
        if (signal?.aborted) cancel();
        signal?.addEventListener("abort", cancel);
        const call: Call = {
          signal: controller.signal,
          deadline: started + seconds * 1000,
          budget: Math.min(settings.maxOutput, limits?.budget ?? settings.maxOutput),
          caller,
          progress: (message) => progress?.update(message),
          hold,
        };
        const pending = withDeadline(seconds, controller, () => run(args, call)).catch(async (error) =>
          failureOf(await explained(error), call.budget),
        );
        running.set(controller, pending);
        const result = await pending;
        running.delete(controller);
        signal?.removeEventListener("abort", cancel);
        progress?.stop();
        const { aborted, reason } = controller.signal;
        const failure = !aborted ? "error" : signal?.aborted || reason === SHUTDOWN ? "cancelled" : "timeout";
        log?.({
          tool: tool.name,
          caller,
          ms: Math.round(performance.now() - started),
          outcome: result.isError ? failure : "ok",
        });
        return result;
      },
    };
  }

  const tools = server.tools(settings);
  const isOffered = (tool: Tool) => tool.effect !== "write" || settings.allowWrite;
  return {
    name: server.name,
    instructions: server.instructions,
    tools: new Map(tools.filter(isOffered).map((tool) => [tool.name, prepare(tool)])),
    withheld: new Map(
      tools.filter((tool) => !isOffered(tool)).map(({ name }) => [name, withOwnFlags(settings, "--allow-write")]),
    ),
    async close() {
      for (const controller of running.keys()) controller.abort(SHUTDOWN);
      await Promise.all(running.values());
      await closeResources(await opening?.catch(() => undefined));
    },
  };
}

export function mergeToolboxes(toolboxes: Toolbox[]): Toolbox {
  return {
    name: toolboxes.map(({ name }) => name).join("+"),
    instructions: toolboxes.flatMap(({ instructions }) => instructions ?? []).join("\n") || undefined,
    tools: new Map(toolboxes.flatMap(({ tools }) => [...tools])),
    withheld: new Map(toolboxes.flatMap(({ withheld }) => [...withheld])),
    close: async () => void (await Promise.all(toolboxes.map(({ close }) => close()))),
  };
}

/** The tool of that name. Otherwise throws JSON-RPC's "invalid params", as MCP asks. */
export function findTool({ tools, withheld }: Toolbox, name: string): ReadyTool {
  const tool = tools.get(name);
  if (tool) return tool;
  const names = [...tools.keys()];
  const hint = withheld.has(name)
    ? `It exists only when the server is started with ${withheld.get(name)}.`
    : (didYouMean(name, names) ?? `The tools are ${names.join(", ")}.`);
  throw Object.assign(new Error(`Unknown tool "${name.slice(0, 100)}". ${hint}`), { code: -32602 });
}
