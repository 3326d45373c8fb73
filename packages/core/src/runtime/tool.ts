import type * as z from "zod";

/** `write` tools exist only under `--allow-write`; `run` tools execute the project's own code. */
export type Effect = "read" | "write" | "run";

export interface Image {
  /** Base64. */
  data: string;
  mimeType: string;
}

export type Output = string | Image | (string | Image)[];

/** What the runtime gives every call. */
export interface Call {
  /** Aborts at the deadline, on the client's cancel and at exit. The work itself must stop. */
  signal: AbortSignal;
  /** When `signal` will abort, on the clock of `performance.now()`. */
  deadline: number;
  /** How many characters the result may hold. */
  budget: number;
  /** Who is calling, and so owns any job or saved result. */
  caller: string;
  /** Tells a waiting client what is happening. Cheap enough to call in a loop. */
  progress(message: string): void;
  /** Keeps later steps from building on a result that is no error, yet no success: tests that are still running, say. */
  hold?(): void;
}

/** A call, and the `Resources` that the server's `open` must supply. */
export type Context<Resources = unknown> = Resources & Call;

export interface Tool<Resources = never> {
  name: string;
  /** What a client shows to people. By default, the name in words. */
  title?: string;
  description: string;
  effect: Effect;
  /** For a `run` tool that starts nothing, so that clients ask for no approval. */
  readOnly?: boolean;
  input: z.ZodRawShape;
  /** It masks what it shows, file by file, and sees to the masks in its arguments. The runtime then masks only its errors. */
  handlesSecrets?: boolean;
  run: (args: never, context: Context<Resources>) => Output | Promise<Output>;
}

/** Infers `run`'s arguments from `input`, and what the tool needs from its `Context` annotation. */
export function defineTool<Shape extends z.ZodRawShape, Resources = unknown>(
  tool: Omit<Tool, "input" | "run"> & {
    input: Shape;
    run: (args: z.output<z.ZodObject<Shape>>, context: Context<Resources>) => Output | Promise<Output>;
  },
): Tool<Resources> {
  return tool;
}
