import { formatBytes, formatCount, isToolError, plural, roomIn, ToolError } from "@toolroll/core";
import { isBinary } from "@toolroll/core/file-type";
import { type Masker, maskerOf } from "@toolroll/core/secrets";
import { type OpenFile, type Place, stampOf, type Workspace } from "@toolroll/core/workspace";
import { decoded } from "../editing/decoded.ts";
import { applied, MAX_EDITED, type Replacement, type Span } from "../editing/spans.ts";
import { unitsOf } from "../editing/units.ts";
import { SAMPLE_BYTES } from "../format.ts";
import { isMereRenaming, MAX_CHECKED, syntaxBreak } from "../syntax/check.ts";
import { candidates, type Scope } from "./candidates.ts";
import { Exceptions } from "./exceptions.ts";
import { Pattern, type PatternQuery } from "./pattern.ts";
import { Preview } from "./preview.ts";

export interface Query extends PatternQuery, Scope {
  except?: string[];
  dry_run?: boolean;
}

/** The changes to one version of a file. Their positions count bytes, and their texts have a character a byte. */
export interface FilePlan {
  real: string;
  stamp: string;
  replacements: Replacement[];
}

export interface ReplacePlan {
  files: FilePlan[];
  /** The result, whose first line is still to get the change's mark. */
  report: string[];
}

interface Content {
  bytes: Buffer;
  stats: OpenFile["stats"];
}

const MAX_MATCHES = 1e6;
/** Parsing takes far longer than replacing. */
const MAX_PARSED = 10e6;
const MAX_NAMED = 5;
const DOCUMENT = /\.(pdf|docx?|xlsx?|pptx?|od[tsp]|epub)$/i;
const NOTEBOOK = /\.ipynb$/i;
const MASK = /\[secret: [^\]\n]+\]/g;

const isWide = (bytes: Buffer) => bytes.length > 1 && [bytes[0], bytes[1]].some((byte) => byte === 0 || byte === 0xff);

/** Source and logs may hold a NUL or two. */
const isData = (bytes: Buffer) => bytes.includes(0) && isBinary(bytes);
const startsAsData = (bytes: Buffer) => isData(bytes.subarray(0, SAMPLE_BYTES));

function tooMuch(): ToolError {
  const limits = `${formatCount(MAX_MATCHES)} matches and ${formatBytes(MAX_EDITED)} of new text`;
  return new ToolError(`One call takes at most ${limits}.`, "Narrow it with path or glob.");
}

function noteOn(what: string, names: string[]): string[] {
  const more = names.length > MAX_NAMED ? ` and ${formatCount(names.length - MAX_NAMED)} more` : "";
  return names.length > 0 ? [`[${what}: ${names.slice(0, MAX_NAMED).join(", ")}${more}]`] : [];
}

/** Works out a replace, one file at a time, and keeps only what is to change. */
class Planner {
  private readonly files: FilePlan[] = [];
  private readonly preview: Preview;
  private readonly totals = { matches: 0, files: 0, added: 0, parsed: 0, unchanged: 0 };
  private readonly left = {
    unread: [] as string[],
    documents: [] as string[],
    unparsed: [] as string[],
    odd: [] as string[],
  };
  private readonly breaks: string[] = [];
  private readonly linked = new Set<string>();
  private buffer = Buffer.allocUnsafe(2 ** 20);

  constructor(
    private readonly workspace: Workspace,
    private readonly query: Query,
    private readonly pattern: Pattern,
    private readonly exceptions: Exceptions,
    private readonly masker: Masker,
  ) {
    this.preview = new Preview(query.dry_run ?? false);
  }

  async plan(budget: number): Promise<ReplacePlan> {
    const sift = (bytes: Buffer) => isWide(bytes) || (this.pattern.mayMatch(bytes) && !startsAsData(bytes));
    for await (const place of candidates(this.workspace, this.query, this.exceptions.whole)) {
      // A notebook's JSON spells quotes and line ends otherwise than its cells do.
      const mayMatch = NOTEBOOK.test(place.real) ? () => true : sift;
      if (place.isUnreadable) this.left.unread.push(place.shown);
      else if (DOCUMENT.test(place.real)) this.left.documents.push(place.shown);
      else if (this.workspace.isWorthOpening(place, mayMatch)) {
        const file = await this.read(place).catch(() => undefined);
        if (!file) this.left.unread.push(place.shown);
        else if (mayMatch(file.bytes)) await this.planFile(place, file);
      }
    }
    this.exceptions.refuseUnused();
    return { files: this.files, report: this.report(budget) };
  }

  private async read(place: Place): Promise<Content | undefined> {
    const file = await this.workspace.openFound(place);
    try {
      const { stats } = file;
      if (stats.size > MAX_EDITED) return undefined;
      if (stats.size > this.buffer.length) this.buffer = Buffer.allocUnsafe(stats.size);
      return { stats, bytes: await file.read(0, stats.size, this.buffer) };
    } finally {
      await file.close();
    }
  }

  private async planFile({ real, shown }: Place, { bytes, stats }: Content) {
    // An installer may be a script with a program after it.
    const hasPayload = !isWide(bytes) && isData(bytes);
    const units = hasPayload ? undefined : await unitsOf(bytes, shown).then(decoded, () => undefined);
    if (!units && !isWide(bytes)) {
      const [match] = this.pattern.matchesIn(this.masker.mask(bytes.toString("latin1"), real));
      if (match) this.left.odd.push(shown);
    }
    // Two hard links are one file.
    const inode = `${stats.dev}:${stats.ino}`;
    if (!units || this.linked.has(inode)) return;
    if (stats.nlink > 1) this.linked.add(inode);
    try {
      const { text } = units;
      const view = this.masker.view(text, real);
      const found = this.replacementsIn(view.text, real, view.text !== text, units.markersIn?.(view.text));
      if (found.length === 0) return;
      const replacements = view.unmask(found);
      const inBytes = units
        .splices(replacements)
        .map(({ start, end, bytes }) => ({ start, end, text: Buffer.from(bytes).toString("latin1") }));
      this.totals.files++;
      this.preview.add(shown, view.text, found);
      await this.checkSyntax(shown, text, replacements);
      if (!this.query.dry_run) this.files.push({ real, stamp: stampOf(stats), replacements: inBytes });
    } catch (error) {
      throw isToolError(error)
        ? new ToolError(`Nothing was replaced. In ${shown}: ${error.message}`, error.hint)
        : error;
    }
  }

  private replacementsIn(text: string, real: string, hasMasks: boolean, markers: Span[] = []): Replacement[] {
    const { totals } = this;
    const masks = hasMasks ? [...text.matchAll(MASK)] : [];
    const spares = this.exceptions.in(real, text);
    const lastNewline = text.lastIndexOf("\n");
    let newline = text.indexOf("\n");
    const replacements: Replacement[] = [];
    for (const match of this.pattern.matchesIn(text)) {
      const [start, end] = [match.index, match.index + match[0].length];
      // The words of a mask are not in the file.
      if (masks.some(({ index, 0: mask }) => index < start && end < index + mask.length)) continue;
      // Nor is the line that opens a notebook's cell, with the line ends around it.
      if (markers.some((marker) => marker.start - 1 <= end && start <= marker.end)) continue;
      if (spares?.(start, end)) continue;
      while (newline < start && newline < lastNewline) newline = text.indexOf("\n", newline + 1);
      const added = this.pattern.replacementFor(match, text[newline - 1] === "\r" ? "\r\n" : "\n", MAX_EDITED);
      if (added === undefined) throw tooMuch();
      if (added === match[0]) {
        totals.unchanged++;
        continue;
      }
      replacements.push({ start, end, text: added });
      totals.added += Buffer.byteLength(added);
      if (++totals.matches > MAX_MATCHES || totals.added > MAX_EDITED) throw tooMuch();
    }
    return replacements;
  }

  private async checkSyntax(shown: string, text: string, replacements: Replacement[]): Promise<void> {
    if (isMereRenaming(shown, text, replacements)) return;
    if (text.length > MAX_CHECKED) return void this.left.unparsed.push(shown);
    this.totals.parsed += text.length;
    if (this.totals.parsed > MAX_PARSED) return void this.left.unparsed.push(shown);
    const broken = await syntaxBreak(shown, applied(text, replacements), () => text);
    if (broken) this.breaks.push(`${shown}:${broken.line}`);
  }

  private report(budget: number): string[] {
    const { query, pattern, totals, left, exceptions } = this;
    const notes = [
      ...noteOn(`this ${query.dry_run ? "would break" : "broke"} the syntax at`, this.breaks),
      ...noteOn("too much to check the syntax of", left.unparsed),
      ...noteOn("not searched, being unreadable or too large", left.unread),
      ...noteOn("matches are left in what is not plain text", left.odd),
      ...noteOn("documents are left alone", left.documents),
      ...pattern.notes,
    ];
    if (totals.matches === 0) {
      const why =
        totals.unchanged + exceptions.count > 0
          ? "every match stays as it is"
          : "no match outside binary, ignored and secret files";
      return [`Nothing to replace: ${why}.`, ...notes];
    }
    const spared = exceptions.count > 0 ? `, leaving ${formatCount(exceptions.count)}` : "";
    const extent = `${plural(totals.matches, "match", "matches")} in ${plural(totals.files, "file")}${spared}`;
    if (!query.dry_run) return [`Replaced ${extent}.`, ...this.preview.samples(), ...notes];
    const showsOld = !pattern.isPlain || query.replacement.trim() === "";
    return [
      `Would replace ${extent}:`,
      ...notes,
      ...this.preview.distinct(roomIn(budget, notes.join("\n")) - extent.length, showsOld),
    ];
  }
}

export async function planReplace(
  workspace: Workspace,
  { budget, ...query }: Query & { budget: number },
): Promise<ReplacePlan> {
  const pattern = Pattern.of(query);
  const [exceptions, masker] = await Promise.all([Exceptions.of(workspace, query.except), maskerOf(workspace)]);
  return new Planner(workspace, query, pattern, exceptions, masker).plan(budget);
}
