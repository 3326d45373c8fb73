import { list, literal } from "../sql/quote.ts";
import { type Convention, matcher, padded, type Reading, SPACE, trimmed } from "./reading.ts";

const DAY = "(?:0?[1-9]|[12]\\d|3[01])";
const MONTH = "(?:0?[1-9]|1[0-2])";
const YEAR = "[12]\\d{3}";
const MARK = "[-/.]";
const CLOCK = "(?:[01]?\\d|2[0-3]):[0-5]\\d(?::[0-5]\\d(?:\\.\\d{1,6}0*)?)?";
const TIME = `${CLOCK}(?:[ \u202f]?[ap]m)?`;
const AT_TIME = `(?:T|,? +| at )${TIME}`;
const WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?";

/** English, French, German, Spanish, Italian, Portuguese and Dutch. */
const MONTH_NAMES = [
  "jan january janv janvier januar ene enero gen gennaio janeiro januari",
  "feb february févr fév février februar febrero febbraio fev fevereiro februari",
  "mar march mars mär mrz märz marzo março mrt maart",
  "apr april avr avril abr abril aprile",
  "may mai mayo mag maggio maio mei",
  "jun june juin juni junio giu giugno junho",
  "jul july juil juillet juli julio lug luglio julho",
  "aug august août ago agosto augustus",
  "sep sept september septembre septiembre set settembre setembro",
  "oct october octobre okt oktober octubre ott ottobre out outubro",
  "nov november novembre noviembre novembro",
  "dec december déc décembre dez dezember dic diciembre dicembre dezembro",
].map((names) => names.split(" "));
const NAMES = MONTH_NAMES.flat();
const NAME = `(?:${NAMES.join("|")})\\.?`;
const NTH_DAY = `${DAY}(?:st|nd|rd|th|er|\\.)?`;

const ISO = `\\d{4}${MARK}${MONTH}${MARK}${DAY}`;
const ANY_YEAR = `(?:${YEAR}|\\d\\d)`;
const NAMED = `${WEEKDAY}(?:${NTH_DAY}(?:[-/ ]| de )?${NAME}(?:[-/ ]|, | de )?${ANY_YEAR}|${NAME}[- ]${NTH_DAY}(?:[- ]|, ?)${ANY_YEAR})`;

/** With dots and a short year, only full widths count: 1.2.24 is a version. */
const numeric = (first: string, second: string) =>
  `${first}${MARK}${second}${MARK}${YEAR}|${first}[-/]${second}[-/]\\d\\d|${twoDigits(first)}\\.${twoDigits(second)}\\.\\d\\d`;
const twoDigits = (pattern: string) => pattern.replace("0?", "0");

const ORDERS = {
  dmy: { pattern: numeric(DAY, MONTH), parts: "\\3-\\2-\\1", manner: "day first", fast: [DAY, MONTH, "%d", "%m"] },
  mdy: { pattern: numeric(MONTH, DAY), parts: "\\3-\\1-\\2", manner: "month first", fast: [MONTH, DAY, "%m", "%d"] },
  ymd: { pattern: `\\d\\d[-/]${MONTH}[-/]${DAY}`, parts: "\\1-\\2-\\3", manner: "year first", fast: [] },
};
type Order = (typeof ORDERS)[keyof typeof ORDERS];

const TIME_FORMATS = ["%H:%M:%S", "%H:%M", "%H:%M:%S.%f", "%I:%M:%S%p", "%I:%M%p", "%I:%M:%S.%f%p"];
const replaced = (text: string, ...rules: [string, string][]) =>
  rules.reduce((sql, [from, to]) => `regexp_replace(${sql}, ${literal(from)}, ${literal(to)})`, text);

/** Any spelling at all, by way of `year-month-day time`. It is several times slower than one known format. */
function anySpelling(cell: string, { parts }: Order, { named, timed }: { named: boolean; timed: boolean }): string {
  let text = `lower(${trimmed(cell)})`;
  if (timed)
    text = replaced(
      text,
      ["(?:t|,? +| at )(\\d\\d?:)", " \\1"],
      ["[ \u202f]([ap]m)$", "\\1"],
      ["(:\\d\\d\\.\\d{6})0+", "\\1"],
    );
  text = replaced(text, [`^(\\d\\d?)${MARK}(\\d\\d?)${MARK}(\\d+)`, parts], [`^(\\d{4})[/.](\\d+)[/.]`, "\\1-\\2-"]);
  if (named) {
    const [day, name] = ["(\\d\\d?)(?:st|nd|rd|th|er|\\.)?", `(${NAMES.join("|")})\\.?`];
    const spelt = replaced(
      text,
      [`^${WEEKDAY}${day}(?:[-/ ]| de )?${name}(?:[-/ ]|, | de )?(\\d+)`, "\\3-\\2-\\1"],
      [`^${WEEKDAY}${name}[- ]${day}[-, ]+(\\d+)`, "\\3-\\1-\\2"],
    );
    const numbers = list(MONTH_NAMES.flatMap((names, month) => names.map(() => String(month + 1))));
    const month = `coalesce(${numbers}[list_position(${list(NAMES)}, part)], part)`;
    text = `array_to_string(list_transform(string_split(${spelt}, '-'), lambda part: ${month}), '-')`;
  }
  const times = timed ? [...TIME_FORMATS.map((format) => ` ${format}`), ""] : [""];
  // %Y would take 24 for the year 24.
  text = replaced(text, ["^([0-6]\\d)-", "20\\1-"], ["^(\\d\\d)-", "19\\1-"]);
  return `try_strptime(${text}, ${list(times.map((time) => `%Y-%m-%d${time}`))})`;
}

const hasShortYear = matcher(padded(`(?:\\d\\d?${MARK}\\d\\d?${MARK}|.*[a-z]{3}.*[- /])\\d\\d(?:${AT_TIME})?`));

function readingOf(order: Order, dates: string, cells: string[]): Reading {
  const timed = cells.some((cell) => cell.includes(":"));
  const type = timed ? "TIMESTAMP" : "DATE";
  const iso = `\\d{4}-${MONTH}-${DAY}${timed ? `(?:[T ]${CLOCK})?` : ""}`;
  if (cells.every(matcher(iso))) return { type, pattern: iso, cast: (cell) => `try_cast(upper(${cell}) AS ${type})` };

  const mark = /[-/.]/.exec(cells[0] ?? "")?.[0];
  const [first, second, ...fields] = order.fast;
  const uniform = [first, second, YEAR].join(`[${mark}]`) + (timed ? " \\d\\d?:\\d\\d(?::\\d\\d)?" : "");
  if (first && mark && cells.every(matcher(uniform))) {
    const formats = (timed ? [" %H:%M:%S", " %H:%M"] : [""]).map((time) => [...fields, "%Y"].join(mark) + time);
    const cast = (cell: string) => `try_strptime(${cell}, ${list(formats)})::${type}`;
    return { type, pattern: uniform, cast, manner: order.manner };
  }

  const named = cells.some((cell) => /[a-zéûä]{3}/i.test(cell));
  const ordered = cells.some(matcher(padded(`(?:${order.pattern}).*`)));
  return {
    type,
    pattern: padded(`(?:${dates}${named ? `|${NAMED}` : ""})${timed ? `(?:${AT_TIME})?` : ""}`),
    cast: (cell) => `${anySpelling(cell, order, { named, timed })}::${type}`,
    lenient: true,
    manner: ordered ? order.manner : undefined,
    caution: cells.some(hasShortYear) ? "has two-digit years, read as 1970 to 2069" : undefined,
  };
}

const withAnyTime = (dates: string) => padded(`(?:${dates})(?:${AT_TIME})?`);
const isNamed = matcher(withAnyTime(NAMED));

export const dateConventions: Convention[] = Object.entries(ORDERS).map(([choice, order]) => {
  const isNumeric = matcher(withAnyTime(`${ISO}|${order.pattern}`));
  return {
    kind: "date",
    choice,
    pattern: withAnyTime(`${ISO}|${order.pattern}|${NAMED}`),
    fits: (cell) =>
      /^\s*\d+[-/.]\d+[-/.]/.test(cell)
        ? isNumeric(cell)
        : /\d\D+\d\d/.test(cell) && !/\S\t+\S|[;|]/.test(cell) && /\p{L}{3}/u.test(cell) && isNamed(cell),
    disputed: `${SPACE}*\\d\\d?${MARK}\\d\\d?${MARK}.*`,
    reading: (cells) => readingOf(order, `${ISO}|${order.pattern}`, cells),
  };
});

function fixed(type: string, written: string, cast: Reading["cast"]): Convention {
  const pattern = padded(written);
  return { kind: "other", pattern, fits: matcher(pattern), reading: () => ({ type, pattern, cast }) };
}

const zoned = (zone: string) => padded(`\\d{4}-\\d\\d-\\d\\d[T ]${CLOCK} ?(?:Z|UTC|GMT|${zone})`);
const [IN_UTC, IN_ANY_ZONE] = [zoned("[-+]00(?::?00)?"), zoned("[-+]\\d\\d(?::?\\d\\d)?")];

function zonedReading(cells: string[]): Reading {
  const shifted = !cells.every(matcher(IN_UTC));
  const type = "TIMESTAMP WITH TIME ZONE";
  const caution = shifted ? "is converted to UTC: for local days and hours, use AT TIME ZONE" : undefined;
  // As programs write them, they need no respelling, which takes longer than all the rest of a conversion.
  const zone = shifted ? "[-+]\\d\\d(?::\\d\\d)?" : "[-+]00(?::00)?";
  const plain = `\\d{4}-\\d\\d-\\d\\d[T ](?:[01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(?:\\.\\d{1,6})?(?:Z|${zone})`;
  if (cells.every(matcher(plain)))
    return { type, pattern: plain, cast: (cell) => `try_cast(upper(${cell}) AS TIMESTAMPTZ)`, caution };

  const rules: [string, string][] = [
    [" ?(Z|UTC|GMT)$", "+00"],
    [" ([-+])", "\\1"],
    ["([T ]\\d+:\\d+)([-+])", "\\1:00\\2"],
  ];
  return {
    type,
    pattern: shifted ? IN_ANY_ZONE : IN_UTC,
    cast: (cell) => `try_cast(${replaced(`upper(${trimmed(cell)})`, ...rules)} AS TIMESTAMPTZ)`,
    caution,
  };
}

/** Its values are microseconds, since Parquet has no interval that is negative or over 49 days. */
export const durations = fixed(
  "INTERVAL",
  "-?\\d{1,7}:[0-5]\\d:[0-5]\\d(?:\\.\\d{1,6})?",
  (cell) => `epoch_us(try_cast(${trimmed(cell)} AS INTERVAL))`,
);

export const otherConventions: Convention[] = [
  { kind: "date", pattern: IN_ANY_ZONE, fits: matcher(IN_ANY_ZONE), reading: zonedReading },
  fixed("TIME", TIME, (cell) => {
    const text = replaced(`lower(${trimmed(cell)})`, ["[ \u202f]([ap]m)$", "\\1"]);
    return `try_strptime(${text}, ${list(TIME_FORMATS)})::TIME`;
  }),
  durations,
  fixed("BOOLEAN", "true|false", (cell) => `lower(${trimmed(cell)}) = 'true'`),
];
