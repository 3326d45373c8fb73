import { ToolError } from "@toolroll/core";
import type { Replacement } from "./spans.ts";
import type { Units } from "./units.ts";

const UNREADABLE = "\uFFFD";

/** Carries replacements from a file's `readable` text over to its units, where even invalid bytes have their place. */
function inUnits(units: Units, readable: string, replacements: Replacement[]): Replacement[] {
  const isSame = readable === units.text;
  let [read, position] = [0, 0];
  function positionOf(index: number): number {
    if (isSame) return index;
    for (const [at, part] of readable.slice(read, index).split(UNREADABLE).entries()) {
      const isUnreadable = (length: number) =>
        units.readable(units.text.slice(position, position + length)) === UNREADABLE;
      if (at > 0) position = Math.min(position + ([4, 3, 2].find(isUnreadable) ?? 1), units.text.length);
      position += units.from(part).length;
    }
    read = index;
    return position;
  }
  return replacements.map(({ start, end, text }) => {
    const span = { start: positionOf(start), end: positionOf(end) };
    const old = readable.slice(start, end);
    // A group would write such bytes back as something else.
    const copiesUnreadable = old.includes(UNREADABLE) && text.includes(UNREADABLE);
    if (copiesUnreadable || units.readable(units.text.slice(span.start, span.end)) !== old) {
      throw new ToolError(
        "A match holds bytes that are not valid text.",
        "Change the text on each side of them by itself, with edit_file.",
      );
    }
    return { ...span, text: units.from(text) };
  });
}

/** The same file with a character for a unit, as a regex and the search for secrets need it. */
export function decoded(units: Units): Units {
  const text = units.isPlain ? units.text : units.readable(units.text);
  const from = (given: string) => units.readable(units.from(given));
  return {
    ...units,
    text,
    from,
    fromIfAble: (given) => units.fromIfAble(given) && from(given),
    readable: (part) => part.toWellFormed(),
    splices: (replacements) => units.splices(inUnits(units, text, replacements)),
  };
}
