import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { readWorkbook } from "../src/workbook/read.ts";

const STYLES = `<number:time-style style:name="N1" number:truncate-on-overflow="false"><number:hours/></number:time-style>
  <number:date-style style:name="N2"><number:year/></number:date-style>
  <style:style style:name="Hours" style:family="table-cell" style:data-style-name="N1"/>
  <style:style style:name="Day" style:family="table-cell" style:data-style-name="N2"/>`;
const AUTOMATIC = `<style:style style:name="ce1" style:family="table-cell" style:parent-style-name="Hours"/>
  <style:style style:name="ta2" style:family="table"><style:table-properties table:display="false"/></style:style>`;
const MANIFEST = `<manifest:manifest><manifest:file-entry manifest:full-path="/" manifest:media-type="application/vnd.oasis.opendocument.spreadsheet"/></manifest:manifest>`;

const contentOf = (tables: string) =>
  `<office:document-content><office:automatic-styles>${AUTOMATIC}</office:automatic-styles><office:body><office:spreadsheet>${tables}</office:spreadsheet></office:body></office:document-content>`;
const zipOf = (content: string, manifest = MANIFEST) =>
  zipSync({
    "content.xml": strToU8(content),
    "styles.xml": strToU8(`<office:document-styles><office:styles>${STYLES}</office:styles></office:document-styles>`),
    "META-INF/manifest.xml": strToU8(manifest),
  });
const table = (body: string, more = 'table:name="S"') => `<table:table ${more}>${body}</table:table>`;
const row = (cells: string, more = "") => `<table:table-row ${more}>${cells}</table:table-row>`;
const cell = (attributes: string, body = "") => `<table:table-cell ${attributes}>${body}</table:table-cell>`;
const p = (text: string) => `<text:p>${text}</text:p>`;
const text = (body: string) => cell('office:value-type="string"', body);
const value = (type: string, stored: string, more = "") =>
  cell(`office:value-type="${type}" office:${type === "float" ? "" : `${type}-`}value="${stored}" ${more}`);
const read = (tables: string) => readWorkbook(zipOf(contentOf(tables)), "a");
const cellsOf = (body: string) =>
  read(table(body))[0].rows.map((cells) => cells.map((cell) => cell && `${cell.type} ${cell.text}`));

test.each([
  ["a date before March 1900", value("date", "1850-06-01T06:00:00"), "date 1850-06-01 06:00:00"],
  ["a date in January 1900", value("date", "1900-01-15"), "date 1900-01-15"],
  ["a number in a date's style", value("float", "45356", 'table:style-name="Day"'), "date 2024-03-05"],
  ["a time", value("time", "PT13H05M00S"), "time 13:05:00"],
  ["a fraction of a second", value("time", "PT36H01M02.25S"), "duration 36:01:02.250"],
  ["a negative duration", value("time", "-PT01H30M00S"), "duration -01:30:00"],
  ["a duration with days", value("time", "P1DT2H"), "duration 26:00:00"],
  ["a value with no text", '<table:table-cell office:value-type="float" office:value="7"/>', "number 7"],
  ["a formula that gives no text", cell('table:formula="of:=T(1)"', "<text:p/>"), undefined],
  ["a formula that was never run", '<table:table-cell table:formula="of:=1+1"/>', "error #UNCALCULATED"],
  ["an error", cell('office:string-value="" calcext:value-type="error"', p("#N/A")), "error #N/A"],
  ["an error with a number", cell('office:string-value="" calcext:value-type="error"', p("Err:502")), "error #VALUE!"],
  ["text under a picture", text(`${p("a")}<draw:frame><draw:image><text:p/></draw:image></draw:frame>`), "text a"],
  ["text under a shape", text(`${p("a")}<draw:custom-shape>${p("box")}</draw:custom-shape>`), "text a"],
  ["text with a comment", text(`<office:annotation>${p("note")}</office:annotation>${p("a")}`), "text a"],
  ["lines", text(`<text:p/>${p("a<text:line-break/>b")}<text:p/>${p("c")}`), "text \na\nb\n\nc"],
  ["spaces", text(p('\u3000a<text:s text:c="2"/><text:span>b</text:span><text:tab/>c ')), "text \u3000a  b\tc "],
  ["text like an escape of xlsx", text(p("_x0041_ &amp;amp;")), "text _x0041_ &amp;"],
])("%s", (_, stored, expected) => {
  expect(cellsOf(row(stored))[0]?.[0]).toBe(expected);
});

test("a cell with no style has its column's", () => {
  const columns =
    '<table:table-column table:number-columns-repeated="2"/><table:table-column table:default-cell-style-name="ce1"/>';
  const hours = (count: number) => row(value("time", `PT${count}H`, 'table:number-columns-repeated="3"'));
  expect(cellsOf(columns + hours(8))).toEqual([["time 08:00:00", "time 08:00:00", "duration 08:00:00"]]);
  expect(cellsOf(columns + hours(1500))[0][2]).toBe("duration 1500:00:00");
});

test("repeated rows and columns keep their places, and empty ones at the end take no room", () => {
  const gap = '<table:table-cell table:number-columns-repeated="2"/>';
  const rest = row('<table:table-cell table:number-columns-repeated="16384"/>', 'table:number-rows-repeated="1048570"');
  const twice = 'table:number-rows-repeated="2"';
  const filled = [undefined, undefined, "text a"];
  expect(cellsOf(row(gap, twice) + row(gap + text(p("a")) + gap, twice) + rest)).toEqual([[], [], filled, filled]);
});

test("a value that is repeated over a whole sheet is refused, and one over a whole column is read", () => {
  const filled = (columns) =>
    table(
      row(value("float", "0", `table:number-columns-repeated="${columns}"`), 'table:number-rows-repeated="1048576"'),
    );
  expect(() => read(filled(16_384))).toThrow("a cannot be read: it has over 20,000,000 cells");
  expect(read(filled(1))[0].rows.length).toBe(1_048_576);
});

test("a sheet has its name, and tells what is hidden", () => {
  const columns = '<table:table-column/><table:table-column table:visibility="collapse"/>';
  const rows = row(text(p("a"))) + row(text(p("b")), 'table:visibility="filter"');
  const [first, second] = read(table(columns + rows, 'table:name="R&amp;D" table:style-name="ta2"') + table(rows));
  expect(first).toMatchObject({ name: "R&D", hidden: true, hiddenRows: [1], hiddenColumns: [1] });
  expect(second).toMatchObject({ name: "S", hidden: false, hiddenColumns: [] });
});

test("a file that is cut short, or has a password, is refused", () => {
  const content = contentOf(table(row(text(p("a")))));
  expect(() => readWorkbook(zipOf(content.slice(0, -70)), "a")).toThrow("damaged");
  const locked = MANIFEST.replace("/>", "><manifest:encryption-data/></manifest:file-entry>");
  expect(() => readWorkbook(zipOf("?", locked), "a")).toThrow("it has a password");
});
