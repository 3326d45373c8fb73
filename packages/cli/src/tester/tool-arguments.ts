import { text } from "node:stream/consumers";
import { parseArgs } from "node:util";
import { isRecord, messageOf, ToolError } from "@toolroll/core";
import type { Fields } from "../clients/format.ts";

const PAIR = /^([\w.$-]+)=(.*)$/s;

/** Parts a tool's arguments from its server's flags, whose values may hold `=` too. */
export function splitArguments(words: string[], flagsWithValues: string[]): { given: string[]; flags: string[] } {
  const options = Object.fromEntries(flagsWithValues.map((flag) => [flag, { type: "string" } as const]));
  const indexes = parseArgs({ args: words, options, strict: false, tokens: true })
    .tokens.filter((token) => token.kind === "positional" && (PAIR.test(token.value) || /^\s*\{|^-$/.test(token.value)))
    .map(({ index }) => index);
  return {
    given: words.filter((_, index) => indexes.includes(index)),
    flags: words.filter((_, index) => !indexes.includes(index)),
  };
}

function parseJson(json: string, what: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch (error) {
    throw new ToolError(`${what} is not valid JSON: ${messageOf(error)}`);
  }
  for (const [token] of json.matchAll(/"(?:[^"\\]+|\\.)*"|[\d.eE+-]+/g)) {
    if (/^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)))
      throw new ToolError(`${what}: ${token} would be rounded as a number.`, "Send it as a string, in double quotes.");
  }
  return value;
}

/** A schema's alternatives, or the schema itself. */
function formsOf(schema: unknown): Fields[] {
  if (!isRecord(schema)) return [];
  const alternatives = schema.anyOf ?? schema.oneOf;
  return Array.isArray(alternatives) ? alternatives.flatMap(formsOf) : [schema];
}

const typesOf = (schema: unknown) =>
  formsOf(schema).flatMap((form) => form.type ?? [form.enum ?? form.const ?? []].flat().map((value) => typeof value));

/** `integer`, `string|array`, or the values that it allows: `name|size`. */
export const typeName = (schema: unknown): string =>
  formsOf(schema)
    .flatMap((form) => form.enum ?? form.type ?? "any")
    .join("|") || "any";

const SCALAR = /^(true|false|null|-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?)$/;

/** Text stays text wherever the schema takes it, unless it is written as a list or an object that the schema takes too. */
function typed(name: string, value: string, schema: unknown): unknown {
  const types = typesOf(schema);
  const takes = (type: string) => types.length === 0 || types.includes(type);
  if ((/^\s*\[/.test(value) && takes("array")) || (/^\s*\{/.test(value) && takes("object"))) {
    try {
      return parseJson(value, name);
    } catch (error) {
      if (!takes("string")) throw error;
    }
  }
  return SCALAR.test(value) && !types.includes("string") ? parseJson(value, name) : value;
}

/** A list is written as JSON, or by giving its name once for each item. */
function argumentOf(name: string, values: string[], schema: unknown): unknown {
  const [first = "", ...more] = values;
  const list = formsOf(schema).find(({ type }) => [type].flat().includes("array"));
  if (!list && more.length > 0) throw new ToolError(`${name} was given twice, and takes one value.`);
  const isWhole = more.length === 0 && (/^\s*\[/.test(first) || typesOf(schema).includes("string"));
  return !list || isWhole ? typed(name, first, schema) : values.map((value) => typed(name, value, list.items));
}

/** A call's arguments from `name=value` words, typed by the tool's schema, over any JSON object. `-` reads one from stdin. */
export async function toolArguments(words: string[], properties: Fields = {}): Promise<Fields> {
  const objects: Fields[] = [];
  const pairs = new Map<string, string[]>();
  for (const word of words) {
    const [, name, value = ""] = PAIR.exec(word) ?? [];
    if (name !== undefined) {
      pairs.set(name, [...(pairs.get(name) ?? []), value]);
      continue;
    }
    const object = parseJson(word === "-" ? await text(process.stdin) : word, "The argument");
    if (!isRecord(object)) throw new ToolError("The JSON must be an object of the tool's arguments.");
    objects.push(object);
  }
  const named = [...pairs].map(([name, values]) => [name, argumentOf(name, values, properties[name])]);
  return Object.assign({}, ...objects, Object.fromEntries(named));
}
