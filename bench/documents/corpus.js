import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { dataFolder } from "../harness/index.js";
import { filesOf } from "../harness/sources.js";

/** Projects whose tests hold real documents, each at a fixed commit. */
const PROJECTS = {
  "jsvine/pdfplumber": "147f2c4c07",
  "mwilliamson/mammoth.js": "e3b9cecdaa",
  "scanny/python-pptx": "278b47b1de",
  "camelot-dev/camelot": "2b80d0bc69",
  "microsoft/markitdown": "a51f725d7f",
};
/** Less python-pptx's copies of the standard, and its many variants of one chart or placeholder. */
const WANTED = /^(?!spec\/|.*\/(cht|ph)-).*(\.(pdf|docx|pptx|xlsx?)|-str\.xml)$/;

/** One folder of all their documents, and of the true tables of the ICDAR 2013 competition. */
export function corpus() {
  const data = dataFolder("documents");
  const folder = join(data, "corpus");
  if (!existsSync(folder)) {
    mkdirSync(folder);
    for (const [name, commit] of Object.entries(PROJECTS)) {
      for (const { path, bytes } of filesOf(name, commit, WANTED))
        writeFileSync(join(folder, `${basename(name)}-${basename(path)}`), bytes);
    }
  }
  return { data, folder, names: readdirSync(folder).sort() };
}
