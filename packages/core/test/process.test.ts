import { expect, test, vi } from "vitest";
import { runProcess } from "../src/process/index.ts";

const node = (code, ...args) => runProcess({ program: process.execPath, args: ["-e", code, ...args], cwd: "." }, 1000);

test("arguments are literal text, and the server's secrets stay out of the environment", async () => {
  vi.stubEnv("API_TOKEN", "hush");
  const { output } = await node("console.log(process.argv[1], process.env.API_TOKEN)", "$(touch x); *");
  expect(output).toBe("$(touch x); * undefined\n");
});

test("long output keeps its head and tail", async () => {
  const { output, code } = await node("console.log('first' + 'x'.repeat(5e6) + 'last')");
  expect(output).toMatch(/^firstx{495}\n\[… 5 MB left out …\]\nx{495}last\n$/);
  expect(code).toBe(0);
});

test("a missing program is named", async () => {
  await expect(runProcess({ program: "no-such-program", args: [], cwd: "." }, 100)).rejects.toThrow(
    "no-such-program was not found",
  );
});
