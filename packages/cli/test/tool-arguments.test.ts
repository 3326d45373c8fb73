import { expect, test } from "vitest";
import { splitArguments, toolArguments } from "../src/tester/tool-arguments.ts";

const schema = {
  text: { type: "string" },
  count: { type: "integer" },
  on: { type: "boolean" },
  words: { type: "array", items: { type: "string" } },
  numbers: { type: "array", items: { type: "number" } },
  either: { anyOf: [{ type: "string" }, { type: "array", items: { type: "string" } }] },
  choice: { enum: ["1", "2"] },
  object: { type: "object" },
  anything: {},
};

test.each([
  [["text=007", "count=7", "on=true"], { text: "007", count: 7, on: true }],
  [["text=[1]"], { text: "[1]" }],
  [["text=a=b\nc", "choice=1"], { text: "a=b\nc", choice: "1" }],
  [["text="], { text: "" }],
  [["count=seven"], { count: "seven" }],
  [['words=["a","b"]'], { words: ["a", "b"] }],
  [["words=1"], { words: ["1"] }],
  [["words=test", "words=./...", "numbers=1", "numbers=2.5"], { words: ["test", "./..."], numbers: [1, 2.5] }],
  [["either=a"], { either: "a" }],
  [["either=[id].ts"], { either: "[id].ts" }],
  [['either=["a"]'], { either: ["a"] }],
  [["either=a", "either=b"], { either: ["a", "b"] }],
  [['object={"a":1}', "anything=1"], { object: { a: 1 }, anything: 1 }],
  [['{"text":"a","count":1}', "count=2"], { text: "a", count: 2 }],
  [['{"text":"9007199254740993"}'], { text: "9007199254740993" }],
])("%j", async (words, expected) => {
  expect(await toolArguments(words, schema)).toEqual(expected);
});

test.each([
  [["text=a", "text=b"], "text was given twice"],
  [["words=[a,b]"], "words is not valid JSON"],
  [["{text:1}"], "not valid JSON"],
  [["count=9007199254740993"], "would be rounded"],
  [["numbers=[1,-9007199254740993]"], "would be rounded"],
])("%j is refused", async (words, message) => {
  await expect(toolArguments(words, schema)).rejects.toThrow(message);
});

test("a flag's value is never taken for an argument", () => {
  expect(splitArguments(["a=1", "--database", "main=url", "src", "--verbose", "b=2"], ["database"])).toEqual({
    given: ["a=1", "b=2"],
    flags: ["--database", "main=url", "src", "--verbose"],
  });
});
