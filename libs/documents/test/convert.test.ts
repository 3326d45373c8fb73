import * as XLSX from "@e965/xlsx";
import { expect, test } from "vitest";
import { convert } from "../src/convert/convert.ts";
import { at, codeCell, docx, heading, LOCKED, notebook, paragraph, pdf, pptx, run, zip } from "./fixtures.js";

const textOf = async (kind, content) => (await convert({ bytes: Buffer.from(content), kind, name: "it" })).text;

const ROWS = [
  ["Company", "Q1", "Q2"],
  ["Acme", "10", ""],
  ["Bolt", "", "20"],
];
const TABLE = "|Company|Q1|Q2|\n|-|-|-|\n|Acme|10||\n|Bolt||20|";
const cells = ROWS.flatMap((row, y) => row.map((text, x) => at(50 + 100 * x, 700 - 20 * y, text)));
const rules = (...ys) => ys.map((y) => `40 ${y} 300 0.5 re f\n`).join("");
const prose = (side) => [1, 2, 3, 4, 5].map((line) => `words of the ${side} column that fill line ${line}`);
const columns = prose("first").map((line, y) => at(320, 700 - 14 * y, prose("other")[y]) + at(50, 700 - 14 * y, line));

test.each([
  ["a table drawn backwards, with blank cells", pdf([cells.toReversed().join("")]), TABLE],
  ["a line of dots", pdf([at(50, 700, `Fees ${".".repeat(60)} 4`)]), "Fees … 4"],
  ["a table on its side", pdf([`0 1 -1 0 750 100 cm ${cells.join("")}`], { page: "/Rotate 90" }), TABLE],
  [
    "a wrapped cell between rules",
    pdf([rules(712, 695, 675, 640) + cells.join("") + at(50, 647, "and Nut")]),
    TABLE.replace("Bolt", "Bolt and Nut"),
  ],
  [
    "two columns drawn a line at a time",
    pdf([at(50, 740, "A title that runs across both of the columns", 20) + columns.join("")]),
    `### A title that runs across both of the columns\n\n${prose("first").join(" ")}\n\n${prose("other").join(" ")}`,
  ],
  [
    "a sentence over two lines, and a list",
    pdf([
      at(50, 700, "Give ninety days of written no-") +
        at(50, 686, "tice to end it.") +
        at(50, 650, "1.") +
        at(80, 650, "One") +
        at(50, 636, "2.") +
        at(80, 636, "Two"),
    ]),
    "Give ninety days of written notice to end it.\n\n1. One\n2. Two",
  ],
  [
    "a comment",
    pdf([at(50, 700, "Text")], { page: "/Annots [<< /Subtype /Text /Rect [0 0 9 9] /T (Legal) /Contents (Check) >>]" }),
    "Text\n\n[comment by Legal: Check]",
  ],
])("a PDF with %s", async (_, file, text) => expect(await textOf("pdf", file)).toBe(`## Page 1\n\n${text}`));

test("a Word file has its numbers, tables, changes, comments and notes", async () => {
  const item = (text, depth) => paragraph(text, `<w:numPr><w:ilvl w:val="${depth}"/><w:numId w:val="1"/></w:numPr>`);
  const level = (depth, format, label) =>
    `<w:lvl w:ilvl="${depth}"><w:numFmt w:val="${format}"/><w:lvlText w:val="${label}"/></w:lvl>`;
  const changes = `<w:del w:author="Legal"><w:r><w:delText>30</w:delText></w:r></w:del><w:ins w:author="Legal">${run("9")}</w:ins><w:ins w:author="Legal">${run("0")}</w:ins>`;
  const marks = '<w:r><w:commentReference w:id="0"/><w:footnoteReference w:id="2"/></w:r>';
  const table = ROWS.map((row) => `<w:tr>${row.map((text) => `<w:tc>${paragraph(text)}</w:tc>`).join("")}</w:tr>`);
  const file = docx(
    `${heading("Terms")}${item("Ending", 0)}${item(run("Give ") + changes + run(" days") + marks, 1)}${item("Law", 0)}<w:tbl>${table.join("")}</w:tbl>`,
    {
      numbering: `<w:abstractNum w:abstractNumId="0">${level(0, "decimal", "%1.")}${level(1, "lowerLetter", "%1(%2)")}</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>`,
      comments: `<w:comment w:id="0" w:author="Sales">${paragraph("Too long")}</w:comment>`,
      footnotes: `<w:footnote w:id="2">${paragraph("In writing")}</w:footnote>`,
      footer: paragraph("Draft"),
    },
  );
  expect((await textOf("word", file)).split("\n\n")).toEqual([
    "# Terms",
    "1. Ending",
    "  1(a) Give [deleted by Legal: 30][inserted by Legal: 90] days[comment by Sales: Too long][^2]",
    "2. Law",
    TABLE,
    "[^2]: In writing",
    "[page footer: Draft]",
  ]);
});

test("slides have their titles, points and speaker notes", async () => {
  expect(
    await textOf(
      "slides",
      pptx([
        ["Plan", "Grow", "Smile"],
        ["End", "Thanks", ""],
      ]),
    ),
  ).toBe("## Slide 1: Plan\n\n- Grow\n\n[speaker notes: Smile]\n\n## Slide 2: End\n\n- Thanks");
});

test.each(["xlsx", "xls", "ods"])("a workbook in %s is a table under its title", async (bookType) => {
  const book = XLSX.utils.book_new(XLSX.utils.aoa_to_sheet([["Sales"], [], ...ROWS]), "2024");
  expect(await textOf("workbook", XLSX.write(book, { type: "buffer", bookType }))).toBe(`## 2024\n\nSales\n\n${TABLE}`);
});

test("a notebook's outputs are trimmed", async () => {
  const outputs = [
    { text: ["1%\r\u001b[1m100%\n"] },
    { data: { "image/png": "A".repeat(9000), "text/plain": "<Figure>" } },
  ];
  const text = await textOf(
    "notebook",
    notebook([codeCell(["plot()"], outputs), codeCell("[output]", [{ text: "x\n".repeat(9000) }])]),
  );
  expect(text).toMatch(
    /^\[cell 1: code\]\nplot\(\)\n\[output\]\n100%\n\[image\/png\]\n\n\[cell 2: code\]\n\\\[output\]\n\[output\]\nx/,
  );
  expect(text.length).toBeLessThan(1200);
});

test.each([
  ["pdf", "%PDF-1.4 and no more", "it is damaged"],
  ["pdf", LOCKED, "it needs a password"],
  ["word", docx(paragraph("x")).subarray(0, 300), "it is damaged or cut short"],
  ["word", docx("<w:p>"), "word/document.xml is not valid XML"],
  ["word", Buffer.from("d0cf11e0a1b11ae1", "hex"), "it needs a password"],
  ["slides", zip({ "_rels/.rels": "" }, { size: 4e9 }), "it expands to over 100 MB"],
  ["notebook", "<<<<<<< HEAD", "it is not valid JSON"],
])("a bad %s file is explained: %#", (kind, content, reason) => expect(textOf(kind, content)).rejects.toThrow(reason));
