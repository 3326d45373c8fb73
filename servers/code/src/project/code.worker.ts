import { ToolError } from "@toolroll/core";
import { decodeText } from "@toolroll/core/encoding";
import { expose } from "@toolroll/core/isolate";
import { openWorkspace, type Workspace, type WorkspaceSettings } from "@toolroll/core/workspace";
import type { Request } from "../checks/analysis.ts";
import { analyzeSource } from "../checks/analyze-source.ts";
import { languageOf } from "../languages/index.ts";
import type { Language, Source } from "../languages/language.ts";
import type { LanguageName } from "../languages/names.ts";
import { Engine, type Parse } from "../syntax/engine.ts";
import { reasonToSkip } from "../syntax/limits.ts";
import { readFacts } from "../syntax/read-facts.ts";
import { readImports } from "../syntax/read-imports.ts";
import type { Outcome } from "./batches.ts";
import { list } from "./listing.ts";
import { scan } from "./scan.ts";

/** Files that are too large to parse are still searched for words, up to this size. */
const MAX_READ_BYTES = 64_000_000;

const engine = new Engine((file) => new URL(file, import.meta.url));
let workspace: Promise<Workspace> | undefined;

function opened(settings: WorkspaceSettings): Promise<Workspace> {
  workspace ??= openWorkspace(settings);
  return workspace;
}

/** An abort in WebAssembly poisons every later parse, so it must end this worker. */
function exitIfPoisoned(error: unknown): void {
  if (error instanceof RangeError || (error instanceof Error && error.name === "RuntimeError")) process.exit(1);
}

/** Runs a job on a batch of files. A `ToolError` is the reason to skip one. */
function perFile<Result, More extends unknown[]>(job: (source: Source, ...more: More) => Promise<Result>) {
  return async (settings: WorkspaceSettings, paths: string[], ...more: More): Promise<Outcome<Result>[]> => {
    const files = await opened(settings);
    const outcomes: Outcome<Result>[] = [];
    for (const path of paths) {
      try {
        const { bytes } = await files.readFile(path, MAX_READ_BYTES);
        outcomes.push({ value: await job({ path, text: decodeText(bytes) }, ...more) });
      } catch (error) {
        exitIfPoisoned(error);
        if (!(error instanceof ToolError)) throw error;
        outcomes.push({ skipped: error.message.replace(/\.$/, "") });
      }
    }
    return outcomes;
  };
}

async function withParser<Result>(source: Source, use: (parse: Parse, language: Language) => Result): Promise<Result> {
  const language = languageOf(source.path);
  const reason = reasonToSkip(source.text);
  if (!language || reason) throw new ToolError(reason ?? "no source code");
  return use(await engine.parserFor(language), language);
}

export const offered = expose({
  list: async (settings: WorkspaceSettings, path: string, whole: boolean) => list(await opened(settings), path, whole),
  text: perFile(async ({ text }) => text),
  scan: perFile(async ({ path, text }) => scan(path, text)),
  imports: perFile((source) => withParser(source, (parse, language) => readImports(parse, source, language))),
  facts: perFile((source) =>
    withParser(source, (parse, language) => parse(source.text, (root) => readFacts(root, source, language))),
  ),
  analyzeSource: (code: string, language: LanguageName, request: Request) =>
    analyzeSource(engine, code, language, request).catch((error) => {
      exitIfPoisoned(error);
      throw error;
    }),
});
