import type { Purpose } from "../toolchain.ts";

/** A switch takes no word after it. A file is one to read, an output one to write, and a pattern limits a value. */
export type FlagKind = "switch" | "value" | "file" | "output" | RegExp;
export type Flags = Record<string, FlagKind>;

const all = (kind: FlagKind, names: string): Flags => Object.fromEntries(names.split(" ").map((name) => [name, kind]));

const BUILD: Flags = {
  ...all("switch", "a asan buildvcs cover msan race trimpath v x"),
  ...all("value", "covermode coverpkg p tags"),
  mod: /^(readonly|vendor|mod)$/,
  modfile: "file",
  // The compiler and the linker have flags of their own that write files and run programs.
  gcflags: /^([\w./-]+=)?( *-(N|l|e|S|m(=\d)?|d=(ssa\/check_bce(\/debug=1)?|checkptr(=\d)?))(?= |$))+ *$/,
  ldflags: /^( *(-s|-w|-X[ =]([^\s'"-][^\s'"]*|'[^'-][^']*'|"[^"-][^"]*"))(?= |$))+ *$/,
};

/** What a test binary takes too, as `-test.NAME`. */
export const TEST_BINARY: Flags = {
  ...all("switch", "benchmem failfast fullpath short v"),
  ...all("value", "bench benchtime count cpu fuzz fuzzminimizetime fuzztime list parallel run shuffle skip timeout"),
  ...all("value", "blockprofilerate memprofilerate mutexprofilefraction"),
  ...all("output", "blockprofile coverprofile cpuprofile memprofile mutexprofile trace"),
};

const ANALYZERS = all(
  "switch",
  "appends asmdecl assign atomic bools buildtag cgocall composites copylocks defers directive errorsas framepointer hostport httpresponse ifaceassert loopclosure lostcancel nilfunc printf shift sigchanyzer slog stdmethods stdversion stringintconv structtag testinggoroutine tests timeformat unmarshal unreachable unsafeptr unusedresult waitgroup",
);

const EDITS: Flags = {
  ...all("switch", "fmt json print"),
  ...all("value", "go toolchain godebug dropgodebug replace dropreplace"),
};

export interface GoCommand {
  flags: Flags;
  /** `project` by default. */
  purpose?: Purpose;
}

const modules = (flags: Flags = {}): GoCommand => ({ flags, purpose: "modules" });

/** What is not here is refused: `-exec`, `-toolexec`, `-vettool`, `env -w`, `install`, `clean` and the rest. */
export const COMMANDS = new Map<string, GoCommand>(
  Object.entries({
    build: { flags: { ...BUILD, o: "output", json: "switch", buildmode: /^(default|exe|pie|plugin|c-\w+)$/ } },
    test: { flags: { ...BUILD, ...TEST_BINARY, ...all("switch", "c json"), o: "output", vet: /^[\w,]+$/ } },
    vet: { flags: { ...BUILD, ...ANALYZERS, json: "switch", c: "value", "printf.funcs": "value" } },
    run: { flags: BUILD },
    fmt: { flags: all("switch", "n x") },
    generate: { flags: { ...BUILD, n: "switch", ...all("value", "run skip") } },
    list: { flags: { ...BUILD, ...all("switch", "deps e find json m retracted test u versions"), f: "value" } },
    doc: { flags: all("switch", "all c cmd short src u") },
    env: { flags: all("switch", "changed json"), purpose: "settings" },
    version: { flags: all("switch", "json m v") },
    "tool cover": { flags: { ...all("file", "func html"), o: "output" } },
    get: modules({ ...all("switch", "t tool u v x"), modfile: "file" }),
    "mod download": modules(all("switch", "json x")),
    "mod edit": modules({
      ...EDITS,
      ...all(
        "value",
        "module require droprequire exclude dropexclude retract dropretract tool droptool ignore dropignore",
      ),
    }),
    "mod graph": modules({ go: "value", x: "switch" }),
    "mod init": modules(),
    "mod tidy": modules({ ...all("switch", "diff e v x"), ...all("value", "compat go") }),
    "mod vendor": modules(all("switch", "e v")),
    "mod verify": modules(),
    "mod why": modules(all("switch", "m vendor")),
    "work edit": modules({ ...EDITS, ...all("value", "use dropuse") }),
    "work init": modules(),
    "work sync": modules(),
    "work use": modules({ r: "switch" }),
    "work vendor": modules(all("switch", "e v")),
  } satisfies Record<string, GoCommand>),
);
