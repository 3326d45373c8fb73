import { SaxesParser } from "saxes";

export interface Element {
  name: string;
  attributes: Record<string, string | undefined>;
  children: (Element | string)[];
}

/** What lies over the cells, or is a copy of another file's. It has paragraphs and tables of its own. */
const ASIDE = /^(draw:|office:annotation$|table:dde-links$)/;

/** Hands each element that has a reader to it, when the element ends, and then forgets it: a sheet may be huge. */
export function readElements(xml: string, readers: Record<string, (element: Element) => void>): void {
  const parser = new SaxesParser({ position: false, xmlns: false } as const);
  const open: Element[] = [];
  let depthAside = 0;
  parser.on("opentag", ({ name, attributes }) => {
    if (depthAside > 0 || ASIDE.test(name)) depthAside++;
    else open.push({ name, attributes, children: [] });
  });
  const addText = (text: string) => depthAside === 0 && open.at(-1)?.children.push(text);
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on("closetag", () => {
    const element = depthAside > 0 ? undefined : open.pop();
    if (!element) depthAside--;
    else if (Object.hasOwn(readers, element.name)) readers[element.name]?.(element);
    else open.at(-1)?.children.push(element);
  });
  parser.write(xml).close();
}

export const elementsIn = ({ children }: Element) => children.filter((child) => typeof child !== "string");
