import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { binOf, connect } from "@toolroll/core/testing";
import { expect, test } from "vitest";

const toolroll = binOf(import.meta.url);
const project = fileURLToPath(new URL("../../../examples/go-module", import.meta.url));

test("a client starts two servers from one config, reads a Go file and sees its test fail", async () => {
  const config = { files: { args: ["files", project] }, go: { args: ["go", project] } };
  const [files, go] = await Promise.all(
    Object.values(config).map(({ args }) => connect(toolroll, [...args, "--timeout", "170"])),
  );
  expect(await files.text("read_file", { path: "price.go" })).toContain("func Discounted");
  expect(await go.error("run_go", { args: ["test", "./..."] })).toContain("Discounted(2000, 25) = 2000, want 1500");
});

test("toolroll call makes one call and prints the result", () => {
  const { stdout, status } = spawnSync(process.execPath, [toolroll, "call", "add", "a=2", "b=3"], { encoding: "utf8" });
  expect({ stdout, status }).toEqual({ stdout: "5\n", status: 0 });
});
