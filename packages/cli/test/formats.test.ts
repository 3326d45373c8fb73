import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { jsonFormat } from "../src/clients/json-format.ts";
import { tomlFormat } from "../src/clients/toml-format.ts";

const entry = { command: "C:\\Program Files\\node.exe", args: ['say "hi"', "é"], env: { A: "1\n2" } };
const commentsIn = (text) => text.match(/note\d+/g)?.sort() ?? [];
const read = (format, text) => format.parse(text, "servers");

/** Adds, replaces and removes an entry, and checks that nothing else ever changes. */
function roundTrip(format, text) {
  const before = read(format, text);
  const { ours, ...others } = before.servers ?? {};
  let edited = text;
  for (const value of [entry, { command: "other", args: [] }, undefined]) {
    edited = format.withEntry(edited, "servers", "ours", value);
    expect({ servers: {}, ...read(format, edited) }).toEqual({ ...before, servers: { ...others, ours: value } });
    expect(commentsIn(edited)).toEqual(commentsIn(text));
    if (text.includes("\r\n")) expect(edited).not.toMatch(/(?<!\r)\n/);
  }
  return edited;
}

describe("JSON", () => {
  test("an entry is laid out like its neighbours, and a comment stays on its line", () => {
    const text = '{\n\t"servers": {\n\t\t"a": { "args": [1.0] } // note1\n\t}\n}\n';
    const added = jsonFormat.withEntry(text, "servers", "ours", { command: "x" });
    expect(added).toBe(
      '{\n\t"servers": {\n\t\t"a": { "args": [1.0] }, // note1\n\t\t"ours": {\n\t\t\t"command": "x"\n\t\t}\n\t}\n}\n',
    );
    expect(jsonFormat.withEntry(added, "servers", "ours")).toBe(text);
  });

  test.each(["", " \n", "// note1", "{}", "{ // note1\n}", '{"servers":{}}', '{"n":12345678901234567890}'])(
    "%j",
    (text) => {
      expect(roundTrip(jsonFormat, text)).toContain(/\d{20}/.exec(text)?.[0] ?? "{");
    },
  );

  test("comments and commas anywhere", () => {
    const gap = fc.constantFrom("", " ", "\n  ", " // note, \n", " /* note, } */ ");
    const object = (properties) =>
      fc.tuple(properties, fc.boolean()).map(([items, trailing]) => {
        const tokens = items.flatMap(([name, value]) => [`"${name}"`, ":", ...value, ","]);
        return ["{", ...(trailing ? tokens : tokens.slice(0, -1)), "}"];
      });
    const server = object(fc.constant([["command", ['"http://a,b"']]]));
    const named = (names, value) =>
      fc
        .shuffledSubarray(names)
        .chain((some) => fc.tuple(...some.map((name) => value(name).map((tokens) => [name, tokens]))));
    const servers = object(named(["a", "ours", "b"], () => server));
    const root = object(
      named(["theme", "servers", "font"], (name) => (name === "servers" ? servers : fc.constant(["1"]))),
    );
    const document = fc
      .tuple(root, fc.infiniteStream(gap), fc.constantFrom("\n", "\r\n"))
      .map(([tokens, gaps, end]) => {
        let count = 0;
        const text = tokens.map((token) => gaps.next().value + token).join("");
        return text.replaceAll("note", () => `note${count++}`).replaceAll("\n", end);
      });
    fc.assert(
      fc.property(document, (text) => void roundTrip(jsonFormat, text)),
      { seed: 1, numRuns: 500 },
    );
  });

  test.each([
    ['{\n  "a": 1\n  "b": 2\n}', 3, "comma expected"],
    ['{\n  "servers": []\n}', 2, "expected an object, and found array"],
    ["\n[]", 2, "expected an object, and found array"],
    ['{\n  "servers": {\n', 3, "close brace expected"],
  ])("%j is refused", (text, line, message) => {
    expect(() => jsonFormat.parse(text, "servers")).toThrow(expect.objectContaining({ line, message }));
  });
});

describe("TOML", () => {
  test("an entry is a table at the end, and removing it restores the file", () => {
    const text = '# note1\nbig = 9007199254740993 # note2\n\n[servers.a]\ncommand = "x"\n\n[profile]\nf = 1.0\n';
    const added = tomlFormat.withEntry(text, "servers", "ours", { command: "x", args: ["a"] });
    expect(added).toBe(`${text}\n[servers.ours]\ncommand = "x"\nargs = ["a"]\n`);
    expect(tomlFormat.withEntry(added, "servers", "ours")).toBe(text);
  });

  const documents = [
    "",
    "# note1",
    'model = "x"',
    '# note1\n[servers.ours] # note2\ncommand = "x" # note3\nargs = [\n  "a", # note4\n  # note5\n]\n\n[servers.ours.env]\nA = "#1"\n\n# note6\n[servers.b]\ncommand = "y"\n',
    '[servers."ours".env]\nA = "1"\n[other]\nx = 1\n[servers.ours]\ncommand = "x"',
    '[servers]\n# note1\nours = { command = "x" } # note2\nb.command = "y"\n',
    '# note1\nservers.ours.command = "x"\nservers.b.command = "y"\n[z]\n',
    '# note1\nservers = { b = { command = "y" } } # note2\n',
    'text = """\n[servers.ours]\ncommand = "x"\n"""\n[[list]]\nwhen = 1979-05-27\n',
  ];
  test.each(documents.flatMap((text) => [text, text.replaceAll("\n", "\r\n")]))("%j", (text) => {
    expect(read(tomlFormat, roundTrip(tomlFormat, text)).servers?.ours).toBeUndefined();
  });

  test.each([
    ['a = 1\nb = "open\n', 2],
    ["a = 1\n\na = 2\n", 3],
    ["a = 1\n[[servers]]\n", 2],
  ])("%j is refused", (text, line) => {
    expect(() => tomlFormat.parse(text, "servers")).toThrow(expect.objectContaining({ line }));
  });
});
