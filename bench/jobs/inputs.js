// What the jobs are made from: installed packages, and small generators.
import { execSync, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { strToU8, zipSync } from "fflate";

export const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const output = (command) => execSync(command, { encoding: "utf8" }).trim();

export const npmPackage = (path) => fileURLToPath(new URL(`node_modules/${path}`, import.meta.url));
export const goSource = (path) => join(output("go env GOROOT"), "src", path);
export const pythonSource = (path) => join(output(`python3 -c "import os; print(os.path.dirname(os.__file__))"`), path);
/** Debian's python3-doc. */
export const MANUAL = "/usr/share/doc/python3/html";

/** A job's folder. */
export function folderAt(top) {
  const at = (path) => join(top, path);
  const read = (path) => readFileSync(at(path), "utf8");
  const run = (command) => execSync(command, { cwd: top, encoding: "utf8", stdio: "pipe" }).trim();
  function put(path, content) {
    mkdirSync(dirname(at(path)), { recursive: true });
    writeFileSync(at(path), content);
  }
  const files = () =>
    readdirSync(top, { recursive: true }).filter(
      (path) => !/^(\.git|target)\//.test(path) && statSync(at(path)).isFile(),
    );
  return {
    read,
    run,
    put,
    files,
    copy: (from, to = ".") =>
      cpSync(from, at(to), { recursive: true, filter: (path) => !path.includes("__pycache__") }),
    passes: (command) => spawnSync(command, { cwd: top, shell: true }).status === 0,
    count: (pattern) => files().reduce((sum, path) => sum + (read(path).match(pattern)?.length ?? 0), 0),
    swap(path, from, to) {
      if (!read(path).includes(from)) throw new Error(`${path} does not hold ${from}`);
      put(
        path,
        read(path).replace(from, () => to),
      );
    },
    commit(message, author = "Tester") {
      run("git init -qb main && git config user.name Tester && git config user.email tester@example.com");
      run(`git add -A && git commit -qm '${message}' --author='${author} <tester@example.com>'`);
    },
  };
}

/** Copies an npm package into the folder's node_modules, with all that it needs. */
export function install(folder, name) {
  const found = JSON.parse(execSync(`npm query "#${name}, #${name} *"`, { cwd: npmPackage("..") }));
  for (const { location } of found) folder.copy(npmPackage(`../${location}`), location);
  folder.put(".gitignore", "node_modules\n");
}

/** A package of Go's standard library, as a module of its own. */
export function goModule(folder, path) {
  folder.copy(goSource(path));
  folder.put("go.mod", `module example.com/${path}\n\ngo 1.26\n`);
  folder.run(`sed -i 's#"${path}"$#"example.com/${path}"#' *_test.go`);
}

/** A module of Python's standard library under another name, with its examples as its tests. */
export function pythonModule(folder, from, name) {
  folder.copy(pythonSource(`${from}.py`), `${name}.py`);
  folder.put(".gitignore", "__pycache__\n");
  folder.put(
    `test_${name}.py`,
    `import doctest\n\nimport ${name}\n\n\ndef load_tests(loader, tests, pattern):\n    return doctest.DocTestSuite(${name})\n`,
  );
}

/** Commits new names for whole words, in every file at the top that `glob` matches. */
export function commitRenames(folder, glob, message, names) {
  const script = Object.entries(names).map(([from, to]) => `s/\\b${from}\\b/${to}/g`);
  folder.run(`sed -i '${script.join(";")}' ${glob}`);
  folder.commit(message);
}

/** `command` passes, the work is committed, and no test was changed or removed. */
export const isMendedBy = (command) => (folder) =>
  folder.passes(command) &&
  folder.run("git status --porcelain") === "" &&
  !/test|package\.json/.test(folder.run("git diff --name-only --diff-filter=MDR $(git rev-list --max-parents=0 HEAD)"));

/** The answer holds each number, with or without commas between its thousands. */
export function gives(answer, ...numbers) {
  const found = answer.replace(/(?<=\d),(?=\d{3})/g, "").match(/\d+(\.\d+)?/g) ?? [];
  return numbers.every((number) => found.some((text) => Math.abs(text - number) < 0.006));
}

/** The folder holds just these files, given as pairs of a path and a text. */
export const holdsJust = (folder, files) =>
  folder.files().length === files.length && files.every(([path, text]) => folder.read(path) === text);

/** How many pages of the database a query touches: a measure of its work that a busy machine does not sway. */
export function pagesRead(query, sql) {
  const [{ Plan }] = JSON.parse(query(`explain (analyze, buffers, format json) ${sql}`));
  return Plan["Shared Hit Blocks"] + Plan["Shared Read Blocks"];
}

const schemas = "http://schemas.openxmlformats.org";
const zip = (parts) => zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));

/** One sheet, of up to 26 columns. */
export function xlsx(name, rows) {
  const cell = (value, at) =>
    typeof value === "number"
      ? `<c r="${at}"><v>${value}</v></c>`
      : `<c r="${at}" t="inlineStr"><is><t xml:space="preserve">${value}</t></is></c>`;
  const data = rows.map(
    (row, y) =>
      `<row r="${y + 1}">${row.map((value, x) => cell(value, String.fromCharCode(65 + x) + (y + 1))).join("")}</row>`,
  );
  const [main, links] = [`${schemas}/spreadsheetml/2006/main`, `${schemas}/officeDocument/2006/relationships`];
  const type = "application/vnd.openxmlformats-officedocument.spreadsheetml";
  const link = (kind, target) =>
    `<Relationships xmlns="${schemas}/package/2006/relationships"><Relationship Id="r1" Type="${links}/${kind}" Target="${target}"/></Relationships>`;
  return zip({
    "[Content_Types].xml": `<Types xmlns="${schemas}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Override PartName="/xl/workbook.xml" ContentType="${type}.sheet.main+xml"/><Override PartName="/xl/worksheets/sheet1.xml" ContentType="${type}.worksheet+xml"/></Types>`,
    "_rels/.rels": link("officeDocument", "xl/workbook.xml"),
    "xl/workbook.xml": `<workbook xmlns="${main}" xmlns:r="${links}"><sheets><sheet name="${name}" sheetId="1" r:id="r1"/></sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": link("worksheet", "worksheets/sheet1.xml"),
    "xl/worksheets/sheet1.xml": `<worksheet xmlns="${main}"><sheetData>${data.join("")}</sheetData></worksheet>`,
  });
}

export function docx(paragraphs) {
  const body = paragraphs.map((text) => `<w:p><w:r><w:t>${text}</w:t></w:r></w:p>`).join("");
  const parts = {
    "[Content_Types].xml": `<Types xmlns="${schemas}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Override PartName="/word/document.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/></Types>`,
    "_rels/.rels": `<Relationships xmlns="${schemas}/package/2006/relationships"><Relationship Id="r1" Type="${schemas}/officeDocument/2006/relationships/officeDocument" Target="word/document.xml"/></Relationships>`,
    "word/document.xml": `<w:document xmlns:w="${schemas}/wordprocessingml/2006/main"><w:body>${body}</w:body></w:document>`,
  };
  return zip(parts);
}

/** One page, with a line for each paragraph. */
export function pdf(paragraphs) {
  const text = `BT /F 9 Tf 30 800 Td 22 TL ${paragraphs.map((line) => `(${line}) '`).join(" ")} ET`;
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
    "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents 4 0 R /Resources << /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >> >>",
    `<< /Length ${text.length} >>\nstream\n${text}\nendstream`,
  ];
  let file = "%PDF-1.4\n";
  const offsets = objects.map((object, at) => {
    const offset = file.length;
    file += `${at + 1} 0 obj\n${object}\nendobj\n`;
    return `${String(offset).padStart(10, "0")} 00000 n \n`;
  });
  return `${file}xref\n0 5\n0000000000 65535 f \n${offsets.join("")}trailer << /Size 5 /Root 1 0 R >>\nstartxref\n${file.length}\n%%EOF`;
}

/** Writes a PDF or a Word file, as the name says. */
export const putDocument = (folder, path, paragraphs) =>
  folder.put(path, (path.endsWith(".pdf") ? pdf : docx)(paragraphs));

/** Such as 09/03/2026, or with `month` as "long", 9 March 2026. */
export const britishDate = (date, month) =>
  date.toLocaleDateString("en-GB", { timeZone: "UTC", ...(month && { day: "numeric", month, year: "numeric" }) });

/** An npm package under another name, with its own tests, which tape runs. */
export function tapePackage(folder, from, name) {
  folder.copy(npmPackage(from));
  install(folder, "tape");
  const scripts = { test: "node node_modules/tape/bin/tape 'test/*.js'" };
  folder.put("package.json", JSON.stringify({ name, scripts }));
}

/** A module of Python's standard library under another name, with Python's own tests for it. */
export function testedPythonModule(folder, from, name) {
  folder.copy(pythonSource(`${from}.py`), `${name}.py`);
  folder.copy(pythonSource(`test/test_${from}.py`), `test_${name}.py`);
  folder.put(".gitignore", "__pycache__\n");
  folder.run(`sed -i 's/\\b${from}\\b/${name}/g' *.py`);
}
