export type Fields = Record<string, unknown>;

export class Malformed extends Error {
  constructor(
    readonly line: number,
    problem: string,
  ) {
    super(problem);
  }
}

/** A config language. Its libraries parse, but lose or move comments when they edit, so edits are splices. */
export interface Format {
  /**
   * Gives ordinary objects, since the libraries' have no prototype and would never equal ours.
   * Throws `Malformed` unless the text is sound, and `key` is absent or holds named entries.
   */
  parse(text: string, key: string): Fields;
  /** Sets one entry under `key`, or with no `entry` removes it. Every comment stays. */
  withEntry(text: string, key: string, name: string, entry?: Fields): string;
}

export const lineEndOf = (text: string): string => (text.includes("\r\n") ? "\r\n" : "\n");
