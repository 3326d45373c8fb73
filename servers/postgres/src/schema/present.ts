import { groupBy, plural } from "@toolroll/core";
import { shortTypeName } from "../sql/names.ts";
import type { Details } from "./details.ts";
import type { Relation } from "./relations.ts";

const KINDS = { r: "", p: "", v: "view", m: "materialized view", f: "foreign table" };

/** A line break inside quotes is part of a value. */
const oneLine = (sql: string) => sql.replace(/('[^']*'|"[^"]*")|\s*\n\s*/g, (_, quoted) => quoted ?? " ");
export const remark = (comment?: string | null) => (comment ? ` -- ${comment.replace(/\s*\n\s*/g, " ")}` : "");

export function heading({ sqlName, kind, rows, parts }: Relation, more: string[] = []): string {
  const facts = [
    KINDS[kind],
    rows >= 0 && kind !== "v" && `~${plural(Math.round(rows), "row")}`,
    ...more,
    (kind === "p" || parts.length > 0) && plural(parts.length, kind === "p" ? "partition" : "child table"),
  ].filter(Boolean);
  return facts.length > 0 ? `${sqlName} (${facts.join(", ")})` : sqlName;
}

const definitionOf = ({ name, type, notNull, value }: Details["columns"][number]) =>
  [name, shortTypeName(type), notNull && "not null", value && oneLine(value)].filter(Boolean).join(" ");

/** A constraint on one column, which can stand beside it. */
const ON_ONE_COLUMN = /^(?:(PRIMARY KEY|UNIQUE) \(([^,()]+)\)|FOREIGN KEY \(([^,()]+)\) (REFERENCES .*))$/;

/** Columns with their own keys beside them, and then the other parts. What refers to a table is seen at the other end. */
function inOverview(columns: Details["columns"], parts: string[]): string[] {
  const read = parts.map((text) => {
    const [, kind, column, from, reference] = ON_ONE_COLUMN.exec(text) ?? [];
    return { column: column ?? from, text: kind ?? reference ?? text };
  });
  const keysOf = groupBy(read, ({ column }) => column);
  const list = columns.map((column) => {
    const keys = (keysOf.get(column.name) ?? []).map(({ text }) => text);
    return (
      [definitionOf({ ...column, notNull: column.notNull && !keys.includes("PRIMARY KEY") }), ...keys].join(" ") +
      (column.comment ? ` /* ${column.comment.replace(/\s*\n\s*/g, " ")} */` : "")
    );
  });
  const names = new Set(columns.map(({ name }) => name));
  const others = parts.filter((text, at) => !names.has(read[at]?.column ?? "") && !text.startsWith("referenced by "));
  return [list.join(", "), ...others];
}

/** `full` gives each column, constraint and index a line. `overview` has them all on one, and `keys` only the columns and keys. */
export function present(relations: Relation[], details: Details, form: "full" | "overview" | "keys"): string {
  const columnsOf = groupBy(details.columns, ({ rel }) => rel);
  const partsOf = groupBy(details.parts, ({ rel }) => rel);
  const blocks = relations.map((relation) => {
    const columns = columnsOf.get(relation.oid) ?? [];
    const parts = (wanted: string) =>
      (partsOf.get(relation.oid) ?? [])
        .filter(({ kind }) => kind === wanted)
        .map(({ text }) => (wanted === "comment" ? text : oneLine(text)));
    const title = heading(relation, [...(form === "full" ? parts("size") : []), ...parts("heading")]);
    if (form === "overview")
      return `${title}: ${inOverview(columns, [...parts("key"), ...parts("other")]).join("; ")}${remark(parts("comment")[0])}`;
    if (form === "keys") {
      const list = columns.map(({ name, type }) => `${name} ${shortTypeName(type)}`);
      return `${title}: ${[list.join(", "), ...parts("key")].join("; ")}`;
    }
    const lines = columns.map((column) => definitionOf(column) + remark(column.comment));
    return [title + remark(parts("comment")[0]), ...lines, ...parts("key"), ...parts("other")].join("\n  ");
  });
  return [...blocks, ...details.types.map(({ text }) => text)].join("\n");
}
