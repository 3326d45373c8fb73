import { type Element, elementsIn } from "./xml.ts";

/** What a file's styles say of the meaning of a number, and of which sheets are hidden. */
export class Styles {
  private readonly formats = new Map<string | undefined, string>();
  private readonly ofCells = new Map<string | undefined, Element["attributes"]>();
  private readonly hiding = new Set<string | undefined>();

  readonly readers = {
    "number:date-style": ({ attributes }: Element) => this.formats.set(attributes["style:name"], "yyyy-mm-dd hh:mm"),
    "number:time-style": ({ attributes }: Element) =>
      this.formats.set(
        attributes["style:name"],
        attributes["number:truncate-on-overflow"] === "false" ? "[h]:mm" : "hh:mm",
      ),
    "style:style": (style: Element) => {
      const { "style:name": name, "style:family": family } = style.attributes;
      if (family === "table-cell") this.ofCells.set(name, { ...this.parentOf(style), ...style.attributes });
      if (elementsIn(style).some(({ attributes }) => attributes["table:display"] === "false")) this.hiding.add(name);
    },
  };

  /** In Excel's notation, if the style is one of dates or times. */
  formatOf(style?: string): string | undefined {
    return this.formats.get(this.ofCells.get(style)?.["style:data-style-name"]);
  }

  hidesSheet(style?: string): boolean {
    return this.hiding.has(style);
  }

  private parentOf({ attributes }: Element) {
    return this.ofCells.get(attributes["style:parent-style-name"]);
  }
}
