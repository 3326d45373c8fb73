import { describe, expect, test } from "vitest";
import { sharedServer, source } from "./serve.ts";

const holding = sharedServer();

describe("trace_imports", () => {
  test("keeps type-only and deferred edges apart, and only the others make a cycle", async () => {
    const server = holding({
      "a.ts": source(
        'import { b } from "./b.js";',
        'import type { T } from "./types";',
        'import { z } from "zod";',
        'import "./gone";',
        '// import "./comment";',
        "const text = `",
        'import "./string";',
        "`;",
        'export const load = () => import("./lazy");',
      ),
      "b.ts": 'export * from "./c";\n',
      "c/index.ts": '\nrequire("..//a");\n',
      "types.ts": 'import { type A } from "./a";\n',
      "lazy.ts": "",
    });
    expect(await server.text("trace_imports", { path: "a.ts" })).toBe(
      [
        "a.ts: imports 3 in the project and 1 outside it; imported by 2 files; 1 cycle",
        "Imports:",
        " b.ts",
        "Imports, when called:",
        " lazy.ts",
        "Imports, types only:",
        " types.ts",
        "From outside the project: zod",
        "Not resolved to source:",
        " a.ts:4 ./gone",
        "Imported by:",
        " c/index.ts:2",
        "Imported by, types only:",
        " types.ts:1",
        "Cycles:",
        " a.ts → b.ts → c/index.ts → a.ts",
      ].join("\n"),
    );
    expect(await server.text("trace_imports", { path: "types.ts" })).toMatch(
      /Cycles: none at load time\nCycles that need a type-only or deferred import:\n types.ts → a.ts → types.ts$/,
    );
    expect(await server.findings("cycles")).toEqual(["a.ts:1 medium import-cycle a.ts → b.ts → c/index.ts → a.ts"]);
  });

  test.each([
    [
      "go.mod, replacements and nested modules",
      "app/main.go",
      {
        "app/go.mod": "module example.com/app/v2\n\nreplace other.org/lib => ../forked\n",
        "app/main.go":
          'package main\n\nimport (\n\t"fmt" // (a comment)\n\t"example.com/app/v2/store"\n\t"other.org/lib"\n\t"example.com/tools/gen"\n)\n\nfunc main() {}\n',
        "app/store/a.go": "package store\n",
        "forked/a.go": "package lib\n",
        "tools/go.mod": "module example.com/tools\n",
        "tools/gen/a.go": "package gen\n",
      },
      ["app/store", "forked", "tools/gen"],
    ],
    [
      "tsconfig paths, with comments and extends",
      "web/src/a.ts",
      {
        "tsconfig.base.json":
          '{ // shared\n"compilerOptions": { "baseUrl": ".", "paths": { "@ui/*": ["none/*", "ui/*"], "@ui/special": ["special.ts"], }, }, }',
        "web/tsconfig.json": '{ "extends": "../tsconfig.base" }',
        "web/src/a.ts":
          'import "@ui/button";\nimport "@ui/special";\nimport "shared/x";\nimport b = require("./b.cjs");\n',
        "ui/button.tsx": "",
        "ui/special.ts": "",
        "special.ts": "",
        "shared/x/index.js": "",
        "web/src/b.cts": "",
      },
      ["ui/button.tsx", "special.ts", "shared/x/index.js", "web/src/b.cts"],
    ],
    [
      "workspaces, exports and imports",
      "app/a.ts",
      {
        "app/package.json": JSON.stringify({ imports: { "#lib/*": "./lib/*.js" } }),
        "app/a.ts": 'import "@x/core";\nimport "@x/core/text";\nimport "plain";\nimport "#lib/b";\n',
        "app/lib/b.ts": "",
        "core/package.json": JSON.stringify({
          name: "@x/core",
          exports: { ".": { import: "./dist/index.js" }, "./text": "./dist/text/all.js" },
        }),
        "core/src/index.ts": "",
        "core/src/text/all.ts": "",
        "plain/package.json": '{ "name": "plain", "main": "start.js" }',
        "plain/start.js": "",
        "broken/package.json": "{ nonsense",
      },
      ["core/src/index.ts", "core/src/text/all.ts", "plain/start.js", "app/lib/b.ts"],
    ],
    [
      "Python packages",
      "src/shop/api/views.py",
      {
        "src/shop/api/views.py":
          "import json\nimport shop.models\nfrom . import forms, VERSION\nfrom ..db.engine import (\n  connect,\n)\n",
        "src/shop/__init__.py": "",
        "src/shop/json.py": "",
        "src/shop/models.py": "",
        "src/shop/api/__init__.py": "",
        "src/shop/api/forms.py": "",
        "src/shop/db/engine.py": "",
      },
      ["src/shop/models.py", "src/shop/api/forms.py", "src/shop/api/__init__.py", "src/shop/db/engine.py"],
    ],
    [
      "Rust modules and crates",
      "app/src/net.rs",
      {
        "app/src/net.rs":
          "mod tcp;\nuse crate::{db::Pool, util::text::{self, trim}};\nuse my_lib::Thing;\nuse std::io;\nmod tests { use super::*; }\n",
        "app/src/main.rs": "",
        "app/src/net/tcp.rs": "",
        "app/src/db/mod.rs": "",
        "app/src/util/text.rs": "",
        "lib/Cargo.toml": '[package]\nname = "my-lib"\n',
        "lib/src/lib.rs": "",
      },
      ["app/src/net/tcp.rs", "app/src/db/mod.rs", "app/src/util/text.rs", "lib/src/lib.rs"],
    ],
    [
      "Java classes",
      "src/a/A.java",
      {
        "src/a/A.java":
          "package a;\nimport b.B.Inner;\nimport static b.C.max;\nimport c.*;\nimport java.util.List;\nclass A {}\n",
        "src/b/B.java": "",
        "src/b/C.java": "",
        "src/c/D.java": "",
      },
      ["src/b/B.java", "src/b/C.java", "src/c"],
    ],
    [
      "C includes",
      "src/a.c",
      {
        "src/a.c": '#include "a.h"\n#include <lib/b.h>\n#include <time.h>\n',
        "src/a.h": "",
        "other/a.h": "",
        "include/lib/b.h": "",
        "other/time.h": "",
      },
      ["src/a.h", "include/lib/b.h"],
    ],
  ])("resolves %s", async (_, path, files, expected) => {
    const server = holding(files);
    const [, imported] = /^Imports:\n((?: .*\n)*)/m.exec(await server.text("trace_imports", { path }));
    expect(imported.trim().split("\n ")).toEqual(expected);
    expect(await server.text("trace_imports", { path: expected[0] })).toContain(`Imported by:\n ${path}:`);
  });

  test("Go's tests, and Python's guarded and deferred imports, make no cycle", async () => {
    const server = holding({
      "go.mod": "module m\n",
      "a/a.go": 'package a\nimport "m/b"\n',
      "b/b.go": "package b\n",
      "b/b_test.go": 'package b_test\nimport "m/a"\n',
      "c/c.go": 'package c\nimport "m/d"\n',
      "d/d.go": 'package d\nimport "m/c"\n',
      "x.py": "import y\n",
      "y.py": "if TYPE_CHECKING:\n    import x\ndef f():\n    import x\n",
      "v.py": "if TYPE_CHECKING:\n    pass\nelse:\n    import w\n",
      "w.py": "import v\n",
    });
    expect(await server.findings("cycles")).toEqual([
      "c/c.go:2 high import-cycle c → d → c",
      "v.py:4 medium import-cycle v.py → w.py → v.py",
    ]);
  });

  test("a cycle through thousands of files is found", async () => {
    const files = Array.from({ length: 3000 }, (_, at) => [`m${at}.js`, `import "./m${(at + 1) % 3000}.js";\n`]);
    const rows = await holding(Object.fromEntries(files)).findings("cycles");
    expect(rows).toEqual([expect.stringMatching(/^m0\.js:1 medium import-cycle m0\.js → m1\.js → /)]);
  });
});
