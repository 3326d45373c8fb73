import { basename, join, resolve } from "node:path";
import { isProtected } from "../../workspace/protected.ts";
import { below, isInside, slashed } from "../../workspace/roots.ts";
import { isInsideAny, realHome, realOf } from "../paths.ts";
import type { Level, Policy } from "./policy.ts";

const REFUSED = /permission denied|operation not permitted|\bEACCES\b|\bEPERM\b/i;
const READ_ONLY = /read-only file system|\bEROFS\b|resource busy|\bEBUSY\b/i;
const MISSING = /no such file|\bENOENT\b|not found|cannot find|can't (open|cd)|does not exist|directory nonexistent/i;
const NO_NETWORK =
  /network is unreachable|could not resolve|no such host|name resolution|connection refused|(failed|unable|couldn't) to connect|\b(EAI_AGAIN|ENOTFOUND|ENETUNREACH|ECONNREFUSED)\b/i;
const GIT_CHANGE = /^\s*([MTD]|modified:|typechange:)\s/;
/** The name that a program puts before its complaint. */
const SPEAKER = /^\S*\/(s?bin|shims)\/[^\s/:]+: /;
const PATHS = /(?<![\w./:~-])(?:\.\.)?\/[^\s'"`‘’:,;()<>[\]]+/g;

const MAX_LINES = 50;
const MAX_HINTS = 3;

/** Failures that name no path. */
const KNOWN: [sign: RegExp, hint: string, onlyAt?: Level][] = [
  [/Please tell me who you are/, "git's identity is in the home folder: --allow-read ~/.gitconfig"],
  [/SemLock|\/dev\/shm/, "shared memory needs the full sandbox: install bubblewrap", "files"],
  [/not a git repository/, "a repository above the roots is out of sight: make its folder a root, or --allow-read it"],
];

export interface Scene {
  policy: Policy;
  level: Level;
  /** `HOME`, as the command saw it. */
  home: string;
  show(path: string): string;
}

function pathHint(named: string, line: string, { policy, home }: Scene): string | undefined {
  const path = isInside(home, named) ? join(realHome(), below(home, named)) : resolve(policy.cwd, named);
  const real = realOf(path);
  if (isInsideAny([...policy.writable, policy.tmp, "/proc", "/dev/null"], real ?? path) || path === "/tmp")
    return undefined;
  if (real && !isInsideAny(policy.readable, real) && !READ_ONLY.test(line))
    return `${path} is outside the sandbox: --allow-read ${path} to read it, or --root DIR to write it too`;
  if (REFUSED.test(line) || READ_ONLY.test(line) || /cannot create/i.test(line))
    return "commands write only the roots and $TMPDIR: --root DIR adds a folder";
  return undefined;
}

function lineHints(line: string, scene: Scene): (string | undefined)[] {
  const words = line.split(/[\s'"`‘’:,]+/);
  const guarded = scene.policy.readOnly.length > 0 && (READ_ONLY.test(line) || REFUSED.test(line));
  const target = guarded ? words.find((word) => isProtected(slashed(word))) : undefined;
  if (target === undefined)
    return (line.replace(SPEAKER, "").match(PATHS) ?? []).map((path) => pathHint(path, line, scene));
  return [
    /\.git\b/.test(target)
      ? ".git is read-only: --allow-git-write"
      : "MCP clients' configs are read-only, whatever the flags",
  ];
}

/** Lines that name the flag for what the sandbox seems to have denied. */
export function denialHints(output: string, failed: boolean, scene: Scene): string[] {
  const { policy, level, show } = scene;
  if (level === "none") return [];
  const lines = output.split("\n");
  // Even a command that succeeds can mislead: git takes a hidden file for a changed one.
  const secretHints = policy.hidden.flatMap(({ path }) => {
    // Not `process.env`, nor `.env.example`.
    const name = new RegExp(`(?<![\\w.-])${basename(path).replace(/\W/g, "\\$&")}(?![\\w-]|\\.\\w)`);
    const naming = output.includes(basename(path)) ? lines.filter((line) => name.test(line)) : [];
    const foolsGit = naming.some((line) => GIT_CHANGE.test(line));
    if (!foolsGit && !naming.some((line) => failed || REFUSED.test(line))) return [];
    return `${show(path)} is hidden${foolsGit ? ", so git sees it as changed" : ""}: --allow-secret '${show(path)}', unless --deny covers it`;
  });
  const suspects = lines.filter((line) => REFUSED.test(line) || READ_ONLY.test(line) || (failed && MISSING.test(line)));
  const hints = [
    ...secretHints,
    ...suspects.slice(-MAX_LINES).flatMap((line) => (failed ? lineHints(line, scene) : [])),
    ...KNOWN.map(([sign, hint, onlyAt = level]) =>
      failed && level === onlyAt && sign.test(output) ? hint : undefined,
    ),
    failed && level === "full" && !policy.network && NO_NETWORK.test(output)
      ? "there is no network, nor the host's own ports: --allow-network"
      : undefined,
  ];
  return [...new Set(hints.filter((hint) => hint !== undefined))]
    .slice(0, MAX_HINTS)
    .map((hint) => `[sandbox: ${hint}]`);
}
