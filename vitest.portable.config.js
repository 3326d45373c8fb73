import config from "./vitest.config.js";

/** The tests that need no sandbox, database or other program, for macOS and Windows. */
export default {
  ...config,
  test: {
    ...config.test,
    include: [
      "examples/hello/test/*.test.ts",
      "packages/core/test/{flags,text}.test.ts",
      "packages/cli/test/{clients,formats,tool-arguments}.test.ts",
      "servers/{files,search,code,duckdb,fetch}/test/contract.test.ts",
    ],
    // These watch processes with `ps`.
    testNamePattern: process.platform === "win32" ? /^(?!.*exit with the client)/ : undefined,
  },
};
