import { existsSync } from "node:fs";
import { join } from "node:path";
import { BACK_ENDS } from "@toolroll/core/testing";
import { expect, test } from "vitest";
import { launch, source } from "./launch.ts";

const tests = (name, imports, ...lines) => ({
  [`${name}/a_test.go`]: source(name, `testing ${imports}`, lines.join("\n")),
});

const times = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("\n");

const FILES = {
  ...tests(
    "sub",
    "",
    'func TestTable(t *testing.T) { t.Run("good", func(t *testing.T) { t.Log("quiet") })',
    't.Run("a/b c", func(t *testing.T) { t.Errorf("got 1\\nwant 2") })',
    't.Run("skipped", func(t *testing.T) { t.Skip("not here") }) }',
  ),
  ...tests(
    "panics",
    "",
    "func write() { var m map[int]int; m[1] = 1 }",
    'func TestPanic(t *testing.T) { t.Run("inner", func(t *testing.T) { write() }) }',
    "func TestLater(t *testing.T) {}",
  ),
  "broken/a.go": source("broken", "", 'func F() int { return "x" }'),
  ...tests("user", "example.com/m/broken", "func TestUse(t *testing.T) { broken.F() }"),
  ...tests("vetted", "fmt", 'func TestVet(t *testing.T) { fmt.Printf("%d", "x") }'),
  // Go files the timeout under TestQuick, which spoke last.
  ...tests(
    "hangs",
    "time",
    'func TestHang(t *testing.T) { t.Parallel(); t.Run("inner", func(t *testing.T) { close(hanging)',
    "time.Sleep(time.Hour) }) }",
    "func TestQuick(t *testing.T) { t.Parallel(); <-hanging }",
    "var hanging = make(chan int)",
  ),
  ...tests("fatal", "log", 'func TestFatal(t *testing.T) { log.SetFlags(0); log.Fatal("no database") }'),
  ...tests(
    "cut",
    "os",
    'func TestPaused(t *testing.T) { t.Error("first"); t.Parallel() }',
    'func TestParent(t *testing.T) { t.Error("second"); t.Run("a", func(*testing.T) { os.Exit(3) }) }',
  ),
  ...tests(
    "quotes",
    "",
    'func TestQuote(t *testing.T) { t.Error("got\\n--- PASS: TestOther (0.00s)\\n\\x1b[31mred\\x1b[0m") }',
  ),
  ...tests(
    "diff",
    "strings",
    'func TestDiff(t *testing.T) { same := strings.Repeat("same\\n", 60); t.Error(same + "differs\\n" + same) }',
  ),
  ...tests(
    "hides",
    "os",
    "func TestMain(m *testing.M) { m.Run(); os.Exit(0) }",
    'func TestBad(t *testing.T) { t.Error("bad") }',
  ),
  ...tests(
    "crowd",
    "time",
    "func TestCrowd(t *testing.T) { for range 5000 { go func() { select {} }() }",
    "time.Sleep(time.Hour) }",
  ),
  ...tests(
    "slow",
    "time",
    'func TestEarly(t *testing.T) { t.Error("early") }',
    "func TestSlow(t *testing.T) { time.Sleep(time.Hour) }",
  ),
  ...tests(
    "stray",
    "time",
    "var later = make(chan int)",
    'func TestStarts(t *testing.T) { go func() { <-later; panic("late") }() }',
    "func TestBystander(t *testing.T) { close(later); time.Sleep(time.Hour) }",
  ),
  ...tests(
    "deep",
    "runtime/debug",
    "func down(n int) int { return down(n+1) + 1 }",
    "func TestDeep(t *testing.T) { debug.SetMaxStack(1 << 20); down(0) }",
  ),
  ...tests(
    "leaks",
    "fmt os",
    'func TestMain(m *testing.M) { m.Run(); fmt.Println("found a leak"); os.Exit(1) }',
    "func TestFine(t *testing.T) {}",
  ),
  ...tests("early", "", 'func init() { panic("in init") }', "func TestNever(t *testing.T) {}"),
  ...tests(
    "stuck",
    "os time",
    'func TestMain(m *testing.M) { os.WriteFile("begun", nil, 0o600)',
    "time.Sleep(time.Hour) }",
  ),
  ...tests(
    "noisy",
    "fmt strings",
    "func TestFlood(t *testing.T) { for i := range 6000 { t.Log(i); fmt.Println(i)",
    'if i == 3000 { t.Error("the needle") } } }',
    'func TestLong(t *testing.T) { fmt.Print("no newline"); t.Error("start" + strings.Repeat("é", 3000) + "end") }',
    'func TestPretends(t *testing.T) { fmt.Println("panic: only printed\\n--- FAIL: TestNobody (0.00s)") }',
  ),
  ...tests(
    "many",
    "fmt",
    'func TestMany(t *testing.T) { for i := range 600 { t.Run(fmt.Sprint(i), func(t *testing.T) { t.Error("wrong", i) }) } }',
  ),
  "good/a.go": source("good", "", "func One() int { return 1 }\nfunc Two() int { return 2 }"),
  ...tests(
    "good",
    "",
    'func TestOne(t *testing.T) { t.TempDir(); t.Log("logged", One()) }',
    'func TestParent(t *testing.T) { t.Run("a", func(*testing.T) {}); t.Run("b", func(*testing.T) {}) }',
    'func BenchmarkOne(b *testing.B) { b.Run("small", func(b *testing.B) { for b.Loop() { One() } }) }',
  ),
  ...tests(
    "benches",
    "",
    "func BenchmarkFine(b *testing.B) {}",
    'func BenchmarkBad(b *testing.B) { b.Fatal("no input") }',
  ),
  ...tests("example", "fmt", "var _ testing.T", 'func Example() { fmt.Println("a")\n// Output: b\n}'),
  ...tests(
    "fuzzed",
    "",
    'func FuzzLength(f *testing.F) { f.Add(""); f.Fuzz(func(t *testing.T, s string) {',
    'if s != "" { t.Fatal("not empty") } }) }',
  ),
  ...tests(
    "racy",
    "",
    "func TestRace(t *testing.T) { n, done := 0, make(chan int)",
    "go func() { n++; close(done) }()",
    "n++; <-done }",
  ),
  "thirty/a.go": source(
    "thirty",
    "",
    times(30, (n) => `var V${n} int = "${n}"`),
  ),
  ...tests(
    "alike",
    "",
    times(40, (n) => `func Test${n}(t *testing.T) { t.Fatal("no database") }`),
  ),
  ...tests(
    "loop",
    "",
    'func TestShort(t *testing.T) { for i := 0; i < 9; i++ { t.Errorf("got %d", i) } }',
    'func TestLong(t *testing.T) { for _, c := range "abcde" { t.Errorf("case %c\\nwant none", c) } }',
    'func TestWide(t *testing.T) { for _, c := range "vwxyz" { t.Errorf("wide %c%200s", c, "") } }',
  ),
  "untested/a.go": source("untested", "", ""),
};

const LOG = "[log: wait_go job=ID offset=1]";
const CUT_SHORT = "  (the package's later tests did not run)";

// Go prints the same in every sandbox. Only the signal that stops it takes different ways.
const [backEnd] = BACK_ENDS;
const server = await launch(backEnd, FILES);
const { go } = server;
/** A failure's digest, less the source lines, which the first test covers. */
const goFails = async (...args) => (await server.goFails(...args)).replace(/(\n *| )\| .*/g, "");

test("five faults at once are all kept, each once", async () => {
  const packages = ["sub", "panics", "broken", "user", "vetted", "hangs"].map((name) => `./${name}`);
  expect((await server.goFails("test", "-timeout", "3s", "-parallel", "4", ...packages)).split("\n")).toEqual([
    "FAIL: 3 failed, 2 passed, 1 skipped, 2 build errors, 3 packages not tested",
    'broken/a.go:3:23: cannot use "x" (untyped string constant) as int value in return statement',
    '  | func F() int { return "x" }',
    expect.stringMatching(/^vetted\/a_test.go:3:\d+: fmt.Printf format %d has arg "x" of wrong type string$/),
    '  | func TestVet(t *testing.T) { fmt.Printf("%d", "x") }',
    "HANG TestHang/inner: timed out after 3s",
    "  hangs/a_test.go:4 TestHang.func1 [sleep] | time.Sleep(time.Hour) }) }",
    CUT_SHORT,
    "PANIC TestPanic/inner",
    "  panic: assignment to entry in nil map",
    "  panics/a_test.go:3 write | func write() { var m map[int]int; m[1] = 1 }",
    '  panics/a_test.go:4 TestPanic.func1 | func TestPanic(t *testing.T) { t.Run("inner", func(t *testing.T) { write() }) }',
    CUT_SHORT,
    "FAIL TestTable/a/b_c",
    "  sub/a_test.go:4: got 1",
    "    want 2",
    '    | t.Run("a/b c", func(t *testing.T) { t.Errorf("got 1\\nwant 2") })',
    LOG,
  ]);
});

test("the full log stays reachable, and paths are from the root whatever the cwd", async () => {
  const digest = await server.error("run_go", { args: ["test", ".", "../broken"], cwd: "panics" });
  expect(digest).toMatch(/^broken\/a.go:3:23: .*^ {2}panics\/a_test.go:3 write/ms);
  const log = await server.text("wait_go", { job: /job=(\w+)/.exec(digest)[1], offset: 1 });
  expect(log).toMatch(/=== RUN {3}TestPanic.*testing.tRunner.*\[exit code 1\]$/s);
});

test.each([
  ["fatal", /^FAIL: 1 failed\nEXIT TestFatal.*\n {2}no database\n.*later tests did not run/],
  ["stray", /\nPANIC TestStarts\n {2}panic: late\n {2}stray\/a_test.go:4 TestStarts.func1\n/],
  [
    "deep",
    /\nPANIC TestDeep\n.*fatal error: stack overflow\n {2}deep\/a_test.go:3 down\n {2}deep\/a_test.go:4 TestDeep\n/s,
  ],
  ["leaks", /^FAIL: 1 passed\nFAIL outside any test \(example.com\/m\/leaks\)\n {2}found a leak\n/],
  ["early", /\nPANIC outside any test\n {2}panic: in init\n {2}early\/a_test.go:3 init/],
  ["example", /\nFAIL Example \(example.com\/m\/example\)\n {2}got:\n {2}a\n {2}want:\n {2}b\n/],
  ["cut", /\nUNFINISHED TestPaused\n.*: first\nUNFINISHED TestParent\n.*: second\nEXIT TestParent\/a/],
  ["quotes", /^FAIL: 1 failed\nFAIL TestQuote\n.*: got\n {4}--- PASS: TestOther \(0.00s\)\n {4}red\n/],
  ["diff", /\n {4}differs\n/],
  ["missing", /^FAIL: 1 package not tested\n.*directory not found/],
])("a failure with no ordinary event: %s", async (name, digest) => {
  expect(await goFails("test", `./${name}`)).toMatch(digest);
});

test("a hang among thousands of goroutines stays short", async () => {
  expect((await goFails("test", "-timeout", "5s", "./crowd")).split("\n").slice(1, -2)).toEqual([
    "HANG TestCrowd: timed out after 5s",
    "  crowd/a_test.go:4 TestCrowd [sleep]",
    "  also crowd/a_test.go:3 TestCrowd.func1 [select (no cases)] x5000",
  ]);
});

test("a job tells each failure once as it runs, and all at its end", async () => {
  const hasty = await launch(backEnd, FILES, { flags: ["--timeout", "3"] });
  await expect.poll(() => hasty.text("run_go", { args: ["version"] }), { timeout: 60_000 }).toContain("exit code 0");
  let told = await hasty.text("run_go", { args: ["test", "./slow"] });
  const [, job] = /job=(\w+)/.exec(told);
  while (told.split("Testing: TestSlow").length < 3) told += await hasty.text("wait_go", { job });
  expect(told.match(/FAIL TestEarly/g)).toHaveLength(1);
  await expect
    .poll(async () => (await hasty.call("wait_go", { job, stop: true })).text)
    .toMatch(/FAIL TestEarly.*HANG TestSlow/s);
});

test("when nothing can be parsed, the raw output is shown", async () => {
  expect(await goFails("test", "-count=x", "./good")).toMatch(/invalid value "x" for flag -count.*\[exit code 2\]$/s);
});

test("an error outlasts a flood, split lines are joined, and printed look-alikes are no failures", async () => {
  const digest = await goFails("test", "./noisy");
  expect(digest).toMatch(/^FAIL: 2 failed, 1 passed\n/);
  expect(digest).toContain("noisy/a_test.go:4: the needle");
  expect(digest).toMatch(/noisy\/a_test.go:5: starté+\n?.*é+end\n/s);
  expect(digest).not.toMatch(/PANIC|TestNobody|\uFFFD/);
  expect(digest.length).toBeLessThan(4000);
});

test("failures beyond one result continue on further pages", async () => {
  let text = await server.error("run_go", { args: ["test", "./many"] });
  const [, job, offset] = /job=(\w+) offset=(\d+)/.exec(text);
  text += await server.text("wait_go", { job, offset: Number(offset) });
  expect(new Set(text.match(/a_test.go:3: wrong \d+/g)).size).toBe(600);
});

test("a pass counts leaf tests, and Go's cache hits", async () => {
  expect(await go("test", "./good", "./untested")).toBe("ok: 3 passed in 1 package");
  expect(await go("test", "./good", "./untested")).toBe("ok: 3 passed in 1 package (1 cached)");
});

test("a pass that hides something says so", async () => {
  expect(await go("test", "./hides")).toMatch(/^ok, but only because TestMain exits with 0: 1 failed.*: bad$/s);
  expect(await go("test", "./sub", "-run", "/skipped")).toMatch(/\nSKIP TestTable\/skipped\n.*: not here$/);
  expect(await go("test", "./good", "-bench", "Nope")).toContain("no result for -bench Nope");
  expect(await go("test", "./good", "-run", "Nope")).toBe("ok, but no test matched -run Nope");
  expect(await go("test", "./good", "-run", "TestParent/nope")).toContain("no test matched");
  expect(await go("test", "./untested")).toBe("ok, but no test ran");
});

test("logs, lists, benchmarks and coverage are kept", async () => {
  expect(await go("test", "-v", "./good")).toContain("PASS TestOne\n  good/a_test.go:3: logged 1\nPASS TestParent");
  expect(await go("test", "-list", "Test", "./good")).toContain("TestOne\n  TestParent");
  const results = await go("test", "-run=^$", "-bench=.", "-benchtime=10x", "-count=2", "-benchmem", "./good");
  expect(results).toMatch(
    /^ok: 2 benchmark results in 1 package\n.*good(\n {2}BenchmarkOne\/small\S* 10 .* allocs\/op){2}$/,
  );
  expect(await goFails("test", "-bench=.", "-benchtime=1x", "./benches")).toMatch(
    /^FAIL: 1 failed, 1 benchmark result\nFAIL BenchmarkBad\n {2}benches\/a_test.go:4: no input\n.*\n {2}BenchmarkFine/,
  );
  expect(await go("test", "-coverprofile", "c.out", "./good")).toContain("example.com/m/good coverage: 50.0%");
  expect(await go("tool", "cover", "-func", "c.out")).toMatch(/Two\s+0.0%/);
});

test("a fuzz failure gives its message and its input", async () => {
  const digest = await goFails("test", "-fuzz", "FuzzLength", "-parallel", "1", "./fuzzed");
  expect(digest).toMatch(
    /^FAIL: 1 failed\nFAIL FuzzLength\n.*fuzzed\/a_test.go:4: not empty\n.*testdata\/fuzz\/FuzzLength\//s,
  );
});

test("vet and build findings fail, even with -json", async () => {
  expect(await goFails("vet", "-json", "./vetted")).toMatch(/^FAIL: 1 error\nvetted\/a_test.go:3:\d+: fmt.Printf/);
  expect(await goFails("build", "./broken", "./user")).toMatch(
    /^FAIL: 1 error\n(.*no non-test Go files.*\n)?broken\/a.go:3:23: cannot use/,
  );
  expect(await go("vet", "./good")).toBe("ok");
});

test("the compiler's limit of ten errors loses none", async () => {
  expect(await goFails("test", "./thirty")).toMatch(/^FAIL: 30 build errors.*thirty\/a.go:32:/s);
  expect(await (await launch(backEnd, FILES)).goFails("build", "./thirty")).toMatch(/^FAIL: 30 errors\n/);
});

test("failures with one cause are given once", async () => {
  expect(await goFails("test", "./alike")).toBe(
    `FAIL: 40 failed\nFAIL Test0 and 39 more like it\n  alike/a_test.go:3: no database\n  also alike/a_test.go:4-42\n${LOG}`,
  );
});

test("a job says that it is compiling until a test runs", async () => {
  // A wrapper of the compiler that never ends holds the build still.
  const env = { GOFLAGS: `'-toolexec=sh -c "sleep 900"'` };
  const hasty = await launch(backEnd, { "a_test.go": "package m" }, { flags: ["--timeout", "2"], env });
  for (const command of [["test"], ["build", "errors"]])
    await expect.poll(async () => (await hasty.call("run_go", { args: command })).text).toMatch(/^Compiling/m);
});

test("build errors as plain text, as before Go 1.24", async () => {
  const old = await launch(backEnd, FILES, { env: { GODEBUG: "gotestjsonbuildtext=1" } });
  const digest = await old.goFails("test", "./user", "./sub");
  expect(digest).toMatch(/^FAIL: 1 failed.* 1 build error.*\nbroken\/a.go:3:23: .*\n {2}\| func F.*\nFAIL TestTable/);
});

test("a data race gives both accesses", async () => {
  const racing = await launch(backEnd, FILES, { env: { CGO_ENABLED: "1", CC: "gcc" } });
  const digest = await racing.goFails("test", "-race", "./racy");
  expect(digest).toMatch(/^FAIL: 1 failed\nFAIL TestRace\n {2}WARNING: DATA RACE\n/);
  for (const line of [4, 5]) expect(digest).toMatch(new RegExp(`(ead|rite) at racy/a_test.go:${line} TestRace`));
  expect(digest).not.toContain("testing.go");
});

test.each(BACK_ENDS)(
  "under $name, stopping a job shows where TestMain hangs, which -timeout misses",
  async (backEnd) => {
    const hasty = await launch(backEnd, FILES, { flags: ["--timeout", "3"] });
    const run = async () => (await hasty.call("run_go", { args: ["test", "-timeout", "1s", "./stuck"] })).text;
    await expect.poll(run, { timeout: 60_000 }).toContain("[still running; continue with wait_go job=a1]");
    await expect.poll(() => existsSync(join(hasty.root, "stuck/begun")), { timeout: 120_000 }).toBe(true);
    await expect
      .poll(() => hasty.call("wait_go", { job: "a1", stop: true }))
      .toMatchObject({
        isError: true,
        text: expect.stringMatching(/HANG outside any test.*\n {2}stuck\/a_test.go:4 TestMain/),
      });
  },
);

test("a line that fails in a loop is quoted a few times, and -v gives every time", async () => {
  const digest = await server.goFails("test", "./loop");
  expect(digest).toContain("got 0 (and 8 more like it)");
  expect(digest.match(/: case \w|\[… \d+ lines/g)).toEqual([": case a", ": case b", "[… 6 lines"]);
  expect(digest.match(/: wide \w|and 4 [^)]*/g)).toEqual([": wide v", "and 4 others from this line; -v shows them"]);
  expect(await server.goFails("test", "-v", "./loop")).toMatch(/got 8.*case e.*wide z/s);
});
