import { ToolError } from "@toolroll/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { addressesOf, resolveConninfo } from "../src/connection/conninfo.ts";
import { readPlpgsql } from "../src/guard/plpgsql.ts";
import { Refusal } from "../src/guard/refusal.ts";
import { maskPasswords } from "../src/guard/secrets.ts";
import { matching } from "../src/schema/relations.ts";
import { SqlParser } from "../src/sql/parser.ts";

const RUNS = { seed: 5, numRuns: 2000 };
const textOf = (pieces, minLength = 0) => fc.string({ unit: fc.constantFrom(...pieces), minLength, size: "medium" });
const resolve = (text) => resolveConninfo(text, "/nonexistent", {});
const parser = await SqlParser.load();

test("a connection string gives back its parts, as a URL or as keywords", () => {
  const part = textOf(`a1 :/?@%#&='"\\,é\n`, 1);
  const property = fc.property(part, part, part, (user, password, dbname) => {
    const [u, p, d] = [user, password, dbname].map(encodeURIComponent);
    const [qu, qp, qd] = [user, password, dbname].map((text) => `'${text.replace(/['\\]/g, "\\$&")}'`);
    const expected = { user, password, dbname, host: "h", port: "1" };
    expect(resolve(`postgres://${u}:${p}@h:1/${d}`)).toEqual(expected);
    expect(resolve(`postgres://h:1?user=${u}&password=${p}&dbname=${d}`)).toEqual(expected);
    expect(resolve(`user=${qu} password = ${qp} dbname=${qd} host=h port=1`)).toEqual(expected);
  });
  fc.assert(property, RUNS);
});

test("a password that was not encoded never becomes an address or part of an error", () => {
  const noise = fc.string({ unit: fc.constantFrom(..."1a:/?@%#&=,[] ", "ssl"), maxLength: 6 });
  const property = fc.property(noise, noise, (before, after) => {
    let said: string;
    try {
      const info = resolve(`postgres://app:${before}hunter2${after}@h/d`);
      said = JSON.stringify([addressesOf(info), info.user, info.dbname]);
    } catch (error) {
      expect(error).toBeInstanceOf(ToolError);
      said = error.message;
    }
    expect(said).not.toContain("hunter2");
  });
  fc.assert(property, RUNS);
});

test("a quoted password is masked, whatever it holds", () => {
  const noise = fc.string({ unit: fc.constantFrom(...`a '"\\,}@$\n`), maxLength: 6 });
  const property = fc.property(noise, noise, (before, after) => {
    const password = `${before}hunter2${after}`;
    for (const text of [
      `alter role r password '${password.replaceAll("'", "''")}'`,
      `alter role r PASSWORD E'${password.replace(/['\\]/g, "\\$&")}'`,
      `host=h password='${password.replace(/['\\]/g, "\\$&")}' user=u`,
      `host=h password=${password.replace(/[\s'\\]/g, "\\$&")} user=u`,
      `postgres://u:${password.replace(/\s/g, "")}@h/d`,
    ]) {
      expect(maskPasswords(text)).not.toContain("hunter2");
    }
  });
  fc.assert(property, RUNS);
});

test("no PL/pgSQL around a call or a write hides it", () => {
  const wrappers = [
    "if (case when a then b end) then @ end if;",
    "if a then null; elsif b then null; else @ end if;",
    "<<l>> for i in 1..2 loop @ end loop l;",
    "while (a) loop exit when b; @ end loop;",
    "case a when 1 then null; when 2 then @ else null; end case;",
    "declare x int := 1; begin @ end;",
    "begin null; exception when others then @ end;",
    "x := 'a;''b'; /* ; */ @ -- end\n",
    'r."é" = $q$ $$ $q$; @ return next;',
  ];
  const property = fc.property(fc.array(fc.constantFrom(...wrappers)), (layers) => {
    const read = (core) => {
      const body = layers.reduce((inner, layer) => layer.replace("@", () => inner), core);
      return readPlpgsql(parser.tokens(`begin ${body} end`), () => false);
    };
    expect(read("perform Target(1);").references).toContainEqual({ kind: "function", name: "target" });
    for (const write of ["copy t to 'f';", "delete from t;", "execute q;", "set local role x;"])
      expect(() => read(write)).toThrow(Refusal);
  });
  fc.assert(property, { ...RUNS, numRuns: 300 });
});

test("a glob matches what its regular expression does", () => {
  const short = (characters) => fc.string({ unit: fc.constantFrom(...characters), maxLength: 6 });
  const property = fc.property(short("ab*"), short("ab"), (glob, name) => {
    // With the glob's own text among the names, the looser ways of matching never come up.
    const relations = [name, glob.replaceAll("*", "")].map((each) => ({ schema: "s", name: each }));
    expect(matching(relations, glob).includes(relations[0])).toBe(
      new RegExp(`^${glob.replaceAll("*", ".*")}$`).test(name),
    );
  });
  fc.assert(property, RUNS);
});
