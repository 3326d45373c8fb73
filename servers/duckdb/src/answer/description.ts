import { type Context, formatBytes, formatCount, plural, roomIn, take } from "@toolroll/core";
import { maskerOf } from "@toolroll/core/secrets";
import type { Profile } from "../engine/profile.ts";
import type { QueryContext } from "../query/context.ts";
import type { Relation } from "../query/relation.ts";
import type { QueryRunner } from "../query/runner.ts";
import { dataFilesIn } from "../sources/archives.ts";
import type { Found } from "../sources/finder.ts";
import { dataFilesUnder, MAX_LISTED, seriesOf } from "../sources/folder.ts";
import { formatByName } from "../sources/formats.ts";
import { isRemote } from "../sources/locate.ts";
import { tableName } from "../sources/stored-tables.ts";
import { warningsOf } from "../typing/note.ts";
import { columnLines } from "./columns.ts";
import { warningLines } from "./warnings.ts";

type Call = Context<{ runner: QueryRunner }>;

/** A description is read to plan a query, so it stays well short of what a result may take. */
const MAX_COLUMNS_CHARS = 3500;
/** A folder with no more tables than this, nor more bytes, is asked about for the sake of its columns. */
const FEW = { tables: 3, bytes: 50e6 };

/** As many lines as fit, and then how to see the others. */
function fitted(lines: string[], budget: number, advice: string): string {
  const shown = take(lines, roomIn(budget)).taken;
  return [
    ...shown,
    ...(shown.length < lines.length ? [`[${plural(lines.length - shown.length, "more line")}: ${advice}]`] : []),
  ].join("\n");
}

function sizeOf({ rows, columns }: Profile, { conversion }: Relation): string {
  const estimate = conversion?.peek?.estimatedRows;
  const count = !conversion?.peek
    ? plural(rows, "row")
    : estimate
      ? `about ${formatCount(Number(estimate.toPrecision(2)))} rows`
      : `over ${plural(rows, "row")}`;
  return `${count}, ${plural(columns.length, "column")}`;
}

async function describeTable(
  title: string,
  relation: Relation,
  context: QueryContext,
  { runner, budget }: Call,
): Promise<string> {
  const { sql, paths, notes, conversion } = relation;
  const { value: profile } = await context.withAllotment((allotment, signal) =>
    runner.engine.call("profile", [allotment, { sql, paths, views: [] }], signal),
  );
  const masker = await maskerOf(runner.workspace);
  for (const column of profile.columns) column.examples = column.examples.map((cell) => cell && masker.mask(cell));
  const layout = notes.filter(({ column, warning }) => !column && !warning).map(({ text }) => text);
  const warnings = warningsOf(notes);
  if (conversion?.peek)
    warnings.unshift(
      "provisional: types and nulls are from a sample. Queries check every cell that they use; describe again for exact figures",
    );
  const lines = [
    `${title}: ${[sizeOf(profile, relation), ...layout].join("; ")}`,
    ...(conversion?.contents ? [conversion.contents] : []),
    ...columnLines(profile, relation, MAX_COLUMNS_CHARS),
  ];
  const ending = warningLines(warnings, Math.min(budget * 2, MAX_COLUMNS_CHARS * 2));
  return [fitted(lines, budget - ending.join("\n").length, "page through DESCRIBE with query_file"), ...ending].join(
    "\n",
  );
}

async function describeDatabase(found: Found, context: QueryContext, budget: number): Promise<string> {
  const all = await context.tablesIn(found, { count: true });
  const [views, tables] = [all.filter(({ isView }) => isView), all.filter(({ isView }) => !isView)];
  const lines = [
    `${found.name}: ${plural(tables.length, "table")}${tables[0] ? `; name one as '${found.name}#${tableName(tables[0])}'` : ""}`,
    ...tables.map((table) => `${tableName(table)}: ${plural(table.rows, "row")} (${table.columns})`),
    ...(views.length > 0 ? [`[views are not read: ${views.map(tableName).join(", ")}]`] : []),
  ];
  return fitted(lines, budget, "raise --max-output");
}

async function describeFolder(path: string, context: QueryContext, call: Call): Promise<string> {
  const { runner, caller, signal, budget } = call;
  const { files, isCut } = await dataFilesUnder(runner.workspace, path, signal);
  const series = seriesOf(files);
  const isFew = !isCut && series.length <= FEW.tables && files.reduce((sum, { bytes }) => sum + bytes, 0) <= FEW.bytes;
  const handles = [...runner.saved.of(caller).values()].map(({ table }) => table.handle);
  const lines = handles.length > 0 ? [`Saved results: ${handles.join(", ")}`] : [];
  for (const { name, members } of series) {
    const listed = members.map(({ shown, bytes }) => `${shown}\t${formatBytes(bytes)}`);
    const share = { ...call, budget: Math.floor(budget / series.length) };
    // One that cannot be read says why when it is asked for by name.
    const described = isFew && (await describe(name, context, share).catch(() => signal.throwIfAborted()));
    lines.push(...(described ? described.split("\n") : listed));
  }
  if (files.length === 0) lines.push(`${path} holds no data file.`);
  if (isCut) lines.push(`[first ${MAX_LISTED} files; describe a subfolder for more]`);
  return fitted(lines, budget, "describe a subfolder");
}

/** What `describe_file` says of a folder, a database, a file, a wildcard or a saved result. */
export async function describe(path: string, context: QueryContext, call: Call): Promise<string> {
  const saved = await context.savedRelation(path);
  if (saved) return describeTable(`${path} (saved result)`, saved, context, call);
  const place = isRemote(path) ? undefined : await call.runner.workspace.stat(path).catch(() => undefined);
  if (place?.kind === "folder") return describeFolder(path, context, call);

  const [archive] = place && formatByName(path) === "zip" ? await context.finder.locate(path) : [];
  const members = archive ? await dataFilesIn(archive) : [];
  if (members.length > 1) {
    const lines = members.map(({ name, bytes }) => `${name}\t${formatBytes(bytes)}`);
    const title = `${path}: ${plural(members.length, "data file")}; name one as '${path}#${members[0]?.name}', or use a wildcard`;
    return fitted([title, ...lines], Math.min(call.budget, MAX_COLUMNS_CHARS), "use a wildcard");
  }

  const found = await context.finder.find([path]);
  const isDatabase = found.format === "duckdb" || found.format === "sqlite";
  if (isDatabase && found.member === undefined) return describeDatabase(found, context, call.budget);
  const relation = await context.read(found, {}, "peek");
  const { files } = found;
  const size = formatBytes(files.reduce((sum, { bytes }) => sum + bytes, 0));
  return describeTable(
    `${archive ? found.name : path} (${files.length > 1 ? `${plural(files.length, "file")}, ` : ""}${size})`,
    relation,
    context,
    call,
  );
}
