import { readFileSync, writeFileSync } from "node:fs";

export const figure = (value) => Number(value.toPrecision(3)).toLocaleString("en-US", { maximumFractionDigits: 4 });

const labelOf = (row) => row.split(" | ")[0];

/** A label without the figures in it, which may change from run to run. */
const measureOf = (row) => labelOf(row).replace(/\d[\d,.]*/g, "");

/** The rows of a page, each replaced by its next new one. A row that was not measured stays, with a warning. */
function updated(shown, measured) {
  const left = [...measured];
  const labels = new Set(shown.map(labelOf));
  return shown.map((row) => {
    const fresh =
      left.find((other) => labelOf(other) === labelOf(row)) ??
      left.find((other) => measureOf(other) === measureOf(row) && !labels.has(labelOf(other)));
    if (fresh) left.splice(0, left.indexOf(fresh) + 1);
    else console.error(`Not measured, so left as it was: ${row}`);
    return fresh ?? row;
  });
}

/** A suite's table, printed as it grows. */
export class Report {
  #rows = [];

  constructor(suite, columns = ["Measure", "Toolroll", "Peer", "Advantage", "Target"]) {
    this.suite = suite;
    console.log(`\n## ${suite}\n`);
    this.row(...columns);
    this.row(...columns.map(() => "---"));
  }

  /** Ours against a peer. Less is better unless `higherIsBetter`; `target` is the least advantage wanted. Returns the advantage. */
  compare(measure, { ours, peer, peerName, unit = "ms", target, higherIsBetter = false }) {
    const advantage = higherIsBetter ? ours / peer : peer / ours;
    const theirs = `${figure(peer)} ${unit}${peerName ? ` (${peerName})` : ""}`;
    const verdict = target === undefined ? "" : `${figure(target)}x: ${advantage >= target ? "met" : "**missed**"}`;
    this.row(measure, `${figure(ours)} ${unit}`, theirs, `${figure(advantage)}x`, verdict);
    return advantage;
  }

  /** A figure of ours alone, perhaps with a bound. */
  value(measure, value, { unit = "", atMost, atLeast } = {}) {
    const met = value <= (atMost ?? value) && value >= (atLeast ?? value);
    const bound = atMost !== undefined ? `≤ ${figure(atMost)}` : atLeast !== undefined && `≥ ${figure(atLeast)}`;
    this.row(
      measure,
      `${figure(value)} ${unit}`.trim(),
      "",
      "",
      bound ? `${bound}: ${met ? "met" : "**missed**"}` : "",
    );
  }

  /** Updates the rows of this suite's table in a Markdown page. An empty table gets every row, as any does if `whole`. */
  write(page, { whole = false } = {}) {
    const [open, close] = [`<!-- ${this.suite} -->`, `<!-- /${this.suite} -->`];
    const text = readFileSync(page, "utf8");
    if (!text.includes(open)) throw new Error(`${page} has no ${open} mark.`);
    const [from, to] = [text.indexOf(open) + open.length, text.indexOf(close)];
    const shown = text.slice(from, to).split("\n").filter(Boolean);
    const rows = whole || shown.length === 0 ? this.#rows : updated(shown, this.#rows);
    writeFileSync(page, [text.slice(0, from), ...rows, text.slice(to)].join("\n"));
  }

  row(...cells) {
    this.#rows.push(`| ${cells.join(" | ")} |`);
    console.log(this.#rows.at(-1));
  }
}
