import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding-lite.js";

export { windows1252fromString } from "@exodus/bytes/single-byte.js";

export type Encoding = "utf-8" | "utf-16le" | "utf-16be" | "windows-1252";

/**
 * The encoding of a file that starts with `bytes`: what its BOM says, or else UTF-8, or else Windows-1252.
 * One whole non-ASCII character decides for UTF-8, so that a stray byte does not garble the rest.
 */
export function encodingOf(bytes: Uint8Array): Encoding {
  const marked = getBOMEncoding(bytes);
  if (marked) return marked;
  const text = new TextDecoder().decode(bytes);
  return text.includes("\uFFFD") && !/[\u0080-\uFFFC]/.test(text) ? "windows-1252" : "utf-8";
}

/** A file's bytes as text, less its BOM. Node's own decoder misreads Windows-1252 in some releases. */
export function decodeText(bytes: Uint8Array, encoding: Encoding = encodingOf(bytes)): string {
  return new TextDecoder(encoding).decode(bytes);
}
