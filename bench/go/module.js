import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";

/** Packages of Go's own that import nothing internal, so that they build, with their tests, as a module. */
const PACKAGES = ["net/rpc", "text/template/parse", "encoding/csv", "text/tabwriter", "text/scanner"];

/** A file to add, and what a digest must say of it. */
export const FAULTS = {
  subtest: {
    path: "csv/fault_test.go",
    signs: ["TestFields/quoted", "csv/fault_test.go:13", "got 2 fields, want 3"],
    text: `package csv

import (
	"strings"
	"testing"
)

func TestFields(t *testing.T) {
	for name, line := range map[string]string{"plain": "a,b,c", "quoted": \`a,"b,c"\`} {
		t.Run(name, func(t *testing.T) {
			fields, _ := NewReader(strings.NewReader(line)).Read()
			if len(fields) != 3 {
				t.Errorf("got %d fields, want 3", len(fields))
			}
		})
	}
}
`,
  },
  panic: {
    path: "tabwriter/fault_test.go",
    signs: ["TestPadding", "tabwriter/fault_test.go:6", "negative minwidth"],
    text: `package tabwriter

import "testing"

func TestPadding(t *testing.T) {
	NewWriter(nil, 0, 8, -1, ' ', 0)
}
`,
  },
  compile: {
    path: "scanner/fault.go",
    signs: ["scanner/fault.go:4", "cannot use"],
    text: `package scanner

func (s *Scanner) Row() string {
	return s.Line
}
`,
  },
  vet: {
    path: "parse/fault.go",
    signs: ["parse/fault.go:6", "wrong type"],
    text: `package parse

import "fmt"

func (t *Tree) Title() string {
	return fmt.Sprintf("tree %d", t.Name)
}
`,
  },
  hang: {
    path: "rpc/z_fault_test.go",
    signs: ["TestSilentServer", "rpc/z_fault_test.go:12", "timed out"],
    text: `package rpc

import (
	"io"
	"net"
	"testing"
)

func TestSilentServer(t *testing.T) {
	near, far := net.Pipe()
	go io.Copy(io.Discard, far)
	NewClient(near).Call("Arith.Add", Args{1, 2}, new(Reply))
}
`,
  },
};

/** Copies the packages from the installed Go into `folder`, as one module. */
export function makeModule(folder, faults = []) {
  const source = join(execFileSync("go", ["env", "GOROOT"], { encoding: "utf8" }).trim(), "src");
  rmSync(folder, { recursive: true, force: true });
  for (const path of PACKAGES) cpSync(join(source, path), join(folder, basename(path)), { recursive: true });
  for (const file of readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".go"))) {
    const relocate = (text, path) => text.replaceAll(`"${path}"`, `"example.com/std/${basename(path)}"`);
    writeFileSync(join(folder, file), PACKAGES.reduce(relocate, readFileSync(join(folder, file), "utf8")));
  }
  writeFileSync(join(folder, "go.mod"), "module example.com/std\n\ngo 1.26\n");
  for (const { path, text } of faults) writeFileSync(join(folder, path), text);
  return folder;
}
