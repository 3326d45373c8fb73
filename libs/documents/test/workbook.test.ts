import { write } from "@e965/xlsx";
import { strFromU8, strToU8, unzipSync, Zip, ZipPassThrough, zipSync } from "fflate";
import { expect, test } from "vitest";
import { readWorkbook } from "../src/workbook/read.ts";

const sheet = {
  "!ref": "A1:C2",
  "!merges": [{ s: { r: 0, c: 0 }, e: { r: 1, c: 0 } }],
  A1: { t: "s", v: "Zoé" },
  B1: { t: "n", v: 1.5 },
  C1: { t: "n", v: 45_356, z: "yyyy-mm-dd" },
  B2: { t: "b", v: true },
};

test.each(["xlsx", "xls", "ods"])("%s gives its cells and merges", (bookType) => {
  const bytes = write({ SheetNames: ["S"], Sheets: { S: sheet } }, { type: "buffer", bookType });
  const [{ rows, merges }] = readWorkbook(bytes, "a");
  expect(rows.map((row) => row.map((cell) => cell && `${cell.type} ${cell.text}`))).toEqual([
    ["text Zoé", "number 1.5", "date 2024-03-05"],
    [undefined, "boolean true"],
  ]);
  expect(merges).toEqual([{ top: 0, left: 0, bottom: 1, right: 0 }]);
  expect(() => readWorkbook(bytes.subarray(0, 200), "cut")).toThrow("cut cannot be read");
});

test("text that starts plain and goes on in another style is read whole", () => {
  const parts = unzipSync(write({ SheetNames: ["S"], Sheets: { S: sheet } }, { type: "buffer", bookSST: true }));
  const strings = strFromU8(parts["xl/sharedStrings.xml"]).replace("</t>", "</t><r><rPr><b/></rPr><t> Roy</t></r>");
  const [{ rows }] = readWorkbook(zipSync({ ...parts, "xl/sharedStrings.xml": strToU8(strings) }), "a");
  expect(rows[0][0].text).toBe("Zoé Roy");
});

test("a workbook that was zipped as a stream, with no compression, is read", () => {
  const parts = unzipSync(write({ SheetNames: ["S"], Sheets: { S: sheet } }, { type: "buffer" }));
  const chunks = [];
  const zip = new Zip((_, chunk) => chunks.push(chunk));
  for (const [name, bytes] of Object.entries(parts)) {
    const part = new ZipPassThrough(name);
    zip.add(part);
    part.push(bytes, true);
  }
  zip.end();
  expect(readWorkbook(Buffer.concat(chunks), "a")[0].rows[0][0].text).toBe("Zoé");
});
