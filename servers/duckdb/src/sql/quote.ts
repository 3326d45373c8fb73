export const literal = (text: string) => `'${text.replaceAll("'", "''")}'`;

export const identifier = (name: string) => `"${name.replaceAll('"', '""')}"`;

export const list = (texts: string[]) => `[${texts.map(literal).join(", ")}]`;

/** DuckDB takes every path for a wildcard, so `a[1].csv` would read `a1.csv`. */
export const exactPath = (path: string) => path.replace(/[[*?]/g, "[$&]");

export const pathList = (paths: string[]) => list(paths.map(exactPath));

/** A database, and the logs that DuckDB looks for beside it. */
export const databasePaths = (path: string) =>
  ["", ".wal", ".wal.checkpoint", ".wal.recovery"].map((end) => path + end);

/** A test of a whole cell, in any letter case. */
export const matches = (cell: string, pattern: string) => `regexp_full_match(${cell}, ${literal(pattern)}, 'i')`;
