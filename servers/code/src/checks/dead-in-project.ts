import { folderOf, groupBy } from "../modules/layout.ts";
import type { Snapshot } from "../project/project.ts";
import { holds } from "../syntax/words.ts";
import type { Finding } from "./analysis.ts";
import { deadDefinitions } from "./dead-definitions.ts";
import { findElsewhere } from "./elsewhere.ts";
import type { Parsed } from "./parsed.ts";

export const unitOf = ({ path, language }: Pick<Parsed, "path" | "language">) =>
  language.unit === "folder" ? `${folderOf(path)}/*${language.extensions[0]}` : path;

/** The dead definitions in whole units. Any other file keeps a name alive by holding it as a word, even in a comment. */
export function deadInProject(parsed: Parsed[], { files, veiled }: Snapshot): Finding[] {
  const units = new Map(parsed.map((file) => [file.path, unitOf(file)]));
  const farReaching = parsed.flatMap(({ facts }) =>
    facts.definitions.filter(({ exposure }) => exposure === "private" || exposure === "public"),
  );
  const isElsewhere = findElsewhere(
    farReaching.map(({ hash }) => hash),
    files,
    ({ path }) => units.get(path) ?? path,
  );
  const backDoors = files.flatMap(({ known }) => known.scan?.value?.backDoors ?? []);
  const unparsed = groupBy(
    files.filter(({ path }) => !units.has(path)),
    ({ path }) => folderOf(path),
  );
  const unread = files
    .filter(({ language, known }) => language && !known.scan?.value)
    .map(({ path }) => folderOf(path));
  const hidden = new Set([...veiled, ...unread]);

  return [...groupBy(parsed, unitOf)].flatMap(([unit, members]) => {
    const folder = folderOf(unit);
    const isPackage = members[0]?.language.unit === "folder";
    const neighbours = isPackage
      ? (unparsed.get(folder) ?? []).flatMap(({ known }) => known.scan?.value?.words ?? [])
      : [];
    return deadDefinitions(members, {
      mentions({ hash, exposure }) {
        if (exposure !== "local") return isElsewhere(hash, unit);
        return isPackage && [neighbours, backDoors].some((group) => group.some((words) => holds(words, hash)));
      },
      doubt({ exposure }) {
        const isHidden = exposure === "local" ? isPackage && hidden.has(folder) : hidden.size > 0;
        return isHidden ? "some files could not be read" : undefined;
      },
    });
  });
}
