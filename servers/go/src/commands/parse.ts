import { clipMiddle, didYouMean, formatCount, ToolError } from "@toolroll/core";
import type { Purpose } from "../toolchain.ts";
import { COMMANDS, type FlagKind, type Flags, TEST_BINARY } from "./flags.ts";

export interface Flag {
  name: string;
  value?: string;
  kind: FlagKind;
}

export interface Invocation {
  /** Such as `test` or `mod tidy`. */
  command: string;
  purpose: Purpose;
  flags: Flag[];
  /** Packages, files or modules. */
  operands: string[];
  /** For the program or the test binary. */
  passed: string[];
}

const MAX_ARGS = 10_000;
const FLAG = /^--?([^=]*)(?:=(.*))?$/s;

const INSTEAD = new Map([
  ["C", "Use the cwd argument."],
  ["w", "Settings come from the server's own environment."],
]);

const shown = (word: string) => clipMiddle(word, 200);

function commandIn(words: string[]): string {
  const [first = "", second = ""] = words;
  const command = [`${first} ${second}`, first].find((name) => COMMANDS.has(name) && !first.includes(" "));
  if (command) return command;
  const names = [...COMMANDS.keys()];
  const asked = names.some((name) => name.startsWith(`${first} `)) ? `${first} ${second}`.trim() : first;
  throw new ToolError(
    `go ${shown(asked)} is not allowed.`,
    /\s/.test(first)
      ? 'Give each word as an item of args: ["test", "./..."].'
      : `The commands are ${names.join(", ")}.`,
  );
}

/** Reads the flag that `word` starts, taking its value from `rest` if need be. */
function readFlag(command: string, allowed: Flags, word: string, rest: string[]): Flag {
  const [, written = "", attached] = FLAG.exec(word) ?? [];
  const isForBinary = command === "test" && written.startsWith("test.");
  const [name, table] = isForBinary ? [written.slice("test.".length), TEST_BINARY] : [written, allowed];
  const kind = Object.hasOwn(table, name) ? table[name] : undefined;
  if (!kind) {
    const names = Object.keys(allowed).map((flag) => `-${flag}`);
    const own = command === "test" ? "A test's own flags go after -args. " : "";
    const list = `${own}go ${command} takes ${names.length > 0 ? names.sort().join(" ") : "no flags"}.`;
    const hint =
      INSTEAD.get(name) ?? [name.length > 3 && didYouMean(`-${name}`, names), list].filter(Boolean).join(" ");
    throw new ToolError(`go ${command} -${shown(written)} is not allowed.`, hint);
  }
  const value = attached ?? (kind === "switch" ? undefined : rest.shift());
  if (kind !== "switch" && value === undefined) throw new ToolError(`-${name} needs a value.`);
  if (kind instanceof RegExp && !((value ?? "").length < 4000 && kind.test(value ?? "")))
    throw new ToolError(
      `go ${command} -${name}=${shown(value ?? "")} is not allowed.`,
      `The value must match ${kind}.`,
    );
  return { name, value, kind };
}

/** Splits a go command line into parts that are each checked. What runs is built from the parts, never from the line. */
export function parseInvocation(args: string[]): Invocation {
  if (args.length > MAX_ARGS)
    throw new ToolError(
      `args holds more than ${formatCount(MAX_ARGS)} words.`,
      "Name packages by a pattern, such as ./...",
    );
  const words = args[0] === "go" ? args.slice(1) : args;
  const command = commandIn(words);
  const { flags: allowed = {}, purpose = "project" } = COMMANDS.get(command) ?? {};
  const rest = words.slice(command.split(" ").length);
  const parts: Invocation = { command, purpose, flags: [], operands: [], passed: [] };
  let isPastArgs = false;

  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    if (isPastArgs && !/^--?test\./.test(word)) parts.passed.push(word);
    else if (command === "test" && /^--?args$/.test(word)) isPastArgs = true;
    else if (word.startsWith("-")) parts.flags.push(readFlag(command, allowed, word, rest));
    else {
      parts.operands.push(word);
      const hasMoreFiles = word.endsWith(".go") && /^[^-].*\.go$/.test(rest[0] ?? "");
      if (command === "run" && !hasMoreFiles) parts.passed = rest.splice(0);
    }
  }
  // Listing modules may have to ask the proxy, and compiles nothing.
  return command === "list" && isOn(parts, "m") ? { ...parts, purpose: "modules" } : parts;
}

export const flagValue = ({ flags }: Invocation, name: string): string | undefined =>
  flags.findLast((flag) => flag.name === name)?.value;

export function isOn({ flags }: Invocation, name: string): boolean {
  const flag = flags.findLast((flag) => flag.name === name);
  return flag !== undefined && !/^(false|f|0)$/i.test(flag.value ?? "");
}
