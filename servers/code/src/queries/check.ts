import { fileURLToPath } from "node:url";
import { type Call, formatCount, groupBy, isToolError, page, plural } from "@toolroll/core";
import type { Masker } from "@toolroll/core/secrets";
import { uriOf } from "@toolroll/lsp/protocol";
import type { LanguageServer } from "@toolroll/lsp/servers";
import { titleOf } from "@toolroll/syntax/languages/names";
import { clipped, Lines, oneLine } from "@toolroll/syntax/parse/lines";
import { gapLines, roomBelow } from "../checks/gaps.ts";
import type { Project, Snapshot, SourceFile } from "../project/project.ts";
import { serverOf } from "../types/engines.ts";
import { inTime } from "../types/in-time.ts";
import { TypeLookup } from "../types/type-lookup.ts";

const MAX_MESSAGE = 400;
/** So many files are open at a time, and so many problems come with their source line. */
const FILES_AT_ONCE = 100;
const MAX_QUOTED = 30;
/** A project with more problems than this mostly had them before, so those of the files changed last come first. */
const FIRST_PAGE = 10;
/** A message that is repeated more often, such as a missing package's, is given once. */
const MAX_REPEATS = 3;

interface Problem {
  file: SourceFile;
  line: number;
  severity: "error" | "warning";
  message: string;
}

/** Adds each file's problems as they come, so that those found in time are kept. */
async function askAbout(lookup: TypeLookup, files: SourceFile[], found: Map<SourceFile, Problem[]>): Promise<void> {
  const { session, project, call } = lookup;
  for (let start = 0; start < files.length; start += FILES_AT_ONCE) {
    const batch = files.slice(start, start + FILES_AT_ONCE);
    await project.learn("text", batch, call);
    const readable = batch.filter(({ known }) => known.text?.value !== undefined);
    const paths = readable.map(({ path }) => fileURLToPath(uriOf(path)));
    for (const [index, path] of paths.entries()) await session.open(path, readable[index]?.known.text?.value ?? "");
    const answers = readable.map(async (file) => {
      const problems = (await lookup.diagnosticsOf(uriOf(file.path))).map(
        ({ range, severity, code, message }): Problem => ({
          file,
          line: range.start.line + 1,
          severity: severity === 2 ? "warning" : "error",
          message: `${clipped(oneLine(message), MAX_MESSAGE)}${code ? ` [${code}]` : ""}`,
        }),
      );
      found.set(file, problems);
      call.progress(`Checked ${plural(found.size, "file")}`);
    });
    await Promise.all(answers);
    if (files.length > FILES_AT_ONCE) await session.close(paths);
  }
}

async function syntaxErrors(project: Project, files: SourceFile[], call: Call): Promise<Problem[]> {
  await project.learn("facts", files, call);
  const broken = files.filter(({ language, known }) => known.facts?.value?.syntaxError && !language.hasMacros);
  await project.learn("text", broken, call);
  return broken.map((file) => ({
    file,
    line: file.known.facts?.value?.syntaxError ?? 1,
    severity: "error",
    message: `This does not parse as ${titleOf(file.language.name)}.`,
  }));
}

async function checkGroup(
  project: Project,
  snapshot: Snapshot,
  [server, files]: [LanguageServer | undefined, SourceFile[]],
  call: Call,
): Promise<{ problems: Problem[]; checked: number; note?: string }> {
  const bySyntax = async (reason: string) => ({
    problems: await syntaxErrors(project, files, call),
    checked: files.length,
    note: `Only syntax was checked in ${plural(files.length, "file")}: ${reason}`,
  });
  if (!server)
    return bySyntax(
      `${[...new Set(files.map(({ language }) => titleOf(language.name)))].join(", ")} has no language server.`,
    );
  const found = new Map<SourceFile, Problem[]>();
  try {
    const isDone = await inTime(call, (call) =>
      TypeLookup.of(project, snapshot, server, call, (lookup) => askAbout(lookup, files, found).then(() => true)),
    );
    const note = `${server.name} ran out of time with ${plural(files.length - found.size, "file")} unchecked; the same call goes on from there.`;
    return { problems: [...found.values()].flat(), checked: found.size, note: isDone ? undefined : note };
  } catch (error) {
    if (!isToolError(error) || call.signal.aborted) throw error;
    return bySyntax(error.message);
  }
}

const worstFirst = (a: Problem, b: Problem) =>
  a.severity.localeCompare(b.severity) ||
  (a.file.path < b.file.path ? -1 : Number(a.file.path > b.file.path)) ||
  a.line - b.line;

function rowsOf(problems: Problem[], masker: Masker): string[] {
  const placeOf = ({ file, line }: Problem) => `${file.shown}:${line}`;
  const repeats = groupBy(problems, ({ message }) => message);
  const listed = problems.filter((problem) => {
    const same = repeats.get(problem.message) ?? [];
    return same.length <= MAX_REPEATS || same[0] === problem;
  });
  return listed.flatMap((problem, index) => {
    const { file, line, severity, message } = problem;
    const lines = index < MAX_QUOTED ? new Lines(file.known.text?.value ?? "") : undefined;
    const quoted = lines?.excerpt(lines.startOf(line), masker.slicerOf(file.path));
    const same = repeats.get(message) ?? [];
    const elsewhere = [...groupBy(same.length > MAX_REPEATS ? same.slice(1) : [], ({ file }) => file.shown)].map(
      ([shown, inFile]) => ` also ${shown}:${[...new Set(inFile.map(({ line }) => line))].join(",")}`,
    );
    return [`${placeOf(problem)} ${severity} ${message}${quoted ? `\n  ${quoted}` : ""}`, ...elsewhere];
  });
}

export async function checkCode(
  project: Project,
  path: string,
  offset: number | undefined,
  call: Call,
): Promise<string> {
  const snapshot = await project.snapshot(path, "path", call);
  const groups = await Promise.all(
    [...groupBy(snapshot.scope, serverOf)].map((group) => checkGroup(project, snapshot, group, call)),
  );
  const problems = groups.flatMap(({ problems }) => problems).sort(worstFirst);
  const isMany = problems.length > FIRST_PAGE;
  if (isMany) problems.sort((a, b) => a.severity.localeCompare(b.severity) || b.file.modified - a.file.modified);
  const errors = problems.filter(({ severity }) => severity === "error").length;
  const checked = groups.reduce((sum, { checked }) => sum + checked, 0);
  const unread = snapshot.scope.flatMap(({ shown, known: { text, facts } }) => {
    const reason = text?.skipped ?? (text ? undefined : facts?.skipped);
    return reason ? { file: shown, reason } : [];
  });
  if (errors > 0 || checked < snapshot.scope.length) call.hold?.();
  const of = checked < snapshot.scope.length ? `${formatCount(checked)} of ` : "";
  const header = [
    `${of}${plural(snapshot.scope.length, "file")}: ${plural(errors, "error")}, ${plural(problems.length - errors, "warning")}${isMany ? "; the files changed last come first" : ""}`,
    ...groups.flatMap(({ note }) => note ?? []),
    ...gapLines([...unread, ...(await project.unparsed(snapshot, () => true, call))], call.budget),
  ];
  const limit = isMany && !offset ? FIRST_PAGE : undefined;
  const rows = rowsOf(problems, await project.masker());
  return [...header, page(rows, { budget: roomBelow(header, call.budget), offset, limit })].join("\n").trimEnd();
}
