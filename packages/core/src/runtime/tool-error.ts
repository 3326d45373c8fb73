/** A failure that the model can act on: what happened, with any output so far, and what to do next. */
export class ToolError extends Error {
  override readonly name = "ToolError";

  constructor(
    message: string,
    readonly hint?: string,
  ) {
    super(message);
  }
}

/** Anything thrown, as text for a person or a model: never a stack trace. */
export function messageOf(error: unknown): string {
  if (error instanceof ToolError && error.hint) return `${error.message}\n${error.hint}`;
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system or library error, such as `ENOENT`. */
export function errorCode(error: unknown): unknown {
  return error instanceof Error && "code" in error ? error.code : undefined;
}
