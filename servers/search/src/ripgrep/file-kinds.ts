import { join } from "node:path";
import { encodingName } from "@toolroll/core/encoding";
import { DOCUMENT_EXTENSIONS } from "@toolroll/documents/convert/kinds";

const words = (text: string) => text.split(" ");

/** Files that people expect to be searched, and that are not, by the reason. */
export const UNSEARCHED: [reason: string, extensions: string[]][] = [
  ["archives, which list_files opens", words("zip tar gz tgz")],
  ["in a format that is not read", words("doc ppt odt odp epub pages 7z rar xz bz2 zst")],
];

/** Nobody expects these to be searched. ripgrep reads any other binary file to its end, and slower than text. */
const BINARY = words(
  "png jpg jpeg gif webp ico bmp tif tiff heic avif psd mp3 mp4 m4a mov mkv avi wav flac ogg webm woff woff2 ttf otf " +
    "exe dll so dylib o a syso rlib rmeta class jar pyc wasm iso img dmg vmdk qcow2 sqlite duckdb parquet " +
    "npy onnx safetensors gguf",
);

/** Binary and maybe huge, or else text, as are `example.com.db` and `README.pt`. Only their start tells. */
export const EITHER = words("bin db node pack pt");

/** A file of these kinds that matches is text, with no need to look. */
export const TEXT = new Set(
  words(
    "c cc cpp cs css csv go h hpp html java js json jsx kt md mjs php py rb rs s sh sql swift toml ts tsx txt vue xml yaml yml",
  ),
);

/** ripgrep looks these up in a table. Of a bare `*.png` in a type, or a glob that ignores case, it compiles a regex. */
const globOf = (extension: string) => `**/*.${extension}`;

const globsOf = (extensions: string[]) =>
  extensions.flatMap((one) => [one, one.toUpperCase(), one.replace(/^./, (first) => first.toUpperCase())]).map(globOf);

const SET_ASIDE = globsOf([...DOCUMENT_EXTENSIONS, ...EITHER, ...UNSEARCHED.flatMap(([, extensions]) => extensions)]);

/**
 * ripgrep is told to pass documents through a program that cannot exist, and so names each one in a complaint. That
 * finds them with no second walk of the tree.
 */
export const settingAside = (program: string) => [
  `--pre=${join(program, "none")}`,
  ...SET_ASIDE.map((glob) => `--pre-glob=${glob}`),
];
export const ASIDE_COMPLAINT = ": preprocessor command could not start";

export const LISTING_ASIDE = ["--files", ...SET_ASIDE.map((glob) => `--type-add=aside:${glob}`), "--type=aside"];

/** Goes on past a NUL, which a source file or a log may hold. */
export const ALL_BUT_BINARY = [
  "--binary",
  ...BINARY.map((one) => `--type-add=machine:${globOf(one)}`),
  "--type-not=machine",
];

/** A byte that cannot be where it is in UTF-8. */
const NOT_UTF_8 = String.raw`(?-u)(?:^|[\x00-\x7f])[\x80-\xbf]|[\xc0\xc1\xf5-\xff]|[\xc2-\xf4](?:[^\x80-\xbf]|$)|[\xe0-\xf4][\x80-\xbf](?:[^\x80-\xbf]|$)|[\xc2-\xdf][\x80-\xbf]{2}`;
/** UTF-16 with no byte order mark, which ripgrep takes for binary. */
const WIDE_ASCII = String.raw`^\x00?(?:[\t -~]\x00){3}`;

/** Matches the files that may be in `encoding`, or in any but UTF-8. */
export const findingForeign = (encoding = "") =>
  encodingName(encoding)?.startsWith("utf-16")
    ? [...ALL_BUT_BINARY, "--text", `--regexp=${WIDE_ASCII}`]
    : [`--regexp=${NOT_UTF_8}`];
