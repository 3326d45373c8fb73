import * as z from "zod";
import { plural } from "../text/numbers.ts";
import { isRecord } from "./arguments.ts";
import type { CallResult } from "./result.ts";
import { defineServer, type Settings } from "./server.ts";
import { type Call, defineTool, type Effect, type Image, type Output } from "./tool.ts";
import { ToolError } from "./tool-error.ts";
import { createToolbox, findTool, mergeToolboxes, type ReadyTool, type Toolbox } from "./toolbox.ts";

const MAX_STEPS = 20;
/** The characters that are kept for each step still to come, if the budget has them. */
const RESERVE = 1500;
const LEAST_RESERVE = 500;
const LABEL_ROOM = 50;
/** Time after the last step's deadline, to tell what the earlier ones did. */
const REPORT_SECONDS = 2;
const STRONGEST_FIRST: Effect[] = ["write", "run"];
/** Where SQL names a table. Any other string is text. */
const TABLE_IN_SQL = /(?<=\b(?:from|join|describe|summarize)\s+['"])saved:[^'"]+/gi;
const HANDLE = /\bsaved:\S+-[\da-f]{4}\b/;

interface Step {
  tool: ReadyTool;
  args: Record<string, unknown>;
}

function stepOf(toolbox: Toolbox, given: Record<string, unknown>): Step {
  const [[name, args] = [], ...others] = Object.entries(given);
  if (!name || !isRecord(args) || others.length > 0)
    throw new ToolError(
      "Nothing was run: each step is one tool's name with its arguments.",
      'Such as {"read_file":{"path":"a.ts"}}.',
    );
  return { tool: findTool(toolbox, name), args };
}

/** The arguments have not been checked yet. */
function effectsOf({ tools }: Toolbox, args: unknown): Effect[] {
  const steps = [isRecord(args) && args.steps].flat().filter(isRecord);
  return steps.flatMap(Object.keys).flatMap((name) => tools.get(name)?.effect ?? []);
}

/** A table's handle ends in characters that the caller cannot know yet, so `saved:NAME` stands for it. */
function withHandles(args: Step["args"], handles: Map<string, string>): Step["args"] {
  const { query, tables } = args;
  const completed = (name: unknown) => handles.get(String(name)) ?? name;
  return {
    ...args,
    ...(typeof query === "string" && { query: query.replace(TABLE_IN_SQL, (name) => handles.get(name) ?? name) }),
    ...(isRecord(tables) && {
      tables: Object.fromEntries(Object.entries(tables).map(([key, name]) => [key, completed(name)])),
    }),
  };
}

const textOf = ({ content }: CallResult) =>
  content.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n");

async function runSteps(steps: Step[], { signal, deadline, budget, caller, progress }: Call): Promise<Output> {
  const reserve = Math.min(RESERVE, budget / steps.length - LABEL_ROOM);
  const handles = new Map<string, string>();
  const images: Image[] = [];
  const texts: string[] = [];
  let [room, hasSucceeded, isHeld] = [budget - steps.length * LABEL_ROOM, false, false];
  const hold = () => {
    isHeld = true;
  };
  for (const [index, { tool, args }] of steps.entries()) {
    const seconds = Number(((deadline - performance.now()) / 1000 - REPORT_SECONDS).toFixed(1));
    const isLate = seconds <= 0 || signal.aborted;
    if (isLate || (isHeld && tool.effect !== "read")) {
      texts.push(`[${index + 1} not run${isLate ? ": out of time" : ""}]`);
      continue;
    }
    const limits = { seconds, budget: Math.floor(room - reserve * (steps.length - index - 1)) };
    const result = await tool.call(withHandles(args, handles), { signal, caller, onProgress: progress, limits, hold });
    const text = textOf(result);
    const [handle] = (!result.isError && HANDLE.exec(text)) || [];
    if (args.save_as) handles.set(`saved:${args.save_as}`, handle ?? `saved:${args.save_as}`);
    if (result.isError) hold();
    else hasSucceeded = true;
    texts.push(`[${index + 1}${result.isError ? " failed" : ""}] ${text}`);
    images.push(...result.content.filter((part) => part.type === "image"));
    room -= text.length;
  }
  // Told of an error, a model sends the whole call again. So it is one only if no step did anything.
  if (!hasSucceeded) throw new ToolError(texts.join("\n"));
  return [texts.join("\n"), ...images];
}

/** Adds `run_steps`, which calls the toolbox's own tools one after another, each with its own guards. */
export function withSteps(toolbox: Toolbox, settings: Settings[]): Toolbox {
  const tools = [...toolbox.tools.values()];
  const effect = STRONGEST_FIRST.find((each) => tools.some(({ effect }) => effect === each)) ?? "read";
  const isOpenWorld = () => tools.some(({ listing }) => listing.annotations.openWorldHint);
  const tool = defineTool({
    name: "run_steps",
    description:
      'Call several tools in order; use it whenever you know the next call: [{"edit_file":{…}},{"run_command":{…}},{"update_git":{…}}]. After a failure, only steps that just read still run. saved:NAME is an earlier step\'s save_as.',
    effect,
    input: { steps: z.array(z.record(z.string(), z.unknown())).min(1) },
    run({ steps }, call) {
      const most = Math.min(MAX_STEPS, Math.floor(call.budget / LEAST_RESERVE));
      if (steps.length > most) throw new ToolError(`Nothing was run: a call takes ${plural(most, "step")} at most.`);
      return runSteps(
        steps.map((step) => stepOf(toolbox, step)),
        call,
      );
    },
  });
  const own = createToolbox(defineServer({ name: toolbox.name, isOpenWorld, tools: [tool] }), {
    allowWrite: true,
    timeout: Math.max(...settings.map(({ timeout }) => timeout)) + REPORT_SECONDS,
    maxOutput: Math.max(...settings.map(({ maxOutput }) => maxOutput)),
  });
  findTool(own, tool.name).effectsOf = (args) => effectsOf(toolbox, args);
  return { ...mergeToolboxes([toolbox, own]), name: toolbox.name };
}
