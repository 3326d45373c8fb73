import { head } from "@toolroll/core";

/** A decision about how a file was read. */
export interface Note {
  text: string;
  /** It could change an answer, so queries repeat it. `describe_file` shows the others too. */
  warning?: boolean;
  /** It matters only to queries that use this column. */
  column?: string;
}

/** A cell or a line, as a note quotes it. */
export const cited = (value: string) => JSON.stringify(value.length > 60 ? `${head(value, 60)}…` : value);
