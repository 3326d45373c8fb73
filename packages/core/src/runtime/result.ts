import { clipMiddle, head } from "../text/clip.ts";
import { formatCount } from "../text/numbers.ts";
import { NOTICE_ROOM } from "../text/page.ts";
import type { Output } from "./tool.ts";
import { messageOf } from "./tool-error.ts";

/** Clients cut an error sooner than a result. */
export const ERROR_BUDGET = 10_000;

export type CallResult = {
  content: ({ type: "text"; text: string } | { type: "image"; data: string; mimeType: string })[];
  isError?: true;
};

/** Tools page their own output; this is the backstop for one that did not. */
function fit(text: string, room: number): string {
  if (text.length <= room) return text;
  const kept = head(text, room - NOTICE_ROOM);
  return `${kept}\n[cut after ${formatCount(kept.length)} of ${formatCount(text.length)} characters; ask for less, or raise --max-output]`;
}

export function resultOf(output: Output, budget: number): CallResult {
  let room = budget;
  return {
    content: [output].flat().map((part) => {
      if (typeof part !== "string") return { type: "image", data: part.data, mimeType: part.mimeType };
      const text = fit(part, room);
      room -= text.length;
      return { type: "text", text };
    }),
  };
}

/** An error keeps its end, where the hint is. */
export function failureOf(error: unknown, budget: number): CallResult {
  return {
    content: [{ type: "text", text: clipMiddle(messageOf(error), Math.min(budget, ERROR_BUDGET)) }],
    isError: true,
  };
}
