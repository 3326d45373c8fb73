import { crc32, deflateRawSync } from "node:zlib";

/** Draws `words` at a point, in Helvetica. */
export const at = (x, y, words, size = 11) => `BT /F ${size} Tf ${x} ${y} Td (${words}) Tj ET\n`;

/** A PDF with each of these content streams as a page. A reader rebuilds the index that it lacks. */
export function pdf(pages, { page = "", trailer = "" } = {}) {
  const font = "<< /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >>";
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Kids [${pages.map((_, index) => `${3 + index * 2} 0 R`).join(" ")}] /Count ${pages.length} >>`,
    ...pages.flatMap((stream, index) => [
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Contents ${4 + index * 2} 0 R /Resources ${font} ${page} >>`,
      `<< /Length ${stream.length} >>\nstream\n${stream}\nendstream`,
    ]),
  ];
  const body = objects.map((object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`).join("");
  return `%PDF-1.4\n${body}trailer\n<< /Root 1 0 R ${trailer} >>\n%%EOF`;
}

export const SCAN = "q 500 0 0 700 50 50 cm BI /W 1 /H 1 /BPC 8 /CS /G ID A EI Q";

const hex = (length) => `<${"ab".repeat(length)}>`;
export const LOCKED = pdf([at(50, 700, "x")], {
  trailer: `/ID [${hex(16)} ${hex(16)}] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O ${hex(32)} /U ${hex(32)} >>`,
});

const fields = (...pairs) =>
  Buffer.concat(pairs.map(([size, value]) => Buffer.from(Uint32Array.of(value).buffer, 0, size)));

/** `flags` 1 marks the members as encrypted, and `size` is what they claim to unpack to. */
export function zip(members, { flags = 0, size = undefined } = {}) {
  const [locals, directory] = [[], []];
  for (const [path, content] of Object.entries(members)) {
    const [name, bytes] = [Buffer.from(path), Buffer.from(content)];
    const packed = deflateRawSync(bytes);
    const header = fields(
      [2, 20],
      [2, flags],
      [2, 8],
      [4, 0],
      [4, crc32(bytes)],
      [4, packed.length],
      [4, size ?? bytes.length],
      [2, name.length],
      [2, 0],
    );
    directory.push(
      fields([4, 0x02014b50], [2, 20]),
      header,
      Buffer.alloc(10),
      fields([4, Buffer.concat(locals).length]),
      name,
    );
    locals.push(fields([4, 0x04034b50]), header, name, packed);
  }
  const [files, index, count] = [Buffer.concat(locals), Buffer.concat(directory), Object.keys(members).length];
  return Buffer.concat([
    files,
    index,
    fields([4, 0x06054b50], [4, 0], [2, count], [2, count], [4, index.length], [4, files.length], [2, 0]),
  ]);
}

const links = (targets) =>
  `<Relationships>${Object.entries(targets)
    .map(([type, target]) => `<Relationship Id="${type}" Type="x/${type.replace(/\d/, "")}" Target="${target}"/>`)
    .join("")}</Relationships>`;

export const run = (text) => `<w:r><w:t>${text}</w:t></w:r>`;
export const paragraph = (text, style = "") =>
  `<w:p><w:pPr>${style}</w:pPr>${text.startsWith("<") ? text : run(text)}</w:p>`;
export const heading = (text) => paragraph(text, '<w:pStyle w:val="H"/>');

/** `parts` are the other parts by their type, such as `comments`. */
export function docx(body, parts = {}) {
  const all = { styles: '<w:style w:styleId="H"><w:name w:val="heading 1"/></w:style>', ...parts };
  return zip({
    "_rels/.rels": links({ officeDocument: "word/document.xml" }),
    "word/document.xml": `<w:document><w:body>${body}</w:body></w:document>`,
    "word/_rels/document.xml.rels": links(Object.fromEntries(Object.keys(all).map((type) => [type, `${type}.xml`]))),
    ...Object.fromEntries(
      Object.entries(all).map(([type, xml]) => [`word/${type}.xml`, `<w:${type}>${xml}</w:${type}>`]),
    ),
  });
}

const shape = (type, text) =>
  `<p:sp><p:nvSpPr><p:nvPr><p:ph type="${type}"/></p:nvPr></p:nvSpPr><a:p><a:r><a:t>${text}</a:t></a:r></a:p></p:sp>`;

/** Each slide is a title, a point and its speaker's notes. */
export function pptx(slides) {
  const parts = slides.flatMap(([title, point, notes], index) => [
    [`ppt/${index}.xml`, `<p:sld>${shape("body", point)}${shape("title", title)}</p:sld>`],
    [`ppt/_rels/${index}.xml.rels`, links({ notesSlide: `n${index}.xml` })],
    [`ppt/n${index}.xml`, `<p:notes>${shape("body", notes)}</p:notes>`],
  ]);
  return zip({
    "_rels/.rels": links({ officeDocument: "/ppt/deck.xml" }),
    "ppt/deck.xml": `<p:presentation><p:sldIdLst>${slides.map((_, index) => `<p:sldId id="9" r:id="slide${index}"/>`).join("")}</p:sldIdLst></p:presentation>`,
    "ppt/_rels/deck.xml.rels": links(Object.fromEntries(slides.map((_, index) => [`slide${index}`, `${index}.xml`]))),
    ...Object.fromEntries(parts),
  });
}

export const notebook = (cells) =>
  `${JSON.stringify({ cells, metadata: {}, nbformat: 4, nbformat_minor: 4 }, null, 1)}\n`;
export const codeCell = (source, outputs = []) => ({
  cell_type: "code",
  execution_count: null,
  metadata: {},
  outputs,
  source,
});
