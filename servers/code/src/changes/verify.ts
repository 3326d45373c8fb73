import { fileURLToPath } from "node:url";
import { distinctBy, groupBy, ToolError } from "@toolroll/core";
import { spliced } from "@toolroll/lsp/edits";
import type { Diagnostic } from "@toolroll/lsp/protocol";
import { clipped, oneLine } from "@toolroll/syntax/parse/lines";
import { inTime } from "../types/in-time.ts";
import { type Source, Spot } from "../types/source.ts";
import type { TypeLookup } from "../types/type-lookup.ts";
import type { Plan } from "./plan.ts";

const MAX_ERRORS_SHOWN = 5;

/** A rename keeps every line where it is, but not the words of a message. */
const identity = ({ range, code }: Diagnostic) => `${range.start.line} ${code}`;

/** Where the renamed declaration will stand. Its line stays, but an earlier edit on it shifts its column. */
function movedLocation(home: Spot, plan: Plan) {
  const { splices = [] } = plan.files.find(({ source }) => source.path === home.source.path) ?? {};
  const { text } = home.source.document;
  const before = spliced(
    text.slice(0, home.at),
    splices.filter(({ start }) => start < home.at),
  );
  const start = { line: home.line - 1, character: before.length - before.lastIndexOf("\n") - 1 };
  return { uri: home.source.uri, range: { start, end: start } };
}

async function faultsOf(
  lookup: TypeLookup,
  plan: Plan,
  sources: Source[],
  home: Spot,
  newName: string,
): Promise<string[]> {
  const errorsIn = async ({ uri }: Source) =>
    (await lookup.diagnosticsOf(uri)).filter(({ severity = 1 }) => severity === 1);
  const changed = plan.files.map(({ source }) => source);
  const taken = changed.flatMap((source) => source.spotsOf(newName));
  await lookup.open(sources);
  const before = await Promise.all(sources.map(errorsIn));
  const usesBefore = taken.length > 0 ? (await lookup.referencesTo(home.location)).length : 0;
  try {
    for (const [uri, text] of plan.texts) await lookup.session.open(fileURLToPath(uri), text);
    const after = await Promise.all(sources.map(errorsIn));
    const errors = sources.flatMap((source, index) => {
      const old = groupBy(before[index] ?? [], identity);
      return (after[index] ?? [])
        .filter((error) => !old.get(identity(error))?.pop())
        .map(
          ({ range, message }) =>
            `${new Spot(source, source.indexOf({ ...range.start, character: 0 })).shown} ${clipped(oneLine(message), 200)}`,
        );
    });
    // A name that hides another, or is hidden, may be no error. But then the symbol gains or loses uses.
    const usesAfter = taken.length > 0 ? (await lookup.referencesTo(movedLocation(home, plan))).length : 0;
    const clash = `${newName} already means something else, as at ${taken[0]?.shown}`;
    return usesAfter === usesBefore ? errors : [clash, ...errors];
  } finally {
    await lookup.open(changed);
  }
}

/**
 * Shows the server the renamed text of the files, and refuses a rename that brings a new error or changes what a name
 * means. `holders` are checked too, as the old name stays in them. Returns a note if there was no time for it.
 */
export async function verify(
  lookup: TypeLookup,
  plan: Plan,
  holders: Source[],
  home: Spot,
  newName: string,
): Promise<string[]> {
  // Such a server refuses clashes by itself.
  if (lookup.session.server.readsIncludes) return [];
  const all = [...plan.files.map(({ source }) => source), ...holders].filter(({ document }) => !document.skipped);
  const sources = distinctBy(all, ({ path }) => path);
  let checking: Promise<string[]> | undefined;
  const faults = await inTime(lookup.call, (call) => {
    checking = faultsOf(lookup.within(call), plan, sources, home, newName);
    return checking;
  });
  // The server must have the files' own text back before the next call.
  await checking?.catch(() => {});
  if (!faults) return ["There was no time to check it for clashes: run check_code."];
  if (faults.length === 0) return [];
  const more = faults.length > MAX_ERRORS_SHOWN ? [`and ${faults.length - MAX_ERRORS_SHOWN} more`] : [];
  throw new ToolError(
    ["Nothing was renamed, as it would break the code:", ...faults.slice(0, MAX_ERRORS_SHOWN), ...more].join("\n"),
  );
}
