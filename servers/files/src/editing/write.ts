import { type Context, plural } from "@toolroll/core";
import { changeMark, type OpenFile, type Step } from "@toolroll/core/workspace";
import type { Resources } from "../resources.ts";
import { breakNotice, hasSyntax, MAX_CHECKED, uncheckedNotices } from "../syntax/check.ts";
import { bytesToWrite, refuseTextOverDocument } from "./content.ts";

export interface Query {
  path: string;
  content: string;
  append?: boolean;
  encoding?: string;
  overwrite?: boolean;
  no_undo?: boolean;
}

/** What to say if the write broke the syntax of the file that was `old`. It has happened, so nothing here may fail it. */
async function syntaxNotice(
  shown: string,
  old: Uint8Array | undefined,
  query: Query,
  { threads, signal, hold }: Context<Resources>,
) {
  const { content, append } = query;
  const broken =
    old && (await threads.call("writeBreak", [shown, old, content, append], signal).catch(() => undefined));
  if (broken) hold?.();
  return broken ? [breakNotice(shown, broken)] : [];
}

export async function write(query: Query, call: Context<Resources>): Promise<string> {
  const { path, content, append, encoding, overwrite, no_undo } = query;
  let bytes = await bytesToWrite(content, undefined, encoding);
  let old: Uint8Array | undefined;
  let size = 0;
  async function inspect(file: OpenFile): Promise<void> {
    size = append ? file.stats.size + content.length : Math.max(file.stats.size, content.length);
    old = hasSyntax(file.real) && size <= MAX_CHECKED ? await file.readAll(MAX_CHECKED) : undefined;
  }
  const appending: Step = {
    kind: "append",
    path,
    async content(file) {
      if (file) await inspect(file);
      bytes = await bytesToWrite(content, file, encoding);
      return bytes;
    },
  };
  const step: Step = append
    ? appending
    : {
        kind: "write",
        path,
        content: bytes,
        overwrite,
        inspect: (file) => refuseTextOverDocument(file, bytes).then(() => inspect(file)),
      };
  const { id, outcomes } = await call.workspace.change([step], call, { tool: "write_file", noUndo: no_undo });
  const [{ shown, existed }] = outcomes;
  const done = `${!existed ? "Created" : append ? "Appended to" : "Replaced"} ${shown} (${plural(bytes.length, "byte")}).`;
  const notices = [...uncheckedNotices(shown, size), ...(await syntaxNotice(shown, old, query, call))];
  return [done + (no_undo ? "" : changeMark(id)), ...notices].join("\n");
}
