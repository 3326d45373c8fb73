import { type Cell, clipMiddle, Table } from "@toolroll/core";
import type { Database } from "./database.ts";

/** Parentheses on lines of their own keep the query's lines as they were, for errors. */
export const subquery = (sql: string) => `(\n${sql}\n)`;

/** Every value is turned into text by DuckDB, so none passes through a JavaScript number or date. */
export async function tableOf(
  database: Database,
  sql: string,
  limits: { budget: number; maxRows: number },
): Promise<string> {
  const result = await database.connection.stream(
    `SELECT COLUMNS(*)::VARCHAR FROM ${subquery(sql)} LIMIT ${limits.maxRows + 1}`,
  );
  try {
    const table = new Table(result.columnNames(), limits);
    for await (const chunk of result) {
      for (let row = 0; row < chunk.rowCount; row++) {
        const cells: Cell[] = chunk.getRowValues(row).map((value) => (value === null ? null : String(value)));
        if (!table.add(cells)) return table.toString();
      }
    }
    return table.toString();
  } finally {
    result.closeSync();
  }
}

export async function planOf(database: Database, sql: string, budget: number): Promise<string> {
  const rows = await database.rows(sql);
  return clipMiddle(
    rows
      .map((row) => row.at(-1))
      .join("\n")
      .trimEnd(),
    budget,
  );
}

/** Runs a query once, into the table `result`, and returns its columns and its size. */
export async function materialize(database: Database, sql: string, table = "result") {
  await database.run(`CREATE TABLE ${table} AS FROM ${subquery(sql)}`);
  const columns = (await database.rows(`DESCRIBE ${table}`)).map(([name, type]) => ({
    name: name ?? "",
    type: type ?? "",
  }));
  return { columns, rows: Number((await database.rows(`SELECT count(*) FROM ${table}`))[0]?.[0]) };
}

export const isNumeric = (type: string) =>
  /^(U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|FLOAT|DOUBLE|BIGNUM|DECIMAL\(.*\))$/.test(type);

export const isTemporal = (type: string) => /^(DATE|TIMESTAMP[\w ]*)$/.test(type);
