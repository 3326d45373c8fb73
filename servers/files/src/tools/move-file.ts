import { type Context, defineTool, ToolError, z } from "@toolroll/core";
import type { Resources } from "../resources.ts";
import { listOf, noUndo } from "./arguments.ts";

const MAX_MOVES = 10_000;
const MAX_EXCEPTIONS = 200;

export const moveFile = defineTool({
  name: "move_file",
  description:
    "Move or copy to a path, or into a folder/. Wildcards and {a,b} work: in/*_*.txt to in/$2/$1/. Lines (a.py:1-9) are appended.",
  effect: "write",
  input: {
    source: z.string().min(1).optional(),
    destination: z.string().min(1).optional(),
    moves: listOf(
      z.strictObject({ source: z.string().min(1), destination: z.string().min(1) }),
      MAX_MOVES,
      "moves",
    ).optional(),
    except: listOf(z.string().min(1), MAX_EXCEPTIONS, "names").optional(),
    copy: z.boolean().optional(),
    overwrite: z.boolean().optional(),
    no_undo: noUndo,
  },
  async run({ source, destination, moves = [], except, copy, overwrite, no_undo }, call: Context<Resources>) {
    const asked = source && destination ? [{ source, destination }, ...moves] : moves;
    if (asked.length === 0 || !source !== !destination) {
      throw new ToolError("Give source and destination, or moves for several.");
    }
    return (await import("../moving/move.ts")).move(asked, { except, copy, overwrite, noUndo: no_undo }, call);
  },
});
