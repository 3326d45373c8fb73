/** The parts of the Language Server Protocol in use. Lines count from 0, and columns in UTF-16 units. */
import { pathToFileURL } from "node:url";
import { distinctBy, ToolError } from "@toolroll/core";

export interface Position {
  line: number;
  character: number;
}

export interface Range {
  start: Position;
  end: Position;
}

export interface Location {
  uri: string;
  range: Range;
}

export interface WorkspaceSymbol {
  /** In full: `github.com/go-chi/chi/v5.Mux.Mount`. */
  name: string;
  /** The import path. */
  containerName?: string;
  location: Location;
}

export interface DocumentSymbol {
  name: string;
  range: Range;
  selectionRange: Range;
  children?: DocumentSymbol[];
}

export interface Diagnostic {
  range: Range;
  /** 1 is an error, 2 a warning, and the rest are hints. */
  severity?: number;
  code?: string | number;
  message: string;
}

export interface TextEdit {
  range: Range;
  newText: string;
}

export interface WorkspaceEdit {
  changes?: Record<string, TextEdit[]>;
  /** One with no `textDocument` makes, moves or deletes a file. */
  documentChanges?: { textDocument?: { uri: string }; edits?: TextEdit[] }[];
}

export interface Answers {
  "workspace/symbol": WorkspaceSymbol[];
  "textDocument/documentSymbol": DocumentSymbol[];
  "textDocument/hover": { contents: { value: string } };
  "textDocument/definition": Location[];
  "textDocument/references": Location[];
  "textDocument/implementation": Location[];
  "textDocument/rename": WorkspaceEdit;
  "textDocument/diagnostic": { items: Diagnostic[] };
  "workspace/willRenameFiles": WorkspaceEdit;
}

export type Ask = <Method extends keyof Answers>(method: Method, params: object) => Promise<Answers[Method] | null>;

export const at = ({ uri, range }: Location) => ({ textDocument: { uri }, position: range.start });

export const keyOf = ({ uri, range: { start } }: Location): string =>
  // Servers differ in what they escape, and in the case of a drive's letter.
  `${decodeURIComponent(uri).replace(/\/[A-Z]:/, (drive) => drive.toLowerCase())}:${start.line}:${start.character}`;

export const distinct = <Item extends Location>(items: Item[]): Item[] => distinctBy(items, keyOf);

export const uriOf = (path: string): string => pathToFileURL(path).href;

/** The server is well, but has no answer to this question. */
export class Refusal extends ToolError {}

/** For a question that may fairly have no answer, such as the definition of a word in a comment. */
export function noAnswer(error: unknown): null {
  if (error instanceof Refusal) return null;
  throw error;
}
