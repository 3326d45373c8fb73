import { describe, expect, test } from "vitest";
import { rowsOf, sharedServer, source } from "./serve.ts";

const holding = sharedServer();

describe("unused and duplicate imports", () => {
  test.each([
    [
      "go",
      [
        "package p",
        "import (",
        '"os"',
        '_ "embed"',
        '. "math"',
        'str "strings"',
        '"fmt"',
        ")",
        'import "C"',
        "// os.Exit",
        'var _ = fmt.Sprint("os", a.os)',
      ],
      ["3 os is never used; remove this import", "6 str is never used; remove this import"],
    ],
    [
      "go",
      [
        "package p",
        'import "github.com/go-chi/chi/v5"',
        'import "gopkg.in/yaml.v3"',
        'import "github.com/a/go-isatty"',
        'import "math/rand/v2"',
        "var _ chi.Router = yaml.A(isatty.B)",
      ],
      ["5 rand is never used; remove this import"],
    ],
    [
      "go",
      [
        "package p",
        'import "k8s.io/api/core/v1"',
        'import "github.com/influxdata/influxdb-client-go"',
        'import "os"',
        "var _ v1.Pod = influxdb2.New()",
      ],
      ["4 os is never used; remove this import"],
    ],
    [
      "go",
      ["package p", 'import "os"', 'import "os"', "var _ = os.Args"],
      ["3 line 2 already imports os; remove this import"],
    ],
    [
      "typescript",
      [
        "import A, {",
        "  b,",
        "  c as d,",
        "  type E,",
        "} from './a';",
        'import * as all from "b"',
        'import "c";',
        "let x: E = { b, d: 1 }.all; // A",
      ],
      [
        "1 A, d are never used; replace with: import { b, type E } from './a';",
        "6 all is never used; remove this import",
      ],
    ],
    [
      "typescript",
      [
        'import { a } from "a";',
        'import D, { b, c } from "a";',
        'import type { T } from "a";',
        'import * as all from "a";',
        "export { a, b, D, all, type T };",
      ],
      [
        '2 c is never used; remove the import on line 2, and replace line 1\'s with: import D, { a, b } from "a";',
        '2 line 1 imports the same module; remove the import on line 2, and replace line 1\'s with: import D, { a, b } from "a";',
      ],
    ],
    [
      "tsx",
      [
        'import React, { Row, Linked, Old, tag } from "a";',
        "/** See {@link Linked}, not Old. */",
        "export default <Row>Old {`$" + "{tag}`}</Row>;",
      ],
      ['1 Old is never used; replace with: import React, { Row, Linked, tag } from "a";'],
    ],
    [
      "javascript",
      ['import React, { Shape } from "a" with { type: "x" };', "/** @type {Shape} */", "let a;"],
      ['1 React is never used; replace with: import { Shape } from "a" with { type: "x" };'],
    ],
    [
      "python",
      ["import os, sys as system, re", "from a import (b,", "  c as d)", "x.os(system=f'{re}', y=b) # d"],
      ["1 os, system are never used; replace with: import re", "2 d is never used; replace with: from a import b"],
    ],
    [
      "python",
      [
        "from __future__ import annotations",
        "import a  # noqa",
        "import b  # noqa: F401",
        "import c  # noqa: E501",
        "from d import e as e, Listed, Quoted, Commented",
        "from f import *",
        "import os.path",
        "try:",
        "  import g",
        "except ImportError: pass",
        '__all__ = ["Listed"]',
        'def h(i: "list[Quoted] | None"): "Use c here."',
        "j = os.sep  # type: Commented",
      ],
      ["4 c is never used; remove this import"],
    ],
    [
      "python",
      ["import app.signals"],
      ["1 candidate: app is never used, but importing it may have side effects; if not, remove this import"],
    ],
    [
      "python",
      ["import os", "import os, re", "def f():", "  import re", "  os(re)"],
      ["2 line 1 already imports os; replace with: import re"],
    ],
    ["python", ["if a:", "  import os"], ["2 os is never used; replace with: pass"]],
    [
      "java",
      [
        "import a.List;",
        "import a.Linked;",
        "import a.Old;",
        "import static a.B.max;",
        "import a.*;",
        "import a.List;",
        "/** {@link Linked}, not",
        " * Old */",
        "class A { List a = max(); }",
      ],
      ["3 Old is never used; remove this import", "6 line 1 already imports List; remove this import"],
    ],
    ["rust", ["use std::io::Write;", "use a::Unused;", "pub fn f() { out.write_all(b); }"], []],
    [
      "c",
      ["#include <stdio.h>", '#include "a.h"', "#include <stdio.h>", "#define X", '#include "a.h"'],
      ["3 line 1 already imports stdio.h; remove this import"],
    ],
  ])("in %s: %j", async (language, lines, expected) => {
    const report = await holding({}).text("analyze_code", { language, code: source(...lines), checks: ["imports"] });
    expect(report).not.toContain("Partly parsed");
    expect(rowsOf(report).map((row) => row.replace(/^code:(\d+) \S+ \S+/, "$1"))).toEqual(expected);
  });

  test("in Python, __init__.py and what other modules import through a file are used", async () => {
    const project = holding({
      "pkg/__init__.py": "from .compat import json\n",
      "pkg/compat.py": "import json, csv, os, re\n",
      "star.py": "from pkg.compat import *\nre.match\n",
      "main.py": "from pkg import compat\ncompat.csv\n",
    });
    expect(await project.findings("imports", "pkg")).toEqual([
      "pkg/compat.py:1 medium unused-import os is never used; replace with: import json, csv, re",
    ]);
  });
});
