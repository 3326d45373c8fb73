// A look-alike of France's property register: 43 columns, decimal commas, day-first dates, postcodes with leading zeros.
import { closeSync, openSync, writeSync } from "node:fs";

const lots = ["1er", "2eme", "3eme", "4eme", "5eme"].flatMap((nth) => [`${nth} lot`, `Surface Carrez du ${nth} lot`]);
const COLUMNS = [
  ...["Identifiant de document", "Reference document", ...[1, 2, 3, 4, 5].map((n) => `${n} Articles CGI`)],
  ...["No disposition", "Date mutation", "Nature mutation", "Valeur fonciere", "No voie", "B/T/Q", "Type de voie"],
  ...["Code voie", "Voie", "Code postal", "Commune", "Code departement", "Code commune", "Prefixe de section"],
  ...["Section", "No plan", "No Volume", ...lots, "Nombre de lots", "Code type local", "Type local"],
  ...["Identifiant local", "Surface reelle bati", "Nombre pieces principales", "Nature culture"],
  ...["Nature culture speciale", "Surface terrain"],
];
const NATURES = ["Vente", "Vente", "Vente", "Vente", "Echange", "Adjudication", "Vente terrain à bâtir"];
const KINDS = ["Maison", "Appartement", "Dépendance", "Local industriel", ""];
const STREETS = ["DE LA GARE", "VICTOR HUGO", "DES LILAS", "DU GENERAL DE GAULLE", "DE L'EGLISE", "JEAN JAURES"];
const TOWNS = ["SAINT-MARTIN", "VILLENEUVE", "BEAUMONT", "MONTREUIL", "FONTAINE", "CHATEAUNEUF", "MARCQ-EN-BAROEUL"];

const padded = (number, width) => String(number).padStart(width, "0");
const euros = (cents) => `${Math.floor(cents / 100)},${padded(cents % 100, 2)}`;

/** Writes the file, and returns its true figures, with money in cents. */
export function writeRegister(path, rows) {
  let seed = 1;
  const below = (limit) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return Math.floor((seed / 2 ** 32) * limit);
  };
  const oneOf = (list) => list[below(list.length)];
  const truth = { rows, cents: 0, maxCents: 0, in59700: { sales: 0, cents: 0 }, inMarch: 0, houses: 0, builtArea: 0 };
  const file = openSync(path, "w");
  let lines = [COLUMNS.join("\t")];
  for (let row = 0; row < rows; row++) {
    // Sorted by department, as the register is: Corsica's "2A" comes long after any sample.
    const department = 1 + Math.floor((row / rows) * 95);
    const postcode = department * 1000 + below(10) * 100;
    const cents = below(200) === 0 ? undefined : 2_000_000 + below(60_000_000);
    const [day, month, kind] = [1 + below(28), 1 + below(12), below(KINDS.length)];
    const area = kind < 2 ? 15 + below(200) : undefined;
    const lot = kind === 1 ? [1 + below(300), euros(1500 + below(12_000))] : ["", ""];
    lines.push(
      [
        `\t\t\t\t\t\t\t${padded(1 + below(2), 6)}\t${padded(day, 2)}/${padded(month, 2)}/2024`,
        [oneOf(NATURES), cents === undefined ? "" : euros(cents), 1 + below(400), below(20) === 0 ? "B" : ""],
        [oneOf(["RUE", "AV", "CHE", "BD"]), `${oneOf(["0", "1", "B"])}${padded(below(1000), 3)}`, oneOf(STREETS)],
        [padded(postcode, 5), `${oneOf(TOWNS)}-${postcode % 977}`, department === 20 ? "2A" : padded(department, 2)],
        [1 + below(700), "", oneOf(["A", "AB", "ZK", "F"]), 1 + below(2000), "", ...lot, "\t\t\t\t\t\t\t"],
        [kind === 1 ? 1 : 0, kind < 4 ? kind + 1 : "", KINDS[kind], "", area ?? "", area ? 1 + below(7) : ""],
        [oneOf(["S", "T", "P", ""]), "", below(5000)],
      ]
        .flat()
        .join("\t"),
    );
    truth.cents += cents ?? 0;
    truth.maxCents = Math.max(truth.maxCents, cents ?? 0);
    truth.inMarch += month === 3 ? 1 : 0;
    truth.houses += kind === 0 ? 1 : 0;
    truth.builtArea += area ?? 0;
    if (postcode === 59700 && cents !== undefined) {
      truth.in59700.sales += 1;
      truth.in59700.cents += cents;
    }
    if (lines.length === 20_000 || row === rows - 1) {
      writeSync(file, `${lines.join("\n")}\n`);
      lines = [];
    }
  }
  closeSync(file);
  return truth;
}
