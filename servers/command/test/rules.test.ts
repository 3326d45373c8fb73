import fc from "fast-check";
import { expect, test } from "vitest";
import { parseRule, ruleFor } from "../src/rules.ts";

const SEEDED = { seed: 12, numRuns: 2000 };
const PIECES = ["a", "b", " ", "\t", "\n", ".", "...", "…", "*", "$(x)", "|", "=", "-", "\\", "é", "'", '"'];
const text = fc.array(fc.constantFrom(...PIECES), { maxLength: 8 }).map((pieces) => pieces.join(""));

const quoted = (word) => `'${word.replaceAll("'", `'"'"'`)}'`;

function allows(rule, argv) {
  try {
    return ruleFor(argv, [rule]) === rule;
  } catch (error) {
    expect(error.message).toMatch(/^Not allowed/);
    return false;
  }
}

test("a rule allows its own words, more only after ..., and nothing else", () => {
  const words = fc.tuple(text.filter(Boolean), fc.array(text, { maxLength: 3 })).map((parts) => parts.flat());
  fc.assert(
    fc.property(words, fc.boolean(), text, fc.nat(), (argv, isOpen, other, place) => {
      const rule = parseRule([...argv.map(quoted), ...(isOpen ? ["..."] : [])].join(" "));
      const at = place % argv.length;
      expect(allows(rule, argv)).toBe(true);
      expect(allows(rule, [...argv, other])).toBe(isOpen);
      expect(allows(rule, argv.slice(0, -1))).toBe(false);
      expect(allows(rule, argv.with(at, other))).toBe(other === argv[at]);
    }),
    SEEDED,
  );
});

test("any text is a rule or is refused with a reason, and only a last bare ... opens it", async () => {
  await fc.assert(
    fc.asyncProperty(text, async (given) => {
      const rule = await Promise.resolve(given)
        .then(parseRule)
        .catch((error) => error);
      if (rule instanceof Error) expect(rule.message).toMatch(/^the rule ".*" (has|needs|sets|names) /s);
      else expect(rule.isOpen).toBe(/\s(\.\.\.|…)\s*$/.test(given));
    }),
    SEEDED,
  );
});
