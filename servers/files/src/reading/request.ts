import type { Output } from "@toolroll/core";
import type { Masker } from "@toolroll/core/secrets";
import type { Sight } from "@toolroll/core/workspace";
import type { Range } from "./text-page.ts";

/** Models take 5 MB of base64. It bounds all the images of one result, which clients read as one message. */
export const MAX_IMAGE_BYTES = 3.75e6;

export interface Options extends Range {
  encoding?: string;
  raw?: boolean;
}

export interface Request {
  path: string;
  range: Options;
  budget: number;
  /** The argument that names the file in a continuation, where the call named several. */
  naming?: string;
  imageRoom?: number;
  /** The milliseconds that a conversion may take, if not the whole call's. */
  patience?: number;
}

/** A request whose path has been followed to a file. */
export interface Reading extends Required<Omit<Request, "path" | "patience">>, Pick<Request, "patience"> {
  masker: Masker;
  /** What came after `#`. */
  part?: string;
  /** Is told which bytes a page of text shows. */
  onPage(span: Sight["span"]): void;
}

/** A result, and what it shows of each file, so that an overwrite can be checked against that. */
export interface Read {
  output: Output;
  sights: Sight[];
}

export const MAX_PATHS = 500;

/** A star after `#` belongs to the name of a part. */
export const mayBeGlob = (path: string): boolean => /^[^#]*(\*|\{.*,.*\})/.test(path);
