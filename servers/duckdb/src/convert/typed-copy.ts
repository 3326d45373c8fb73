import { ToolError } from "@toolroll/core";
import type { Database } from "../engine/database.ts";
import type { Note } from "../note.ts";
import { literal, pathList } from "../sql/quote.ts";
import { MISSING } from "../typing/cells.ts";
import type { Column, Guess, Habits } from "../typing/column.ts";

const MAX_PASSES = 12;
const MISFITS_SHOWN = 300;

/** A column to copy, by its number in the text. One that is copied as it is has nothing to learn. */
export interface Slot {
  index: number;
  column?: Column;
}

const matches = (cell: string, pattern: string) => `regexp_full_match(${cell}, ${literal(pattern)}, 'i')`;

function valueSql(cell: string, guess?: Guess): string {
  if (!guess) return cell;
  const { pattern, check, cast } = guess.reading;
  return `CASE WHEN ${matches(cell, pattern)}${check ? ` AND ${check(cell)}` : ""} THEN ${cast(cell)} END`;
}

/** Holds for a cell that the guess fails on. */
function misfitTest({ index, column }: Slot, guess?: Guess): string | undefined {
  if (!guess) return column?.isOpen ? `c${index} IS NOT NULL` : undefined;
  return `(c${index} IS NOT NULL AND v${index} IS NULL)`;
}

type Guessed = Slot & { guess?: Guess };

function copySql(text: string, slots: Guessed[], to: string): string {
  const values = slots.map(({ index, guess }) => `, ${valueSql(`c${index}`, guess)} AS v${index}`);
  const tested = slots.flatMap((slot) => {
    const test = misfitTest(slot, slot.guess);
    return test ? { test, cell: `CASE WHEN ${test} THEN '${slot.index}:' || c${slot.index} END` } : [];
  });
  const misfits =
    tested.length === 0
      ? "NULL::VARCHAR[]"
      : `CASE WHEN ${tested.map(({ test }) => test).join(" OR ")} THEN list_filter([${tested.map(({ cell }) => cell)}], lambda cell: cell IS NOT NULL) END`;
  const proofs = slots.map(({ index, guess }) =>
    guess?.rival
      ? `CASE WHEN v${index} IS NOT NULL AND NOT ${matches(`c${index}`, guess.rival.pattern)} THEN true END AS proof${index}, `
      : "",
  );
  return `COPY (SELECT ${slots.map(({ index }) => `v${index}, `).join("")}${proofs.join("")}${misfits} AS misfits
    FROM (SELECT *${values.join("")} FROM ${text})) TO ${literal(to)} (FORMAT parquet, WRITE_BLOOM_FILTER false)`;
}

/** For each column, two cells of each shape that its guess failed on, and how many have that shape. */
async function misfitsIn(parquet: string, database: Database): Promise<Map<number, Map<string, number>>> {
  const rows = await database.rows(`
    SELECT slot, min(cell), max(cell), count(*)
    FROM (SELECT split_part(misfit, ':', 1) AS slot, misfit[length(slot) + 2:] AS cell
          FROM (SELECT unnest(misfits) AS misfit FROM ${parquet} WHERE misfits IS NOT NULL))
    GROUP BY slot, CASE WHEN ${matches("cell", MISSING)} THEN cell ELSE translate(cell[:60], '23456789', '11111111') END
    QUALIFY row_number() OVER (PARTITION BY slot ORDER BY count(*) DESC, min(cell)) <= ${MISFITS_SHOWN}
    ORDER BY count(*) DESC, min(cell)`);
  const found = new Map<number, Map<string, number>>();
  for (const [slot, least, most, count] of rows) {
    const cells = found.get(Number(slot)) ?? new Map<string, number>();
    found.set(Number(slot), cells.set(most ?? "", 0).set(least ?? "", Number(count)));
  }
  return found;
}

/**
 * Copies a table of text to Parquet, as columns `v0`, `v1` and so on. One pass both converts every cell and
 * checks it against its column's guess; it is repeated only if some guess was wrong.
 */
export async function typedCopy(
  text: string,
  slots: Slot[],
  habits: Habits,
  to: string,
  database: Database,
): Promise<{ notes: Note[]; empty: Set<number> }> {
  const parquet = `read_parquet(${pathList([to])}, hive_partitioning = false)`;
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const guessed = slots.map((slot) => ({ ...slot, guess: slot.column?.guess(habits) }));
    await database.run(copySql(text, guessed, to));
    const misfits = await misfitsIn(parquet, database);
    const wrong = guessed.filter(({ index, column, guess }) =>
      column?.learn([...(misfits.get(index)?.keys() ?? [])], guess, habits),
    );
    if (wrong.length > 0) continue;

    const notes: Note[] = [];
    for (const { index, column, guess } of guessed) {
      const proved =
        guess?.rival && (await database.rows(`SELECT 1 FROM ${parquet} WHERE proof${index} LIMIT 1`)).length > 0;
      notes.push(
        ...(column?.notes(proved ? { ...guess, rival: undefined } : guess, misfits.get(index) ?? new Map()) ?? []),
      );
    }
    return {
      notes,
      empty: new Set(
        slots.filter(({ index, column }) => column?.isOpen && !misfits.has(index)).map(({ index }) => index),
      ),
    };
  }
  throw new ToolError("The columns' types did not settle.", 'Name them, as in csv={"types":{"price":"number"}}.');
}
