import fc from "fast-check";

const ODD_TEXT = [
  ...["", " ", "\0", "\n", "\r\n", "\t", "\ud800", "\ufeff", "é", "👩‍👩‍👧", "\u202e", "\u001b[31m"],
  ...["'", '"', "`", "\\", "%", "%zz", "#", "?", "*", "**", "[", "{", "(", "{a,b}", "-", "--", "-x", ";", ".", ","],
  ...["$1", "$&", "$$$", "$A", "__proto__", "constructor", "toString", "NaN", "null", "(a+)+$", "/*", "a/b/c"],
];
const ODD_NUMBERS = [0, 1, -1, 2, 1.5, 1000, -1000, 2 ** 31, 2 ** 32, -(2 ** 31), 2 ** 53 - 1, 1 - 2 ** 53, 1e308];

const piece = fc.oneof(fc.constantFrom(...ODD_TEXT), fc.string({ unit: "binary" }), fc.string());
const anyText = fc.oneof(
  { weight: 6, arbitrary: fc.array(piece, { minLength: 1, maxLength: 3 }).map((pieces) => pieces.join("")) },
  { weight: 1, arbitrary: fc.tuple(piece, fc.constantFrom(300, 5000)).map(([text, count]) => text.repeat(count)) },
);

/** Text near a good value, which gets further into a tool than noise does. */
const textNear = (good) =>
  fc
    .tuple(fc.nat(good.length), fc.nat(3), anyText)
    .map(([at, cut, text]) => good.slice(0, at) + text + good.slice(at + cut));

/** These calls write and delete, so no path may name anything but the test's own folder. */
const staysHome = (text) => !/^\s*([/\\~]|\w+:)|\.\./.test(text);

function valuesFor(schema, good) {
  if (schema.enum) return fc.constantFrom(...schema.enum);
  switch (schema.type) {
    case "string":
      return (typeof good === "string" ? fc.oneof(anyText, textNear(good)) : anyText).filter(staysHome);
    case "integer":
    case "number":
      return fc.oneof(fc.constantFrom(...ODD_NUMBERS), fc.integer({ min: -5, max: 300 }));
    case "boolean":
      return fc.boolean();
    case "array": {
      const more = fc.array(valuesFor(schema.items ?? {}, good?.at(-1)), { maxLength: 3 });
      return fc
        .tuple(fc.nat(good?.length ?? 0), more)
        .map(([keep, items]) => [...(good ?? []).slice(0, keep), ...items]);
    }
    case "object":
      return arbitraryArguments(schema, good);
    default:
      return fc.oneof(
        valuesFor({ type: "string" }),
        valuesFor({ type: "number" }),
        fc.constantFrom(null, true, [], {}),
      );
  }
}

/** A good call with any of its arguments changed, left out or of another type. One in `stems` keeps that start. */
export function arbitraryArguments({ properties = {} }, good = {}, stems = {}) {
  const choices = Object.entries(properties).map(([name, schema]) => [
    name,
    name in stems
      ? anyText.map((text) => stems[name] + text)
      : fc.oneof(
          { weight: 24, arbitrary: fc.constant(good[name]) },
          { weight: 14, arbitrary: valuesFor(schema, good[name]) },
          { weight: 1, arbitrary: valuesFor({}) },
          { weight: 1, arbitrary: fc.constant(undefined) },
        ),
  ]);
  return fc.record(Object.fromEntries(choices), { noNullPrototype: true });
}
