import type { CreateFunctionStmt, Node } from "libpg-query";
import { literalOf, nodesOf, type SqlParser, wordsOf } from "../sql/parser.ts";
import type { Catalog, Link, Routine, Run } from "./catalog.ts";
import { ANY_TYPE, HARMLESS, MISLABELLED } from "./functions.ts";
import { readPlpgsql } from "./plpgsql.ts";
import { type Reference, referencesOf } from "./references.ts";
import { Refusal, trustHint } from "./refusal.ts";
import { fullName, runnerOf, schemasOf, statementsRunBy } from "./routines.ts";
import { checkSecretNames, checkSecrets, mayQuotePasswords } from "./secrets.ts";
import { checkIsRead, checkNoNestedWrite } from "./statements.ts";

/** Where some SQL was found. */
interface Place {
  /** The views and functions that lead to it. */
  trail: string[];
  /** The innermost function, which the operator could choose to trust. */
  routine?: Routine;
  /** What the functions on the way add to the search path. */
  schemas?: string[];
}

/** In place of a schema, all of them. */
const EVERY = "*";

/** IN, BETWEEN, CASE, joins, sorts and groups use these without naming them. */
const IMPLIED = ["=", "<>", "<", "<=", ">", ">="];

/** SQL within a string within SQL is parsed again at each level. */
const MAX_NESTING = 20;

const refusal = (routine: Routine, why: string, { trail }: Place) =>
  new Refusal(`${fullName(routine)}() ${why}`, trustHint(fullName(routine)), trail);

const LABELS: Partial<Record<Link["via"], string>> = {
  policy: "a policy on",
  cast: "a cast to",
  domain: "a check of domain",
  "operator class": "an operator class of",
};

/** Follows one statement through all the code that it could run, and throws a `Refusal` if any does more than read. */
export class Inspection {
  /** It reads a view or a table with a policy, either of which may filter rows. */
  hiddenFilters = false;
  mayQuotePasswords = false;
  private readonly seen = new Set<string>();
  /** Every name and schema met on the way. */
  private readonly names = new Set<string>();
  private readonly schemas = new Set<string>();
  private pending: { key: string; place: Place }[] = [];

  constructor(
    private readonly parser: SqlParser,
    private readonly catalog: Catalog,
    private readonly trusted: string[],
    private readonly lookUp: Run,
  ) {}

  async run(nodes: Node[], params: unknown[]): Promise<void> {
    this.tree(nodes, { trail: [] }, params);
    const operators = IMPLIED.flatMap((name) => this.catalog.linksFrom("operator", name));
    for (const link of [...operators, ...this.catalog.linksFrom("implicit")]) this.link(link, { trail: [] });
    await this.followPending();
    if (!(await this.hasHarmlessDomains())) await this.followDomains();
  }

  /** Nearly always so, and then no query needs to find out which domains it can reach. */
  private async hasHarmlessDomains(): Promise<boolean> {
    const { catalog } = this;
    if (catalog.hasHarmlessDomains !== undefined) return catalog.hasHarmlessDomains;
    const all = new Inspection(this.parser, catalog, this.trusted, this.lookUp);
    for (const link of catalog.linksFrom("domain")) all.link(link, { trail: [], schemas: [EVERY] });
    try {
      await all.followPending();
      catalog.hasHarmlessDomains = !all.mayQuotePasswords;
    } catch (error) {
      if (error instanceof Refusal) catalog.hasHarmlessDomains = false;
    }
    return catalog.hasHarmlessDomains ?? false;
  }

  /** A check runs whenever a value is made: as a field, an element, a bound or an argument, with the domain unnamed. */
  private async followDomains(): Promise<void> {
    for (let known = -1; known < this.names.size + this.schemas.size; ) {
      known = this.names.size + this.schemas.size;
      const names = [...this.names];
      const domains = names.some((name) => ANY_TYPE.test(name))
        ? this.catalog.linksFrom("domain")
        : await this.catalog.domainsWithin(names, this.lookUp);
      for (const link of domains) this.link(link, { trail: [], schemas: [...this.schemas].sort() });
      await this.followPending();
    }
  }

  private async followPending(): Promise<void> {
    while (this.pending.length > 0) {
      const level = this.pending;
      this.pending = [];
      const sources = await this.catalog.sourcesOf(
        level.map(({ key }) => key),
        this.lookUp,
      );
      for (const [index, { place }] of level.entries())
        this.at(place, () => this.definition(sources[index] ?? "", place));
    }
  }

  /** Adds to a refusal where it arose. */
  private at({ trail, routine }: Place, check: () => void): void {
    try {
      check();
    } catch (error) {
      if (!(error instanceof Error) || (error instanceof Refusal && error.trail.length > 0)) throw error;
      const hint = routine ? trustHint(fullName(routine)) : error instanceof Refusal ? error.hint : undefined;
      throw new Refusal(
        error instanceof Refusal ? error.reason : `some code cannot be parsed: ${error.message}`,
        hint,
        trail,
      );
    }
  }

  private tree(nodes: Node[], place: Place, params: unknown[] = []): void {
    checkSecrets(nodes, params);
    for (const reference of referencesOf(nodes)) this.follow(reference, place);
  }

  private sql(source: string, place: Place): void {
    for (const statement of this.parser.statements(source)) {
      if (!("CallStmt" in statement.tree)) checkIsRead(statement);
      this.tree(statement.nodes, place);
    }
  }

  private definition(source: string, place: Place): void {
    for (const { tree, nodes } of this.parser.statements(source)) {
      checkNoNestedWrite(nodes);
      this.tree(nodes, place);
      if ("CreateFunctionStmt" in tree) this.body(tree.CreateFunctionStmt, place);
    }
  }

  private body({ options = [] }: CreateFunctionStmt, place: Place): void {
    const as = options.find((node) => "DefElem" in node && node.DefElem.defname === "as");
    const [body] = as ? wordsOf(nodesOf(as).filter((node) => "String" in node)) : [];
    if (!body) return;
    if (place.routine?.language === "sql") this.sql(body, place);
    else this.plpgsql(body, place);
  }

  private plpgsql(body: string, place: Place): void {
    const { references, commands, calls } = readPlpgsql(this.parser.tokens(body), (name) => !!runnerOf(name));
    checkSecretNames(references);
    for (const reference of references) this.follow(reference, place);
    for (const call of calls) this.sql(`select ${call}`, place);
    for (const command of commands) {
      const constant = this.parser.statement(`select ${command}`).nodes.find((node) => "A_Const" in node);
      this.sql(literalOf(constant) ?? "", place);
    }
  }

  private follow({ kind, schema, name, args, onRow }: Reference, place: Place): void {
    const { catalog } = this;
    const inScope = (found: { schema: string | null }) =>
      schema && schema !== "pg_temp"
        ? found.schema === schema
        : place.schemas?.some((each) => each === found.schema || each === EVERY) ||
          catalog.searches(found.schema ?? "");
    this.names.add(name);
    this.mayQuotePasswords ||= mayQuotePasswords({ kind, name, args });
    if (kind !== "function") {
      // `_name` is the type of an array of `name`.
      const names = kind === "type" && name.startsWith("_") ? [name, name.slice(1)] : [name];
      for (const link of names.flatMap((each) => catalog.linksFrom(kind, each)).filter(inScope)) this.link(link, place);
      return;
    }
    for (const routine of catalog.routinesNamed(name).filter(inScope)) {
      const fits = !args || (args.length >= routine.fewest && args.length <= routine.most);
      if (fits && (!onRow || routine.takesRow)) this.call(routine, args, place);
    }
  }

  private link({ via, name, target }: Link, place: Place): void {
    const trail = [...place.trail, `${LABELS[via] ?? via} ${name}`];
    const routine = this.catalog.routine(target);
    if (via === "view" || via === "policy" || via === "domain") {
      this.hiddenFilters ||= via !== "domain";
      this.enqueue(`${via} ${target}`, { trail, schemas: place.schemas });
    } else if (routine && via !== "foreign table") {
      this.call(routine, undefined, { ...place, trail });
    } else if (routine && !this.trusts(routine)) {
      const reason = `${name} reads a foreign table, which could open a file or run anything on another server`;
      throw new Refusal(reason, trustHint(routine.name), place.trail);
    }
  }

  private trusts({ schema, name }: Routine): boolean {
    return this.trusted.includes(name) || this.trusted.includes(`${schema}.${name}`);
  }

  private call(routine: Routine, args: Node[] | undefined, place: Place): void {
    if (this.trusts(routine)) return;
    const { oid, name, symbol, language, aliasOf, volatile } = routine;
    const schemas = [...new Set([...(place.schemas ?? []), ...schemasOf(routine)])].sort();
    this.names.add(name);
    for (const schema of schemas) this.schemas.add(schema);
    const inner = { trail: [...place.trail, `function ${fullName(routine)}`], routine, schemas };
    // With three arguments, ts_rewrite is immutable and runs nothing.
    const runner = name === "ts_rewrite" && !volatile ? undefined : (runnerOf(name) ?? runnerOf(symbol));
    if (language === "sql" || language === "plpgsql") {
      this.enqueue(`function ${oid}`, inner);
    } else if (routine.aggregate || aliasOf) {
      const parts = aliasOf ? [aliasOf] : this.catalog.linksFrom("function", oid).map(({ target }) => target);
      for (const part of parts.flatMap((id) => this.catalog.routine(id) ?? [])) this.call(part, undefined, inner);
    } else if (language !== "c" && language !== "internal") {
      throw refusal(routine, `is written in ${language}, which cannot be checked`, place);
    } else if (runner) {
      if (place.trail.length > MAX_NESTING) throw refusal(routine, "is nested too deeply to be checked", place);
      const statements = statementsRunBy(runner, args);
      if (!statements) throw refusal(routine, "runs SQL that is not a constant string, which cannot be checked", place);
      const within = { ...place, trail: inner.trail };
      for (const source of statements) this.at(within, () => this.sql(source, within));
    } else if (MISLABELLED.test(symbol) || (volatile && !HARMLESS.test(name))) {
      throw refusal(routine, "could change something, or read the server's files or secrets", place);
    }
  }

  private enqueue(key: string, place: Place): void {
    const visit = `${key} ${place.schemas ?? ""}`;
    if (this.seen.has(visit)) return;
    this.seen.add(visit);
    this.pending.push({ key, place });
  }
}
