import { type Call, didYouMean, messageOf, plural, ToolError } from "@toolroll/core";
import {
  type Cache,
  findSavedTable,
  isHandle,
  Lease,
  type SavedTable,
  type SavedTables,
  sizeOf,
} from "@toolroll/core/scratch";
import type { Workspace } from "@toolroll/core/workspace";
import { errorText } from "../answer/errors.ts";
import { realColumns, UNKNOWN_COLUMN } from "../answer/real-columns.ts";
import type { Query } from "../engine/confine.ts";
import type { Allotment } from "../engine/database.ts";
import { ownCopyOf } from "../saved/own-copy.ts";
import type { Archives } from "../sources/archives.ts";
import type { Downloads } from "../sources/downloads.ts";
import { Finder, type Found } from "../sources/finder.ts";
import { isRemote } from "../sources/locate.ts";
import { type Conversion, IRREGULAR } from "../sources/source.ts";
import { chooseTable } from "../sources/stored-tables.ts";
import { exactPath, identifier, literal } from "../sql/quote.ts";
import type { Reference } from "../sql/references.ts";
import { type Edit, edited } from "../sql/tokens.ts";
import type { Usage } from "../sql/usage.ts";
import type { Conversions } from "../store/conversions.ts";
import type { CsvArgument, CsvOptions } from "../typing/csv-options.ts";
import { warningsOf } from "../typing/note.ts";
import type { CheckedSql } from "./check-sql.ts";
import type { Engines } from "./engines.ts";
import { Overrides } from "./overrides.ts";
import { readerArgument } from "./reader-call.ts";
import { convertedRelation, parquetRelation, type Relation, storedRelation } from "./relation.ts";

const MAX_QUERY_LENGTH = 1e6;
const EXAMPLE_ROWS = 3;

const isMisspelt = (message: string) => message.startsWith("Catalog Error") || UNKNOWN_COLUMN.test(message);

/** What all calls share. */
interface Shared {
  workspace: Workspace;
  engine: Engines;
  cache: Cache;
  conversions: Conversions;
  downloads: Downloads;
  archives: Archives;
  saved: SavedTables;
  /** How to read each table that another kind of server has saved, by its file. */
  foreignTables: Map<string, Relation>;
  allot(folder: string): Allotment;
}

/** One call's work: from the names in its SQL to a query that can run. */
export class QueryContext {
  /** What the answer must say about how its files were read. */
  readonly warnings = new Set<string>();
  readonly finder: Finder;
  private readonly lease: Lease;
  private readonly later: (() => void)[] = [];
  /** A way to look at each table that the query names. */
  private readonly peeks = new Map<string, () => Promise<Relation>>();
  private exactTypes = false;
  /** The tables that are read as they lie, under the types of their samples. */
  private live: Conversion[] = [];

  constructor(
    private readonly runner: Shared,
    private readonly call: Call,
  ) {
    this.lease = new Lease(runner.cache);
    this.finder = new Finder(runner, call, this.lease);
  }

  /** `isShown` says that the result goes nowhere but into the answer. */
  async prepare(
    sql: string,
    { csv, isShown = false }: { csv?: CsvArgument; isShown?: boolean } = {},
  ): Promise<Query & Pick<CheckedSql, "explain" | "skipped">> {
    if (sql.length > MAX_QUERY_LENGTH)
      throw new ToolError(`A query is at most ${plural(MAX_QUERY_LENGTH, "character")}.`);
    const overrides = new Overrides(csv);
    const checked = await this.runner.engine.call("checkSql", [sql], this.call.signal);
    if (checked.explain && !isShown) throw new ToolError("A plan can only be shown: leave out EXPLAIN.");
    const usage = { ...checked, scansAll: checked.scansAll && !checked.explain && !this.exactTypes };
    const views = new Map<string, Relation & { label: string; name: string }>();
    const edits: Edit[] = [];
    const paths: string[] = [];
    for (const reference of checked.references) {
      const { start, end, alias } = reference;
      if (reference.reader) {
        const files = (await Promise.all(reference.paths.map((path) => this.finder.locate(path)))).flat();
        for (const file of files)
          paths.push(...(reference.format === "duckdb" ? await this.finder.withLogs(file) : [file.path]));
        edits.push({ start, end, text: readerArgument(reference, files, this.warnings) });
        continue;
      }
      const key = JSON.stringify([reference.paths, reference.member, reference.format, reference.csv]);
      let view = views.get(key);
      if (!view) {
        const label = [reference.paths.join(", "), reference.member ?? []].flat().join("#");
        // The names of views ignore letter case, and those of files may not.
        const isTaken = [...views.values()].some(({ name }) => name.toLowerCase() === label.toLowerCase());
        const options = { ...overrides.of(label), ...reference.csv };
        const shown = isRemote(label) ? label.replace(/\?[^#]*/, "") : label;
        this.peeks.set(shown, () => this.relationOf(reference, options, "peek"));
        view = {
          ...(await this.relationOf(reference, options, usage)),
          label,
          name: isTaken ? `${label} ${views.size}` : label,
        };
        views.set(key, view);
        if (view.conversion?.live) this.live.push(view.conversion);
        this.warnOf(shown, view, usage);
      }
      paths.push(...view.paths);
      const table = reference.byName ? literal(identifier(view.name)) : identifier(view.name);
      const before = /\s/.test(checked.sql[start - 1] ?? "") ? "" : " ";
      const after = /\w/.test(checked.sql[end] ?? "") ? " " : "";
      edits.push({ start, end, text: `${before}${table}${alias ? ` AS ${identifier(alias)}` : ""}${after}` });
    }
    overrides.check([...views.values()]);
    return {
      sql: edited(checked.sql, edits),
      views: [...views.values()].map(({ name, sql }) => ({ name, sql })),
      paths,
      versions: this.finder.files.map(({ version }) => version).join(),
      explain: checked.explain,
      ordered: checked.ordered,
      skipped: checked.skipped,
    };
  }

  /** Runs `work`. If it fails on types that were taken from a sample, it runs again on those of the whole file. */
  async attempt<Result>(work: (context: QueryContext) => Promise<Result>): Promise<Result> {
    try {
      return await work(this);
    } catch (error) {
      if (this.live.length === 0 || this.call.signal.aborted || isMisspelt(messageOf(error))) throw error;
      this.exactTypes = true;
      this.live = [];
      this.warnings.clear();
      return work(this);
    }
  }

  /** Gives `work` a folder in the cache that lasts as long as the call. */
  async withAllotment<Value>(work: (allotment: Allotment, signal: AbortSignal) => Promise<Value>) {
    const done = await this.lease.add(this.call.signal, (folder, signal) => work(this.runner.allot(folder), signal));
    await this.confirm();
    return done;
  }

  /** Must follow the running of a prepared query. Its failure is for `attempt` to catch. */
  async confirm(): Promise<void> {
    for (const { isSound } of this.live) if (!(await isSound)) throw new Error(IRREGULAR);
  }

  /** The table that a handle stands for, or a name that this caller saved here. */
  async savedRelation(name: string): Promise<Relation | undefined> {
    const own = this.runner.saved.of(this.call.caller);
    const saved = own.get(name.toLowerCase()) ?? [...own.values()].find(({ table }) => table.handle === name);
    if (saved && this.lease.hold(saved.entry)) return this.relationOfSaved(saved.table);
    return isHandle(name) ? this.relationOfSaved(await findSavedTable(this.call.caller, name)) : undefined;
  }

  async tablesIn({ name, format, files: [file, other] }: Found, { count = false } = {}) {
    if (!file || other) throw new ToolError(`${name} matches several databases.`, "Name one at a time.");
    if (format === "duckdb") await this.finder.withLogs(file);
    const { value } = await this.withAllotment((allotment, signal) =>
      format === "sqlite"
        ? this.runner.engine.call("sqliteTables", [allotment, file], signal)
        : this.runner.engine.call("tables", [allotment, file.path, count], signal),
    );
    return value;
  }

  async read(found: Found, csv: CsvOptions, usage: Usage | "peek"): Promise<Relation> {
    const { name, format, files, member } = found;
    const names = usage === "peek" ? [] : usage.names;
    if (format === "duckdb")
      return storedRelation(files[0]?.path ?? "", chooseTable(await this.tablesIn(found), found));
    if (format === "parquet") {
      if (member !== undefined) throw new ToolError(`${name} has no sheets or tables.`);
      return parquetRelation(files, names);
    }
    const source = { format, files, member, csv };
    return convertedRelation(
      await this.runner.conversions.get(name, source, usage, this.call, this.lease, this.later),
      names,
    );
  }

  /** An error in the user's terms, with what may have caused it. */
  async explain(message: string): Promise<string> {
    const columns = UNKNOWN_COLUMN.test(message) ? await this.columnLines().catch(() => []) : [];
    let text = message;
    for (const { path, shown } of this.finder.files.toSorted((a, b) => b.path.length - a.path.length))
      text = text.replaceAll(exactPath(path), shown).replaceAll(path, shown);
    return errorText(text, columns, [...this.warnings]);
  }

  end(): void {
    this.lease.end();
    for (const start of this.later) start();
  }

  private async columnLines(): Promise<string[]> {
    this.live = [];
    const lines: string[] = [];
    for (const [name, peek] of this.peeks) {
      const { sql, paths } = await peek();
      const query = { sql: `FROM (${sql}) LIMIT ${EXAMPLE_ROWS}`, paths, views: [] };
      const { value } = await this.withAllotment((allotment, signal) =>
        this.runner.engine.call("profile", [allotment, query], signal),
      );
      lines.push(realColumns(name, value));
    }
    return lines;
  }

  private async relationOfSaved(table: SavedTable): Promise<Relation> {
    const { engine, foreignTables } = this.runner;
    const own = ownCopyOf(table.file);
    if (await sizeOf(own).catch(() => 0)) return storedRelation(own, { schema: "main", name: "result" });
    const known = foreignTables.get(table.file);
    if (known) return known;
    const { value } = await this.withAllotment((allotment, signal) =>
      engine.call("savedSelect", [allotment, table], signal),
    );
    const relation = { ...value, paths: [table.file] };
    foreignTables.set(table.file, relation);
    return relation;
  }

  private async relationOf(
    { paths, format, member }: Reference,
    csv: CsvOptions,
    usage: Usage | "peek",
  ): Promise<Relation> {
    const [name = ""] = paths;
    const isBare = !format && /^\w+$/.test(name);
    const saved = !format && (await this.savedRelation(name));
    if (saved) return saved;
    const found = await this.finder.find(paths, format, member).catch((error) => {
      if (!isBare || this.call.signal.aborted) throw error;
      const names = [...this.runner.saved.of(this.call.caller).keys()];
      const hint =
        didYouMean(name, names) ??
        (names.length > 0
          ? `The saved results are ${names.join(", ")}.`
          : "Name a file with its extension, as in FROM 'data.csv'.");
      throw new ToolError(`No result is saved as ${name}. ${hint}`, messageOf(error));
    });
    return this.read(found, csv, usage);
  }

  private warnOf(name: string, { notes }: Relation, { names, everyColumn }: Usage): void {
    const relevant = notes.filter(({ column }) => !column || everyColumn || names.includes(column.toLowerCase()));
    for (const text of warningsOf(relevant)) this.warnings.add(`${name}: ${text}`);
  }
}
