const FIGURES =
  /^(.*) {2}\(cost=[\d.]+\.\.([\d.]+) rows=(\d+) width=\d+\)(?: \(actual time=[\d.]+\.\.([\d.]+) rows=([\d.]+) loops=(\d+)\))?/;
/** What only says that a step fitted in memory, or repeats what a line above has summed up. */
const IDLE =
  /^ *(Buffers: |Planning:$|Workers Planned: |Buckets: \d+ {2}Batches: 1 |Batches: 1 |(Worker \d+: {2})?(Sort Method: .* Memory: |Batches: 1 ))/;
/** The cast of a constant, whose type the column beside it gives away. */
const PLAIN_CAST =
  /('(?:[^']|'')*'|"[^"]*")(?:::(?:text|timestamp with(?:out)? time zone|date|numeric|bpchar)(?![\w[(]))?/g;

function withFigures(line: string): string {
  return line.replace(FIGURES, (_, step, cost, estimated, ms, rows, loops) => {
    if (ms === undefined) return `${step} (cost=${cost} est_rows=${estimated})`;
    return `${step} (est_rows=${estimated} rows=${Number(rows)} ms=${Number(ms)}${loops === "1" ? "" : ` loops=${loops}`})`;
  });
}

/** A plan, less the figures that nobody acts on. The first `Buffers` line is the whole statement's, and so stays. */
export function condensed(plan: string): string {
  const lines = plan.split("\n");
  const total = lines.findIndex((line) => line.startsWith("  Buffers: "));
  const isTotal = (at: number) => at === total && lines[at - 1] !== "Planning:";
  return lines
    .filter((line, at) => isTotal(at) || !IDLE.test(line))
    .map((line) =>
      withFigures(line)
        .replace(PLAIN_CAST, "$1")
        .replace(/^( *)-> {2}/, "$1-> "),
    )
    .join("\n");
}
