import { type Cell, dateCell, numberCell, UNCALCULATED } from "../cell.ts";
import { type Element, elementsIn } from "./xml.ts";

const DURATION = /^(-)?P(?:0+Y)?(?:0+M)?(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?)?$/;
const SPACES: Record<string, string> = { "text:s": " ", "text:tab": "\t", "text:line-break": "\n" };

function textOf(node: Element | string): string {
  if (typeof node === "string") return node;
  return SPACES[node.name]?.repeat(Number(node.attributes["text:c"] ?? 1)) ?? node.children.map(textOf).join("");
}

function daysOf(duration: string): number {
  const [isValid, minus, days = 0, hours = 0, minutes = 0, seconds = 0] = DURATION.exec(duration) ?? [];
  const length = Number(days) + (Number(hours) + (Number(minutes) + Number(seconds) / 60) / 60) / 24;
  return isValid ? length * (minus ? -1 : 1) : Number.NaN;
}

/** A sheet shows a time as it is written, whatever its zone. */
const momentOf = (date: string) => Date.parse(`${date.replace(/(Z|[+-]\d\d:\d\d)$/, "")}Z`);

/** Undefined if the cell has no value but its text. */
function typedCell({ attributes }: Element, format: string | undefined, from1904: boolean): Cell | undefined {
  const number = (value: number, usual: string) =>
    Number.isNaN(value) ? undefined : numberCell(value, format ?? usual, from1904);
  switch (attributes["office:value-type"]) {
    case "float":
    case "percentage":
    case "currency":
      return number(Number.parseFloat(attributes["office:value"] ?? ""), "");
    case "time":
      return number(daysOf(attributes["office:time-value"] ?? ""), "hh:mm");
    case "date": {
      const moment = momentOf(attributes["office:date-value"] ?? "");
      return Number.isNaN(moment) ? undefined : dateCell(moment);
    }
    case "boolean":
      return { type: "boolean", text: String(/^(true|1)$/i.test(attributes["office:boolean-value"] ?? "")) };
    default:
      return undefined;
  }
}

/** Undefined for a cell that holds nothing. */
export function cellOf(stored: Element, format: string | undefined, from1904: boolean): Cell | undefined {
  const { attributes } = stored;
  const paragraphs = elementsIn(stored).filter(({ name }) => name === "text:p" || name === "text:h");
  const shown = paragraphs.map(textOf).join("\n");
  // LibreOffice saves its own errors, such as Err:502, as #VALUE! in other formats.
  if (attributes["calcext:value-type"] === "error")
    return { type: "error", text: shown.startsWith("#") ? shown : "#VALUE!" };
  const value = typedCell(stored, format, from1904);
  if (value) return shown ? { ...value, shown } : value;
  const text = attributes["office:string-value"] || shown;
  if (text) return { type: "text", text };
  const hasResult = paragraphs.length > 0 || attributes["office:value-type"];
  return attributes["table:formula"] && !hasResult ? { type: "error", text: UNCALCULATED } : undefined;
}
