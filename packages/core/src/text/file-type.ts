export interface FileType {
  /** The usual extension, such as `png`. */
  ext: string;
  mime: string;
}

/** How much of a file's start tells its type. */
export const TYPE_SAMPLE_BYTES = 8192;

/** The images that models can see. */
export const isViewable = ({ mime }: FileType) => /^image\/(png|jpeg|gif|webp)$/.test(mime);

/** Signatures that the library lacks or, for a PDF, that may stand in plain text. */
const SIGNATURES: [start: RegExp, FileType][] = [
  [/^\s*%PDF-\d/, { ext: "pdf", mime: "application/pdf" }],
  [/^.{8}DUCK.\0/s, { ext: "duckdb", mime: "application/vnd.duckdb" }],
];

/**
 * What kind of binary file starts with `sample`. Text has none, even if it starts like one: the library would take a
 * table headed `BMI` for a bitmap, and UTF-16 for music.
 */
export async function fileTypeOf(sample: Uint8Array): Promise<FileType | undefined> {
  const start = sample.subarray(0, 64);
  const text: string = Reflect.apply(String.fromCharCode, undefined, start);
  const [, signed] = SIGNATURES.find(([signature]) => signature.test(text)) ?? [];
  const isText = !start.some((byte) => byte < 8 || (byte > 13 && byte < 27)) || /^(\xff\xfe|\xfe\xff)/.test(text);
  if (signed || isText) return signed;
  const { fileTypeFromBuffer } = await import("file-type/core");
  return fileTypeFromBuffer(sample.subarray(0, TYPE_SAMPLE_BYTES)).catch(() => undefined);
}

/**
 * Whether a file of no known type is machine data, which is full of control characters. Text may hold a few, and a log
 * that was cut off may hold one long run of NULs.
 */
export function isBinary(sample: Uint8Array): boolean {
  let [controls, others] = [0, 0];
  for (let at = 0; at < sample.length; at++) {
    const byte = sample[at] ?? 0;
    if (byte >= 27 || (byte >= 8 && byte <= 13)) others++;
    else if (byte !== 0 || sample[at - 1] !== 0) controls++;
  }
  return others === 0 ? controls > 0 : controls > 2 && controls * 50 > others;
}
