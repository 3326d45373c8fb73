// biome-ignore-all lint/suspicious/noControlCharactersInRegex: they are what this file is about

const HAS_CONTROLS = /[\r\x07\x08\x1b]/;
/** To the first column, or wiping the line: either way, what follows replaces what came before. */
const RESTART = /\r|\x1b\[(?:[01]?G|2K|\d{2,}D|\d*F)/;
const UP = /\x1b\[(\d*)[AF]/g;
const DOWN = /\x1b\[\d*[BE]/;
const ESCAPES = /\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\)|[ -/]*[0-~])?|\x07/g;

function withoutBackspaces(text: string): string {
  if (!text.includes("\b")) return text;
  const kept: string[] = [];
  for (const character of text) {
    if (character === "\b") kept.pop();
    else kept.push(character);
  }
  return kept.join("");
}

/** A line as a terminal would leave it: no colours, and only the last state of a progress bar. */
export function finalText(line: string): string {
  if (!HAS_CONTROLS.test(line)) return line;
  const states = line.split(RESTART).map((state) => state.replace(ESCAPES, ""));
  return withoutBackspaces(states.findLast((state) => state !== "") ?? "");
}

/** How many of the lines above this one it goes back to draw again. */
export function linesRedrawn(line: string): number {
  if (!line.includes("\x1b") || DOWN.test(line)) return 0;
  return [...line.matchAll(UP)].reduce((sum, [, count]) => sum + (Number(count) || 1), 0);
}
