import { formatCount } from "@toolroll/core";
import type { Gap } from "./analysis.ts";

/** Enough to see the pattern, with room left for the answer. */
export const MAX_NAMED_GAPS = 8;
const MAX_SHARE = 0.15;

const isSkipped = ({ reason }: Gap) => typeof reason === "string";

export const describeGap = (gap: Gap) => (isSkipped(gap) ? `${gap.file} (${gap.reason})` : `${gap.file}:${gap.reason}`);

/** Lines that name the skipped and the partly parsed files. Grammars lag their languages, so neither is called an error. */
export function gapLines(gaps: Gap[], budget: number): string[] {
  const groups = {
    Skipped: gaps.filter(isSkipped),
    "Partly parsed (could not parse from this line)": gaps.filter((gap) => !isSkipped(gap)),
  };
  return Object.entries(groups).flatMap(([title, group]) => {
    const named = group.slice(0, MAX_NAMED_GAPS).map(describeGap);
    while (named.length > 1 && named.join(", ").length > budget * MAX_SHARE) named.pop();
    const more = group.length > named.length ? ` and ${formatCount(group.length - named.length)} more` : "";
    return group.length > 0 ? `${title}: ${named.join(", ")}${more}` : [];
  });
}

/** What is left of a budget below `lines`. */
export const roomBelow = (lines: string[], budget: number) => budget - lines.join("\n").length - 1;
