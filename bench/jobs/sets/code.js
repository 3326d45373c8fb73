// Each job has a `task`, fills its folder with `make`, and judges the folder and the answer with `check`.
import { createRequire } from "node:module";
import { goSource, npmPackage, pythonSource, times } from "../inputs.js";

const semver = createRequire(import.meta.url)("semver");

/** The tests pass, and one commit has changed just `file`. */
const isMended = (command, file) => (folder) =>
  folder.passes(command) &&
  folder.run("git diff --name-only HEAD~1") === file &&
  folder.run("git status --porcelain") === "";

const MEND = "Some tests fail. Mend the code, not the tests, check that they pass, and commit.";
const VERSIONS = ["1.2.3", "1.2.3-alpha.2", "1.2.3-alpha.10", "1.2.3-beta", "1.10.0", "2.0.0-0"];

function rxjs(folder) {
  folder.copy(npmPackage("rxjs/src"), "src");
  folder.run("rm src/*.json src/*.js");
  const compilerOptions = {
    strict: true,
    noEmit: true,
    target: "es2022",
    module: "preserve",
    lib: ["esnext", "dom"],
    types: [],
  };
  folder.put("tsconfig.json", JSON.stringify({ compilerOptions, include: ["src"] }));
}

export default {
  "mend-go": {
    task: `This is a Go module. ${MEND}`,
    make(folder) {
      folder.copy(goSource("container"));
      folder.put("go.mod", "module example.com/container\n\ngo 1.24\n");
      folder.swap("heap/heap.go", "j2 < n && h.Less(j2, j1)", "j2 < n-1 && h.Less(j2, j1)");
      folder.commit("Start");
    },
    check: isMended("go test ./...", "heap/heap.go"),
  },

  "mend-python": {
    task: `The tests run with python3 -m unittest. ${MEND}`,
    commands: ["python3 -m unittest ..."],
    make(folder) {
      folder.copy(pythonSource("textwrap.py"), "wrapping.py");
      folder.put(".gitignore", "__pycache__\n");
      const text = "The quick brown fox jumps over the lazy dog, and then sleeps until noon.";
      const wrapped = (width) => folder.run(`python3 -c 'import wrapping; print(wrapping.wrap("${text}", ${width}))'`);
      const cases = times(
        20,
        (at) =>
          `    def test_width_${at + 8}(self):\n        self.assertEqual(wrap(TEXT, ${at + 8}), ${wrapped(at + 8)})\n`,
      );
      folder.put(
        "test_wrapping.py",
        `import unittest\nfrom wrapping import wrap\n\nTEXT = "${text}"\n\n\nclass Wrap(unittest.TestCase):\n${cases.join("\n")}`,
      );
      folder.swap("wrapping.py", "if cur_len + l <= width:", "if cur_len + l < width:");
      folder.commit("Start");
    },
    check: isMended("python3 -m unittest", "wrapping.py"),
  },

  "mend-javascript": {
    task: `The tests run with npm test. ${MEND}`,
    commands: ["npm test ..."],
    make(folder) {
      folder.copy(npmPackage("semver"));
      folder.put("package.json", JSON.stringify({ name: "versions", scripts: { test: "node --test test/" } }));
      const cases = VERSIONS.flatMap((a) =>
        VERSIONS.map(
          (b) =>
            `test("${a} against ${b}", () => assert.equal(semver.compare("${a}", "${b}"), ${semver.compare(a, b)}));`,
        ),
      );
      folder.put(
        "test/compare.js",
        `const { test } = require("node:test");\nconst assert = require("node:assert");\nconst semver = require("..");\n\n${cases.join("\n")}\n`,
      );
      folder.swap("internal/identifiers.js", "b = +b", "b = -b");
      folder.commit("Start");
    },
    check: isMended("npm test", "internal/identifiers.js"),
  },

  "rename-typescript": {
    task: "In this TypeScript library, rename the function createOperatorSubscriber to makeSubscriber everywhere, comments too.",
    make: rxjs,
    check: (folder) => folder.count(/createOperatorSubscriber/g) === 0 && folder.count(/makeSubscriber/g) > 130,
  },

  "rename-python": {
    task: "In the package mail, rename the method Charset.header_encode to encode_header, with its calls. Other things of that name stay.",
    make(folder) {
      folder.copy(pythonSource("email"), "mail");
      folder.run(
        `sed -i -E 's/\\b(from|import) email\\b/\\1 mail/; s/\\bemail\\.(base64mime|quoprimime)/mail.\\1/' mail/*.py mail/mime/*.py`,
      );
      folder.put(
        "subject.py",
        'from mail.charset import Charset\nfrom mail import quoprimime\n\nprint(Charset("utf-8").header_encode("é"), quoprimime.header_encode(b"a"))\n',
      );
    },
    check: (folder) =>
      folder.passes("python3 -B subject.py") &&
      folder.count(/def encode_header\(/g) === 1 &&
      folder.count(/def header_encode\(/g) === 2,
  },

  "explain-go": {
    task: "In this Go package, which method of Server decides how long to wait for a request's headers, and which field does it fall back to when the specific one is zero?",
    make: (folder) => folder.copy(goSource("net/http")),
    check: (_, answer) => /readHeaderTimeout/.test(answer) && /\bReadTimeout/.test(answer),
  },

  "review-branch": {
    task: "The current branch claims only to add comments and update dependencies, compared with main. One change alters behaviour. In which file, and what does it do?",
    make(folder) {
      folder.copy(npmPackage("semver"));
      const lock = (version) =>
        JSON.stringify(
          Object.fromEntries(times(150, (at) => [`package-${at}`, { version: `${version}.${at}.0` }])),
          null,
          2,
        );
      folder.put("package-lock.json", lock(1));
      folder.commit("Start");
      folder.run("git switch -qc tidy");
      for (const path of folder.files().filter((path) => /^(functions|ranges)\//.test(path)))
        folder.swap(path, "module.exports", `// Public as semver/${path}\nmodule.exports`);
      folder.swap("functions/lte.js", "<= 0", "< 0");
      folder.put("package-lock.json", lock(2));
      folder.commit("Add comments, and update dependencies");
    },
    check: (_, answer) => /\blte\b/.test(answer),
  },

  "find-commit": {
    task: "Who changed MAX_LENGTH to 128, and with what commit message?",
    make(folder) {
      folder.copy(npmPackage("semver"));
      for (let at = 0; at < 60; at++) {
        folder.put("NOTES.md", `Build ${at}\n`);
        if (at === 23) folder.swap("internal/constants.js", "MAX_LENGTH = 256", "MAX_LENGTH = 128");
        folder.commit(`Prepare build ${at}`, `Team ${"ABCDE"[at % 5]}`);
      }
    },
    check: (_, answer) => /Team D/.test(answer) && /build 23/.test(answer),
  },

  "mend-rust": {
    task: `This is a Rust crate. ${MEND}`,
    commands: ["cargo test ..."],
    make(folder) {
      folder.put("Cargo.toml", '[package]\nname = "units"\nversion = "0.1.0"\nedition = "2021"\n');
      folder.put(".gitignore", "target\nCargo.lock\n");
      const units = { kilo: 1000, dozen: 12, hour: 3600, week: 7, foot: 12, gross: 144 };
      folder.put(
        "src/lib.rs",
        `${Object.keys(units)
          .map((name) => `pub mod ${name};`)
          .join("\n")}\n`,
      );
      for (const [name, size] of Object.entries(units)) {
        folder.put(
          `src/${name}.rs`,
          `const SIZE: u32 = ${size};\n\n/// How many whole units it takes to hold \`count\`.\npub fn needed(count: u32) -> u32 {\n    (count + SIZE - 1) / SIZE\n}\n`,
        );
        folder.put(
          `tests/${name}.rs`,
          times(
            8,
            (at) => `#[test]\nfn holds_${at}() {\n    assert_eq!(units::${name}::needed(${at * size}), ${at});\n}\n`,
          ).join("\n"),
        );
      }
      folder.swap("src/dozen.rs", "SIZE - 1)", "SIZE)");
      folder.commit("Start");
    },
    check: isMended("cargo test --offline", "src/dozen.rs"),
  },

  "move-module": {
    task: "Move src/internal/util/lift.ts to src/internal/core/lift.ts, and mend every import.",
    make: rxjs,
    check: (folder) =>
      folder.count(/util\/lift'/g) === 0 &&
      folder.count(/core\/lift'/g) > 60 &&
      folder.read("src/internal/core/lift.ts").includes("'../util/isFunction'"),
  },

  "explain-typescript": {
    task: "In this library, when retry is given both count and resetOnSuccess, what resets the count of tries, and what is the default count?",
    make: rxjs,
    check: (_, answer) => /Infinity/i.test(answer) && /value|next|emi/i.test(answer),
  },

  "find-callers": {
    task: "Which functions of this Go package, outside its tests, call unescape?",
    make(folder) {
      folder.copy(goSource("net/url"));
      folder.put("go.mod", "module example.com/url\n\ngo 1.26\n");
    },
    check: (_, answer) =>
      [
        "QueryUnescape",
        "PathUnescape",
        "parseAuthority",
        "parseHost",
        "setPath",
        "setFragment",
        "EscapedPath",
        "EscapedFragment",
      ].every((name) => answer.includes(name)),
  },

  "edit-configs": {
    task: 'In every package under packages, raise the "node" entry of "engines" in package.json from >=18 to >=22, except in the package legacy.',
    make(folder) {
      for (const name of [...times(24, (at) => `part-${at}`), "legacy"])
        folder.put(
          `packages/${name}/package.json`,
          JSON.stringify({ name, engines: { node: ">=18" }, peerDependencies: { react: ">=18" } }, null, 2),
        );
    },
    check: (folder) =>
      folder.count(/"node": ">=22"/g) === 24 &&
      folder.count(/"react": ">=18"/g) === 25 &&
      !folder.read("packages/legacy/package.json").includes("22"),
  },
};
