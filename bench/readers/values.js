const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const MONTH = new RegExp(`(${MONTHS.join("|")})[a-z]*`, "g");
const ESCAPES = { t: "\t", n: "\n", r: "\r", N: "" };

/** What two spellings of one value share. For a date or a time, that is its numbers in any order. */
function keyOf(value) {
  const text = value.normalize("NFKC").toLowerCase().trim();
  const amount = text.replace(/^\((.*)\)$/, "-$1").replace(/[\p{Sc}%\s]|,(?=\d{3}\b)/gu, "");
  const number = Number(amount.replace(",", "."));
  if (amount && Number.isFinite(number)) return String(Number(number.toPrecision(12)));
  const date = text.replace(MONTH, (_, month) => ` ${MONTHS.indexOf(month) + 1} `);
  if (!/^[\d\s:/.,+tz-]+$/.test(date)) return text.replace(/\s/g, "");
  const parts = date.replace(/\b(19|20)(?=\d\d\b)/, "").match(/\d+(?<=:\d+)\.\d+|\d+/g) ?? [];
  return parts.map(Number).filter(Boolean).sort().join("-");
}

const cellsOf = (line) => line.split("\t").map((cell) => cell.replace(/\\(.)/g, (_, code) => ESCAPES[code] ?? code));

/** The values that the lines of an answer lack. A column's name may join several values. */
export function missingFrom([header, ...rows], values) {
  const names = cellsOf(header).join("").normalize("NFKC").toLowerCase().replace(/\s/g, "");
  const left = new Map();
  for (const key of [header, ...rows].flatMap(cellsOf).map(keyOf)) left.set(key, (left.get(key) ?? 0) + 1);
  return values.filter((value) => {
    const key = keyOf(value);
    left.set(key, (left.get(key) ?? 0) - 1);
    return left.get(key) < 0 && !(/\p{L}/u.test(key) && names.includes(key));
  });
}
